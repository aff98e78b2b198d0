"""The questions that a firing can ask its player, and how answers are matched to them."""

from collections.abc import Sequence
from functools import lru_cache

from games.engines.core.errors import Illegal, OrderError
from games.engines.core.phrases import listed
from games.engines.steampunk_rally.content.box import Content
from games.engines.steampunk_rally.content.cards import Group
from games.engines.steampunk_rally.content.dice import serving_as
from games.engines.steampunk_rally.content.track import BRANCHES, TOLLS
from games.engines.steampunk_rally.effects import ASKING, ordering, side_name, word
from games.engines.steampunk_rally.rules import canals
from games.engines.steampunk_rally.rules.actor import Actor
from games.engines.steampunk_rally.rules.lookup import (
    die_name,
    find_dice,
    find_part,
    part_name,
    part_names,
)
from games.engines.steampunk_rally.rules.movement import MOTION_PAYS, SMOOTH_PAYS, open_branches
from games.engines.steampunk_rally.rules.state import Activation, Loss, Move, Overcharge, Task
from games.engines.steampunk_rally.rules.steps import Answer

NO_PAY = Answer("no pay")
OVERCHARGE, NO_OVERCHARGE = Answer("overcharge"), Answer("no overcharge")
# Answers to the other questions, which any firing might raise.
_NOT_FOR_A_SLASH = {*BRANCHES, "pay", "no pay", "lose", "first", SMOOTH_PAYS.word, MOTION_PAYS.word}
_NOT_FOR_A_SLASH.update(*(kind.order_words for kind in ASKING.values()))

# The sides of each card that a step fires.
Slashes = Sequence[Sequence[Group]]


def asked(actor: Actor) -> Task | None:
    """The task at the head of the queue, or else a question left by an event card."""
    if actor.turn_state.queue:
        return actor.turn_state.queue[0]
    if not (actor.racer.due and actor.state.picking):
        return None
    return next((task for task in actor.racer.due if options(actor, task)), None)


def sides_of(actor: Actor, task: Activation) -> Sequence[Group]:
    return actor.content.cards[task.card].sides(task.level)


@lru_cache(maxsize=1024)
def _slash(content: Content, card: str, level: int) -> list[Answer]:
    return [Answer(side_name(group)) for group in content.cards[card].sides(level)]


def options(actor: Actor, task: Task) -> list[Answer]:
    """The answers that would make a difference. With fewer than two, nobody is asked."""
    racer = actor.racer
    # Here and in `runner`, `type` is compared because `match` on a struct is several times slower.
    if type(task) is Activation:
        return _slash(actor.content, task.card, task.level)[:]
    if type(task) is Move:
        if task.canal:
            return canals.options(actor)
        if not task.toll:
            return list(map(Answer, open_branches(actor, task)))
        dice = serving_as(racer.pool, TOLLS[actor.space.challenge])
        return [*(Answer("pay", die_name(die)) for die in dice), NO_PAY]
    if type(task) is Overcharge:
        return [] if task.fired else [NO_OVERCHARGE, OVERCHARGE]
    if type(task) is Loss:
        loose = [Answer("lose", card=name) for name in part_names(racer.parts)[1:]]
        return loose[:1] if len(loose) <= task.parts else loose
    kind = ASKING.get(task.effect.kind)
    return kind.options(actor, task.effect) if kind else []


def subject(task: Task) -> str:
    match task:
        case Activation():
            return "slash"
        case Move():
            return "toll" if task.toll else "canal" if task.canal else "fork"
        case Loss():
            return "part"
        case Overcharge():
            return "overcharge"
    return ASKING[task.effect.kind].subject


def match_answer(
    actor: Actor, task: Task, offered: Sequence[Answer], answer: Answer
) -> Answer | None:
    """The option that the answer means, or None if it answers another question."""
    if type(task) is Activation:
        if answer in offered:
            return answer
        side = None if answer.die else _side(sides_of(actor, task), answer.word)
        return None if side is None else offered[side]
    alike = [option for option in offered if option.word == answer.word]
    if not alike or not (answer.die or answer.card):
        return alike[0] if alike and (answer.word not in ASKING or len(alike) == 1) else None
    if answer.card:
        part = part_name(actor.racer, find_part(answer.card, actor.racer.parts))
        alike = [option for option in alike if option.card == part]
        if not alike:
            raise Illegal(f"That is not on offer for {part}. Name another part.")
    if not answer.die:
        return alike[0]
    dice = [option.die if option.die[-1].isdigit() else option.die[0] for option in alike]
    return alike[dice.index(find_dice([answer.die], dice, "on offer")[0])]


def take_answer(actor: Actor, task: Task, offered: Sequence[Answer]) -> Answer | None:
    """Use up the first answer given ahead that fits the question."""
    if not actor.turn_state.answers:
        return None
    fitting = []
    for index, answer in enumerate(actor.turn_state.answers):
        try:
            if (option := match_answer(actor, task, offered, answer)) is not None:
                fitting.append((index, option))
        except OrderError:
            continue  # The card has already fired, so ask the player instead of refusing.
    if not fitting:
        return None
    # The last side named serves for all the repetitions that remain.
    more = isinstance(task, Activation) and len(task.chosen) + 1 < task.repetitions
    if not (more and len(fitting) == 1):
        del actor.turn_state.answers[fitting[0][0]]
    return fitting[0][1]


def check_answers(
    actor: Actor, cards: Slashes, answers: Sequence[Answer], *, overcharge: bool = False
) -> None:
    """Refuse, before anything fires, an answer that these cards could never ask for."""
    for answer in answers:
        if answer.word == "slot":
            raise Illegal("Only a fusion die chooses its slot, as it is placed. Leave that out.")
        if answer.card and not ordering.kind_of(answer):
            find_part(answer.card, actor.racer.parts)
        if answer.word in _NOT_FOR_A_SLASH or answer == NO_OVERCHARGE:
            continue
        if answer == OVERCHARGE and overcharge:
            continue
        if all(_side(card, answer.word) is None for card in cards):
            sides = [side_name(g) for card in cards if len(card) > 1 for g in card]
            instead = f"Choose {listed(dict.fromkeys(sides), 'or')}." if sides else "Leave it out."
            raise Illegal(f"'{answer.word}' is not a choice here. {instead}")


def _side(sides: Sequence[Group], name: str) -> int | None:
    labels = [side_name(group) for group in sides]
    if name in labels:
        return labels.index(name)
    having = [i for i, group in enumerate(sides) if name in map(word, group)]
    return having[0] if len(having) == 1 else None
