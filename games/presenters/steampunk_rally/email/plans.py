"""The plans that a mail offers: their lines, where each lands and what it costs."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from statistics import mean
from typing import NamedTuple

from games.engines.core.contract import Plan
from games.engines.core.phrases import count, listed
from games.engines.steampunk_rally.bots.plan_preview import PlanPlayout, play_out_plan
from games.engines.steampunk_rally.bots.valuation.styles import PLANS
from games.engines.steampunk_rally.content.cards import EVENT_DECKS
from games.engines.steampunk_rally.content.dice import FUSION, dice_in_words, pips, removable
from games.engines.steampunk_rally.content.track import CHALLENGES, place_in_words
from games.engines.steampunk_rally.orders import notation
from games.engines.steampunk_rally.rules import invention
from games.engines.steampunk_rally.rules.actor import Actor
from games.engines.steampunk_rally.rules.state import signed
from games.engines.steampunk_rally.rules.steps import PICKS
from games.presenters.steampunk_rally.end_of_turn import EndOfTurn

_FAST_PLAN = 2


class PlanOutcome(NamedTuple):
    """How a turn leaves a racer, if no rival's card touches it."""

    to_go: int
    explodes: bool
    lost: tuple[str, ...]
    played: frozenset[str]
    cogs: int
    gauge: int
    used_pips: int  # pips still to vent from the parts that are left
    pool: tuple[str, ...]
    slotted: int  # dice of the pool that have a free slot
    level: int | None = None  # of a project that is still secret
    on: str = ""  # the name of the space, if it brings an event card


@dataclass
class PlanPreview:
    number: int
    name: str
    lines: list[str]  # as far as they are certain, then "done" or the plan's own line
    picks: str  # those of its lines that say what becomes of a card in the hand
    rolls: bool
    outcomes: list[PlanOutcome]
    lands: str
    costs: str
    leaves: str
    also: list[int] = field(default_factory=list)  # other plans with the same outcome

    @property
    def line(self) -> str:
        return notation.write(Plan(self.number))

    @property
    def body(self) -> str:
        return "; ".join(self.lines)

    @property
    def certain(self) -> str:
        """Its orders up to the first roll, without the line that would carry on from there."""
        return "; ".join(self.lines[:-1] if self.rolls else self.lines)

    @property
    def outcome(self) -> str:
        return f"{self.lands} {self.costs} {self.leaves}".strip()

    @property
    def stands_for(self) -> str:
        which = f"plan{'s' * (len(self.also) > 1)} {listed(map(str, self.also))}"
        return f"{which} would do much the same" if self.also else ""

    @property
    def reach(self) -> tuple[int, int]:
        """The spaces to go, with the best luck and the worst."""
        places = [end.to_go for end in self.outcomes]
        return min(places), max(places)

    @property
    def risky(self) -> bool:
        return any(end.lost or end.explodes for end in self.outcomes)


def plans(start: Actor) -> list[PlanPreview]:
    distinct: dict[object, PlanPreview] = {}
    for number, style in enumerate(PLANS, 1):
        card = _preview(start, number, style.name, play_out_plan(start, style))
        if (first := distinct.setdefault(_essentials(start, card.outcomes), card)) is not card:
            first.also.append(number)
    cards = list(distinct.values())
    return [card for card in cards if not _is_outrun(card, cards)]


def _essentials(start: Actor, outcomes: Sequence[PlanOutcome]) -> object:
    """Plans that agree on this are shown as one. Pips to vent count only if nothing rolls."""
    if all(end.explodes for end in outcomes):
        outcomes = [end._replace(to_go=0, on="") for end in outcomes]
    if len(outcomes) == 1:
        [end] = outcomes
        return (end.to_go, end.on, end.explodes, end.lost, end.played) if _is_last(start) else end
    played = [end.played for end in outcomes]
    figures = [(e.to_go, e.explodes, len(e.lost), e.cogs, e.gauge, e.level or 0) for e in outcomes]
    ranges = tuple((min(each), max(each)) for each in zip(*figures, strict=True))
    return ranges, _sure_space(outcomes), frozenset.intersection(*played), frozenset.union(*played)


def _races(start: Actor) -> bool:
    """In an express race, a plan for the build plays the Race too."""
    return start.state.racing or start.state.express


def _is_last(start: Actor) -> bool:
    """Nothing that is left after the last Race matters."""
    return _races(start) and start.state.round == start.state.final_round


def _is_outrun(card: PlanPreview, cards: Sequence[PlanPreview]) -> bool:
    """Whether this is the fast plan and another goes further, as the bot looks one step ahead."""
    (far, near), reaches = card.reach, {other.reach for other in cards} - {card.reach}
    beaten = any(best <= far and worst <= near for best, worst in reaches)
    return beaten and card.number == _FAST_PLAN


def outcome_of(start: Actor, end: Actor) -> PlanOutcome:
    after = EndOfTurn(end)
    content, racer, racing = end.content, after.racer, _races(start)
    kept = racer.parts
    lost = Counter(p.card for p in start.racer.parts) - Counter(p.card for p in kept)
    free = Counter("".join(invention.free_slots(end.card(part), part) for part in kept))
    pool = () if racing else (*racer.pool, *(die for part in kept for die in part.stored))
    placed = Counter(pool) & free
    here = after.space.challenge
    return PlanOutcome(
        to_go=after.space.to_go,
        explodes=racer.exploded,
        lost=tuple(sorted(content.cards[card].name for card in lost.elements())),
        played=_played(start, end),
        cogs=racer.cogs,
        gauge=racer.gauge,
        used_pips=sum(pips(die) for part in kept for die in removable(part.dice)),
        pool=tuple(sorted(pool)),
        slotted=placed.total() + min(pool.count(FUSION), (free - placed).total()),
        level=racer.level if racer.project and racing else None,
        on=CHALLENGES[here] if here in EVENT_DECKS else "",
    )


def _played(start: Actor, end: Actor) -> frozenset[str]:
    events = end.turn_state.events[len(start.turn_state.events) :]
    boosts = frozenset(str(event.facts[0]) for event in events if event.kind == "played")
    return boosts | {"your project" for event in events if event.kind == "revealed"}


def _preview(start: Actor, number: int, name: str, rehearsal: PlanPlayout) -> PlanPreview:
    outcomes = [outcome_of(start, end) for end in rehearsal.endings]
    steps = [*rehearsal.opening, *([Plan(number)] if rehearsal.rolls else [])]
    return PlanPreview(
        number=number,
        name=name.capitalize(),
        lines=[notation.write(step) for step in steps],
        picks="; ".join(notation.write(step) for step in steps if isinstance(step, PICKS)),
        rolls=rehearsal.rolls,
        outcomes=outcomes,
        lands=_lands(start, outcomes) if _races(start) else _starts(start, outcomes[0]),
        costs=_costs(outcomes),
        leaves="" if _is_last(start) else _leaves(outcomes),
    )


def _lands(start: Actor, outcomes: Sequence[PlanOutcome]) -> str:
    if all(end.explodes for end in outcomes):
        where = "back a space" if start.state.solo else "to the back of the field"
        return f"Explodes, and goes {where}."
    places = [end.to_go for end in outcomes]
    far, near, here = min(places), max(places), start.space.to_go
    if far == near:
        where = place_in_words(far) + (f" on {on}" if (on := _sure_space(outcomes)) else "")
        if far == here:
            return f"{'Likely stays' if len(outcomes) > 1 else 'Stays'} at {where}."
        way = "Gains" if far < here else "Falls back"
        about = "about " * (len(outcomes) > 1)
        return f"{way} {about}{count(abs(here - far), 'space')}: {where}."
    if far > 0:
        where = f"{far}–{near} to go"
    elif near <= 0:
        where = f"{1 - near}–{1 - far} past the line"
    else:
        where = f"between {place_in_words(near)} and {place_in_words(far)}"
    if near > here:
        return f"Ends about {where}."
    return f"Gains about {here - near}–{here - far} spaces: {where}."


def _sure_space(outcomes: Sequence[PlanOutcome]) -> str:
    """The event space that the plan ends on, if luck makes no difference to that."""
    return outcomes[0].on if len({(end.to_go, end.on) for end in outcomes}) == 1 else ""


def _starts(start: Actor, end: PlanOutcome) -> str:
    """Nothing is rolled before the Race, so what a racer takes into it is certain."""
    gained = start.space.to_go - end.to_go
    moves = f"Gains {count(gained, 'space')}: {place_in_words(end.to_go)}. " if gained else ""
    if not end.pool:
        return f"{moves}Starts the Race with no dice."
    slots = "all" if end.slotted == len(end.pool) else str(end.slotted or "none")
    return f"{moves}Starts the Race with {dice_in_words(end.pool)}, and free slots for {slots}."


def _costs(outcomes: Sequence[PlanOutcome]) -> str:
    losses, played = {end.lost for end in outcomes}, [end.played for end in outcomes]
    if len(outcomes) > 1 and losses != {()}:
        sentences = [f"Loses {_spread(map(len, losses), 'part')}."]
    else:
        sentences = [f"Loses {listed(outcomes[0].lost) or 'no part'}."]
    if len({end.explodes for end in outcomes}) > 1:
        sentences.append("May explode.")
    sure = frozenset.intersection(*played)
    for verb, boosts in (("Spends", sure), ("May spend", frozenset.union(*played) - sure)):
        sentences += [f"{verb} {listed(sorted(boosts))}."] if boosts else []
    return " ".join(sentences)


def _leaves(outcomes: Sequence[PlanOutcome]) -> str:
    cogs = _spread((end.cogs for end in outcomes), "cog")
    gauge = _range((end.gauge for end in outcomes), signed, " to ")
    levels = [end.level for end in outcomes if end.level is not None]
    project = f", project level {_range(levels, str, '–')}" if levels else ""
    used_pips = [end.used_pips for end in outcomes]
    to_vent = "about " * (len(set(used_pips)) > 1) + count(round(mean(used_pips)), "pip")
    return f"Leaves {cogs}, gauge {gauge}{project}, and {to_vent} to vent."


def _spread(numbers: Iterable[int], noun: str) -> str:
    found = set(numbers)
    return f"{_range(found, str, '–')} {noun}{'s' * (found != {1})}"


def _range(numbers: Iterable[int], write: Callable[[int], str], dash: str) -> str:
    found = sorted(set(numbers))
    return dash.join(map(write, dict.fromkeys((found[0], found[-1]))))
