"""The steps that `master` will play out, the most promising first."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from games.engines.core.contract import Done, Step
from games.engines.steampunk_rally.bots import steady
from games.engines.steampunk_rally.bots.steady import drafting
from games.engines.steampunk_rally.bots.valuation.outlook import Outlook
from games.engines.steampunk_rally.bots.valuation.styles import STEADY, Style
from games.engines.steampunk_rally.content.dice import pips
from games.engines.steampunk_rally.rules import steps

MOST_PICKS, MOST_CANDIDATES = 7, 14
HOPELESS = 3.5  # spaces behind the best pick, by `steady`'s reckoning
UNUSUAL = 0.3  # what any other step is expected to lose against `steady`'s
LOW_DIE = 3  # higher ones are never worth a new roll
OTHER_STYLES = (Style("spend", thrift=0.55), Style("save", thrift=1.6))
_ALWAYS = (Done, steps.Roll, steps.Bulb, steps.Choose, steps.Reveal, steps.GearUp, steps.Buy)


class Candidate(NamedTuple):
    step: Step
    style: Style  # how `steady` plays the rest of the round after it
    handicap: float  # how much worse than the first it looks, in spaces


def candidates(position: Outlook, usual: Step, choices: Sequence[Step]) -> list[Candidate]:
    if isinstance(usual, steps.PICKS):
        return _picks(position, [step for step in choices if isinstance(step, steps.PICKS)])
    found = [Candidate(usual, STEADY, 0)]
    if _depends_on_rivals(position, usual) or not position.seen.has_plans:
        return found
    others = [step for step in _others(position, choices) if step != usual]
    if (
        position.seen.racing
        and not position.last_round
        and not isinstance(usual, Done | steps.Scrap)
    ):
        for style in OTHER_STYLES:
            step = steady.decide(position.content, position.seen, choices, style)
            found.append(Candidate(step, style, UNUSUAL / 2))
    if isinstance(usual, Done | steps.Scrap):
        others += [step for step in choices if isinstance(step, steps.Scrap) and step != usual]
    found += [Candidate(step, STEADY, UNUSUAL) for step in others]
    return (
        found[:MOST_CANDIDATES]
        if any(candidate.step != usual for candidate in found)
        else found[:1]
    )


def _picks(position: Outlook, picks: Sequence[Step]) -> list[Candidate]:
    gain = drafting.pick_valuer(position)
    ranked = sorted([(gain(step), step) for step in picks], key=lambda pair: -pair[0])
    found: dict[object, Candidate] = {}
    for worth, step in ranked:
        same: object = step
        if isinstance(step, steps.Sell):
            card = position.content.cards[step.card]
            same = card.lots_by_name.get(step.reward), card.is_boost
        if (handicap := ranked[0][0] - worth) < HOPELESS:
            found.setdefault(same, Candidate(step, STEADY, handicap))
    return list(found.values())[:MOST_PICKS]


def _depends_on_rivals(position: Outlook, step: Step) -> bool:
    """Whether its worth lies in what the rivals will do, which a trial does not show."""
    if isinstance(step, steps.IfHit):
        return True
    return isinstance(step, steps.Play) and "depends on rivals" in position.rate(step.card).tags


def _others(position: Outlook, choices: Sequence[Step]) -> Iterator[Step]:
    """Of steps that are much the same, the one that spends the fewest pips."""
    cheapest: dict[object, tuple[int, Step]] = {}
    for step in choices:
        match step:
            case steps.Use(dice, name, answers):
                total, number = (
                    sum(map(pips, dice)),
                    position.parts[position.part(name).number].card.number,
                )
                order = tuple([answer for answer in answers if answer.word == "first"])
                same: object = name, total // number if number else 1, order
            case steps.Vent([die], name, 0):
                total, same = pips(die), (name, die[0])
            case steps.Reroll([die]) if pips(die) <= LOW_DIE:
                total, same = pips(die), die[0]
            case steps.Run(dice):
                total, same = sum(map(pips, dice)), len(dice)
            case steps.Rails() | steps.Pony():
                total, same = 0, type(step)
            case _:
                played = isinstance(step, steps.Play) and not _depends_on_rivals(position, step)
                if played or isinstance(step, _ALWAYS):
                    yield step
                continue
        if same not in cheapest or total < cheapest[same][0]:
            cheapest[same] = total, step
    yield from (step for _, step in cheapest.values())
