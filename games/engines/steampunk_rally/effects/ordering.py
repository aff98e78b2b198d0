"""The order of a firing's effects and of the bulb's parts, and the other orders worth a try.

An order is written as "... first" answers. Each names a kind of effect, a part, or so many points
of reinforcement, as in "1 reinforce first".
"""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache
from itertools import permutations
from typing import NamedTuple, TypeVar, get_args

from games.engines.steampunk_rally.content.box import Content
from games.engines.steampunk_rally.content.cards import Card, Effect
from games.engines.steampunk_rally.content.track import TOLLS
from games.engines.steampunk_rally.effects import KINDS, has_tag, tags_of
from games.engines.steampunk_rally.effects.gauge import Reinforce
from games.engines.steampunk_rally.effects.kind import Aspect, Stage, Stretch, Tag
from games.engines.steampunk_rally.effects.motion import Motion
from games.engines.steampunk_rally.rules.actor import Actor
from games.engines.steampunk_rally.rules.lookup import find_part, part_name
from games.engines.steampunk_rally.rules.movement import terrain_of
from games.engines.steampunk_rally.rules.state import Move, Part, PendingEffect, Task
from games.engines.steampunk_rally.rules.steps import Answer

Order = tuple[Answer, ...]
T = TypeVar("T", bound=Hashable)

MOST_ORDERS = 24  # all the orders of four things
_STAGES: tuple[str, ...] = get_args(Stage)
# All of a firing's motion is one move, so its kinds go by one name.
_NAME_OF = {name: Motion.name if isinstance(kind, Motion) else name for name, kind in KINDS.items()}
_NAMED_BY = {word: _NAME_OF[name] for name, kind in KINDS.items() for word in kind.order_words}
_SPLIT = re.compile(rf"(\d\d?) {Reinforce.name}|{Reinforce.name} (\d\d?)")
_COUNTED: dict[str, set[Aspect]] = {
    "cog": {"cogs", "place"},  # a Crowd pays cogs
    "placed die": {"placed dice"},
    "rival ahead": {"place"},
    "gauge": {"reinforcement", "damage"},
}


class _Reach(NamedTuple):
    """What some effects change, and what their own result depends on."""

    changes: frozenset[Aspect]
    depends_on: frozenset[Aspect]


def first(name: str) -> Answer:
    return Answer("first", card=name)


def split_of(answer: Answer) -> int | None:
    """The points of reinforcement that the answer puts first, if it gives a number."""
    found = _SPLIT.fullmatch(answer.card) if answer.word == "first" else None
    return int(found[1] or found[2]) if found else None


def kind_of(answer: Answer) -> str:
    """The kind of effect that the answer puts first, or "" if it names none."""
    if answer.word != "first":
        return ""
    return _NAMED_BY.get(answer.card) or Reinforce.name * (split_of(answer) is not None)


def usual_place(effect: Effect) -> tuple[int, bool]:
    """Sorts effects by their stage. Dice are raised once they have been gained."""
    return _STAGES.index(KINDS[effect.kind].stage), has_tag(effect, "raises dice")


def is_given(tasks: Sequence[Task], answers: Sequence[Answer]) -> bool:
    """Whether the answers put any of one card's tasks first."""
    return any(kind in map(_name, tasks) for answer in answers if (kind := kind_of(answer)))


def arrange(tasks: Sequence[Task], answers: Sequence[Answer]) -> list[Task]:
    """One card's tasks, which come in the usual order, as the answers ask for them."""
    named = [kind for answer in answers if (kind := kind_of(answer))]
    return sorted(tasks, key=lambda task: [*named, _name(task)].index(_name(task)))


def take_split(tasks: list[Task], answers: list[Answer]) -> list[Task]:
    """Take out of the tasks, and return, the reinforcement that must wait until last."""
    for index, answer in enumerate(answers):
        if (early := split_of(answer)) is None:
            continue
        for place, task in enumerate(tasks):
            if type(task) is PendingEffect and task.effect.kind == Reinforce.name:
                now = min(early, task.effect.amount)
                # The bulb's parts share the number.
                answers[index] = first(f"{early - now} {Reinforce.name}")
                tasks[place : place + 1] = _reinforcing(now, task.card)
                return _reinforcing(task.effect.amount - now, task.card)
    return []


@lru_cache(maxsize=4096)
def can_matter(*effects: Effect) -> bool:
    """Whether some position makes the order of one card's effects matter."""
    return bool(_sensitive_kinds(frozenset(), *effects))


@lru_cache(maxsize=16)
def cards_that_can_matter(content: Content) -> frozenset[str]:
    return frozenset(card.id for card in content.cards.values() if can_matter(*card.effects))


@lru_cache(maxsize=16)
def cards_that_read_supplies(content: Content) -> frozenset[str]:
    """Those whose best order can depend on the cogs or the dice that their owner holds."""

    def reads(effect: Effect) -> bool:
        if effect.per == "cog" or "cogs" in KINDS[effect.kind].depends_on:
            return True
        return bool(effect.per) and has_tag(effect, "raises dice")

    return frozenset(card.id for card in content.cards.values() if any(map(reads, card.effects)))


def bulb_can_matter(actor: Actor) -> bool:
    """Whether some position makes the order matter, of the bulb's parts or within one of them."""
    cards = actor.content.cards
    return _bulb_can_matter(*[card for p in actor.racer.parts if (card := cards[p.card]).bulb])


def effect_orders(actor: Actor, effects: Sequence[Effect]) -> list[Order]:
    """The orders worth a try for one card's effects, the usual one first. None if it is as good."""
    if not can_matter(*effects):
        return []
    if not _sensitive_kinds(assured := _assured(actor, effects), *effects):
        return []
    # An assured kind is named too, or putting another first would push it out of its usual stage.
    kinds = _sensitive_kinds(frozenset(), *effects)
    # A die that is gained before the move can pay a toll on it.
    fares = [_NAME_OF[e.kind] for e in effects if has_tag(e, "makes dice")][:1]
    orders = []
    for names in _openings(kinds):
        before = fares if Motion.name in names and _is_toll_near(actor) else []
        orders.append(tuple(map(first, [*before, *names])))
    return orders + ([] if Reinforce.name in assured else _splits(effects))


def may_trade_off(actor: Actor, effects: Sequence[Effect]) -> bool:
    """Whether two orders of one card's effects might each be the better in some respect."""
    if not can_matter(*effects):
        return False
    stretch = _stretch(actor, effects)
    doubtful = [e for e in _totals(*effects) if _NAME_OF[e.kind] != Motion.name]
    return not all(KINDS[e.kind].has_a_best_stage(actor, e, stretch) for e in doubtful)


def bulb_parts(actor: Actor, answers: Sequence[Answer] = ()) -> list[Part]:
    """The parts that the bulb fires: those that the answers put first, then as usual."""
    cards, parts = actor.content.cards, actor.racer.parts
    lit = [part for part in parts if cards[part.card].bulb]
    if len(lit) > 1:
        lit = [lit[index] for index in _usual_order(*[cards[part.card] for part in lit])]
    named: list[Part] = []
    for answer in answers:
        if kind := kind_of(answer):
            named += [p for p in lit if kind in (_NAME_OF[e.kind] for e in _printed(actor, p))]
        elif answer.word == "first":
            named.append(find_part(answer.card, parts))
    return sorted(lit, key=lambda part: [*named, part].index(part)) if named else lit


def part_orders(actor: Actor) -> list[Order]:
    """As `effect_orders`, for the parts that the bulb fires."""
    if not bulb_can_matter(actor):
        return []
    lit = {part.number: part for part in bulb_parts(actor)}
    printed = {number: _printed(actor, part) for number, part in lit.items()}
    everything = [effect for effects in printed.values() for effect in effects]
    assured = _assured(actor, everything)
    numbers = _interacting({n: _reach(effects, assured) for n, effects in printed.items()})
    if len({(lit[number].card, lit[number].geared) for number in numbers}) < 2:
        return []
    numbers = _interacting({n: _reach(effects, frozenset()) for n, effects in printed.items()})
    tags = {number: tags_of(effects) for number, effects in printed.items()}
    fares = [n for n in lit if n not in numbers and "makes dice" in tags[n]] * _is_toll_near(actor)
    asking = [number for number, part in lit.items() if _asks(actor.card(part))]
    orders = []
    for opening in _openings(numbers):
        named = [*fares, *opening]
        # Answers go to the parts that ask in the order that they fire, so those keep their order.
        if last := max((asking.index(n) for n in named if n in asking), default=0):
            earlier = [n for n in asking[:last] if n not in named and n not in numbers]
            named = earlier + named
        if [n for n in dict.fromkeys([*named, *lit]) if n in asking] == asking:
            orders.append(tuple(first(_part_word(actor, lit[number])) for number in named))
    return orders + ([] if Reinforce.name in assured else _splits(everything))


def _name(task: Task) -> str:
    return task.effect.kind if type(task) is PendingEffect else Motion.name * (type(task) is Move)


def _reinforcing(amount: int, card: str) -> list[Task]:
    return [PendingEffect(Effect(Reinforce.name, amount), card)] if amount else []


def _splits(effects: Iterable[Effect]) -> list[Order]:
    total = sum(effect.amount for effect in effects if effect.kind == Reinforce.name)
    return [(first(f"{early} {Reinforce.name}"),) for early in range(1, min(total, MOST_ORDERS))]


def _assured(actor: Actor, effects: Sequence[Effect]) -> frozenset[str]:
    """The kinds that gain nothing by leaving their usual stage."""
    totals, stretch = _totals(*effects), _stretch(actor, effects)
    doubtful = [e.kind for e in totals if not KINDS[e.kind].is_assured(actor, e, stretch)]
    return frozenset([effect.kind for effect in totals if effect.kind not in doubtful])


@lru_cache(maxsize=4096)
def _totals(*effects: Effect) -> list[Effect]:
    """The sum of each kind that depends on something."""
    totals: Counter[tuple[str, str]] = Counter()
    for effect in effects:
        if KINDS[effect.kind].depends_on:
            totals[effect.kind, effect.target] += _most(effect)
    return [Effect(kind, amount, target=target) for (kind, target), amount in totals.items()]


def _most(effect: Effect) -> int:
    return effect.most or KINDS[effect.kind].limit if effect.per else effect.amount


def _stretch(actor: Actor, effects: Sequence[Effect]) -> Stretch:
    track, here = actor.track, actor.racer.space
    motion, tags = _motion_and_tags(*effects)
    spaces: list[int] = []
    front = {here}
    for _ in range(motion):
        front = {number for space in front for number in track[space].ahead}
        spaces += front
    if "sets back" in tags and "moves back" in tags:
        spaces = list(range(max(spaces, default=here) + 1))
    rough = any(terrain_of(track[number], weather=actor.racer.weather) for number in spaces)
    return Stretch(spaces, rough or not tags.isdisjoint({"damages", "depends on rivals"}))


@lru_cache(maxsize=4096)
def _motion_and_tags(*effects: Effect) -> tuple[int, set[Tag]]:
    return sum(_most(e) for e in effects if has_tag(e, "moves")), tags_of(effects)


def _reach(effects: Iterable[Effect], assured: frozenset[str]) -> _Reach:
    changes: set[Aspect] = set()
    depends_on: set[Aspect] = set()
    for effect in effects:
        changes.update(KINDS[effect.kind].changes)
        depends_on.update(_COUNTED.get(effect.per, ()))
        if effect.kind not in assured:
            depends_on.update(KINDS[effect.kind].depends_on)
    return _Reach(frozenset(changes), frozenset(depends_on))


@lru_cache(maxsize=4096)
def _sensitive_kinds(assured: frozenset[str], *effects: Effect) -> list[str]:
    """In their usual order. A card's "per" is counted before any effect runs, so it is left out."""
    kinds = [effect.kind for effect in sorted(effects, key=usual_place)]
    return _interacting({_NAME_OF[kind]: _reach([Effect(kind)], assured) for kind in kinds})


def _interacting(reaches: dict[T, _Reach]) -> list[T]:
    """Those that change what another depends on, or depend on what another changes."""
    found = set()
    for one, other in permutations(reaches, 2):
        if reaches[one].changes & reaches[other].depends_on:
            found |= {one, other}
    return [name for name in reaches if name in found]


def _openings(names: Sequence[T]) -> list[tuple[T, ...]]:
    """Each order of the names, by as few of its first as tell it from the order given."""
    found: dict[tuple[T, ...], tuple[T, ...]] = {}
    for length in range(1, len(names)):
        for opening in permutations(names, length):
            found.setdefault(tuple(dict.fromkeys([*opening, *names])), opening)
            if len(found) == MOST_ORDERS:
                return list(found.values())
    return list(found.values())


def _is_toll_near(actor: Actor) -> bool:
    """Within about the length of one move, counting both branches of a fork."""
    return any(
        space.challenge in TOLLS for space in actor.track.spaces[actor.racer.space + 1 :][:12]
    )


def _asks(card: Card) -> bool:
    return len(card.groups) > 1 or bool(card.overcharge)


def _printed(actor: Actor, part: Part) -> list[Effect]:
    """All that a bulb part might give, on any side of its slash."""
    card = actor.card(part)
    groups = [*card.groups, card.overcharge, *(card.gears[gear].bonus for gear in part.geared)]
    return [effect for group in groups for effect in group]


def _part_word(actor: Actor, part: Part) -> str:
    name = part_name(actor.racer, part)
    return str(part.number) if kind_of(first(name)) else name


@lru_cache(maxsize=4096)
def _bulb_can_matter(*cards: Card) -> bool:
    reaches = {index: _reach(card.effects, frozenset()) for index, card in enumerate(cards)}
    return bool(_interacting(reaches)) or any(can_matter(*card.effects) for card in cards)


@lru_cache(maxsize=4096)
def _usual_order(*cards: Card) -> list[int]:
    """Parts that cannot harm come first. Those that ask a question keep their order."""
    tags = [tags_of(card.effects) for card in cards]

    def harm(these: set[Tag]) -> int:
        return 0 if these.isdisjoint({"moves", "damages"}) else 1 if "reinforces" in these else 2

    # Dice are raised once all are gained, but before a move, whose toll they may pay.
    last_gain = max((harm(t) for t in tags if "makes dice" in t and "moves" not in t), default=0)

    def place(index: int) -> tuple[int, bool, bool]:
        these = tags[index]
        raises = "raises dice" in these
        waits = raises and "reinforces" not in these
        return max(harm(these), last_gain * waits), "moves" in these, raises

    asking = (index for index, card in enumerate(cards) if _asks(card))
    order = sorted(range(len(cards)), key=place)
    return [next(asking) if _asks(cards[index]) else index for index in order]
