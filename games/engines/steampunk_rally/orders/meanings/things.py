"""The words for cards, parts and dice, and the verbs that several kinds of move share."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import permutations
from typing import Any

from games.engines.core.contract import Step
from games.engines.core.free_text.english import AMOUNTS, FILLERS
from games.engines.core.free_text.meaning import Meaning, Thing, thing, words
from games.engines.core.phrases import ordinal
from games.engines.steampunk_rally.content.cards import Card, Effect
from games.engines.steampunk_rally.content.dice import COLOURS, Die, pips
from games.engines.steampunk_rally.effects import ordering, questions, side_name, tags_of, word
from games.engines.steampunk_rally.orders import notation
from games.engines.steampunk_rally.orders.meanings.spelling import spell
from games.engines.steampunk_rally.rules.actor import Actor
from games.engines.steampunk_rally.rules.lookup import part_name
from games.engines.steampunk_rally.rules.state import Part
from games.engines.steampunk_rally.rules.steps import Answer

USE = words("use put place fire feed load spend play activate run stick drop throw chuck pop slot")
USE |= words("assign send power pump dump shove slap add trigger fill give")
VENT = words("vent clear remove free empty unclog unblock clean rid off out")
PAYING = words("spend pay use cogs dice")
MACHINE = words("machine invention contraption vehicle part")
RESULTS = words("get gain give take make extra more dice spaces space roll")
_ORDERED = ("motion", "reinforce")  # `spell` makes one word of each with "first" or "before"
_NOT_NAMES = FILLERS | words(*COLOURS.values(), "vent bulb roll rest best")


def meaning(step: Step, *things: Thing, **traits: Any) -> Meaning:
    return Meaning((notation.write(step),), things, **traits)


def wrong_counts(card: Card, lot: str) -> frozenset[str]:
    """The counts of dice that do not describe a sale. A card's only lot goes by any count."""
    if lot and len(card.lots) == 1:
        return frozenset()
    return AMOUNTS - {f"qty{count}" for count in (len(lot), *map(lot.count, lot))}


def short_name(card: str) -> str:
    """The name without words that have another meaning, like the "steam" of Steam Vent."""
    spelt = spell(card)
    telling = [word for word in spelt.split() if word not in _NOT_NAMES] or [spelt]
    return " ".join([*telling, card.replace(" ", "")])


def whole_name(card: str) -> frozenset[str]:
    return words(spell(card))


def a_part(actor: Actor, part: Part, unnamed: float | None = None) -> Thing:
    cockpit = "cockpit" if part is actor.racer.parts[0] else ""
    return thing(short_name(part.card), f"#{part.number}", cockpit, unnamed=unnamed)


def beside(actor: Actor, part: Part) -> frozenset[str]:
    """Words that may go with a part's short name: its full name, and which twin it is."""
    twins = [other.number for other in actor.racer.parts if other.card == part.card]
    place = ordinal(twins.index(part.number) + 1) if len(twins) > 1 else ""
    return whole_name(part.card) | words(part_name(actor.racer, part), place, "part")


def some_dice(dice: Iterable[Die], among: Sequence[Die], latest: Sequence[Die] = ()) -> list[Thing]:
    found = []
    for die in dice:
        names = [die, str(pips(die)), COLOURS[die[0]], "one" * (pips(die) == 1)]
        names += ["it new"] * (die in latest)
        alike = [other for other in among if other[0] == die[0]]
        for kind, rivals in (("", among), (COLOURS[die[0]], alike)):
            names += [f"best{kind}"] * (pips(die) == max(map(pips, rivals)))
            names += [f"lowest{kind}"] * (pips(die) == min(map(pips, rivals)))
        found.append(Thing(words(*names), counted=True))
    return found


def all_of(dice: Sequence[Die]) -> dict[str, tuple[Die, ...]]:
    """The dice that "all", "all heat" or "the sixes" name, best first."""
    groups: dict[str, tuple[Die, ...]] = {}
    for die in sorted(dice, key=pips, reverse=True):
        for kind in ("", COLOURS[die[0]], str(pips(die)), die):
            groups[f"all{kind}"] = (*groups.get(f"all{kind}", ()), die)
    return groups


def answers_ahead(cards: Sequence[Card]) -> Iterator[tuple[tuple[Answer, ...], list[Thing]]]:
    yield (), []
    for card in cards:
        for group in card.groups if len(card.groups) > 1 else ():
            yield (
                (Answer(side_name(group)),),
                [thing(*_effect_words(card, group), "dice" * gives_dice(group))],
            )
        if _moves_and_reinforces(card):
            for name, other in permutations(_ORDERED):
                said = thing(name, "move" * (name == "motion"), unnamed=0)
                yield (ordering.first(name),), [said, thing(f"{name}first before{other}")]
                # "Repair, then move" fits both, since words match in any order. So it is asked.
                yield (ordering.first(name),), [thing("reinforce"), thing("move")]
        if card.overcharge:
            yield (questions.OVERCHARGE,), [thing("overcharge")]
            yield (questions.NO_OVERCHARGE,), [thing("nooverch")]


def gives_dice(side: Sequence[Effect]) -> bool:
    return "makes dice" in tags_of(side)


def sure_gains(cards: Sequence[Card]) -> frozenset[str]:
    """Words for what they give whichever side of a slash is chosen."""
    sure = (card for card in cards if len(card.groups) == 1)
    return words(*(name for card in sure for name in _effect_words(card, card.groups[0]))) | RESULTS


def _effect_words(card: Card, side: Sequence[Effect]) -> list[str]:
    """Of a card with no such order to choose, "reinforce first" only says what it gives."""
    names = [word(effect) for effect in side]
    ordered = [] if _moves_and_reinforces(card) else [n for n in names if n in _ORDERED]
    return [*names, *(f"{name}first before{name}" for name in ordered)]


def _moves_and_reinforces(card: Card) -> bool:
    return {"moves", "reinforces"} <= tags_of(card.effects)
