"""What `rally simulate` counts in a race, and what a balanced one looks like."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from games.engines.core.events import Event
from games.engines.core.options import Options
from games.engines.core.simulation.measures import (
    Aim,
    Aims,
    Band,
    ByRound,
    Course,
    Facts,
    Measures,
    Median,
    Piece,
    around_fair,
)
from games.engines.steampunk_rally.content.cards import BY_PARTS, DECKS, Card, Effect
from games.engines.steampunk_rally.content.dice import FUSION, SLOT_COLOURS, pips
from games.engines.steampunk_rally.content.track import CHALLENGES
from games.engines.steampunk_rally.effects import KINDS
from games.engines.steampunk_rally.engine import RallyEngine
from games.engines.steampunk_rally.rules.state import State, TurnState

EXPLOSION = "explosion"
MOVED, PEAK, LAST_TWO = "moved_by_round", "median_peak_parts", "last_two_rounds_share"
LATEST_ROUND = 12
EARLY_ROUNDS = 5
_BY_EVENT = {
    "exploded": EXPLOSION,
    "lowered": "die lowered",
    "overcharged": "overcharge",
    "geared-up": "gear up",
    "discard-bonus": "discard bonus",
    "disarmed": "trap paid",
    "artifact": "artifact drawn",
    "tripod": "tripod drawn",
    "stalled": "held up by a canal",
    "washed-out": "die washed out",
    "ran": "run",
    "revealed": "project revealed",
    "placed-tile": "tile placed",
    "crowd": "crowd",
}
HAPPENINGS = sorted(
    {*_BY_EVENT.values(), "fusion die placed", "colours mixed", "'?' part", "factory"}
    | {name for kind in KINDS.values() for name in kind.happenings}
)
_DECK_NAMES = {"inventor": "inventor part"}
_KEEPING = ("attached", "stashed", "chose-project", "met-event")
_SELLING = ("sold-for-dice", "sold-for-cogs")
_TERMS = (
    "A card is offered each time that it is dealt, and taken if it is attached or stashed and "
    "not sold. It is used when it fires or is played. Its holders are the racers who took it."
)


def aims(engine: RallyEngine, options: Options, seats: int) -> Aims:
    content = engine.content
    decks = [*DECKS, "cockpit", "inventor", *["project"] * (options["projects"] == "on")]
    decks += [content.tracks[str(options["track"])].event_deck] * (options["events"] == "on")
    # The on-ramp shortens the track, and secret projects lengthen it.
    full = options["on-ramp"] == "off" and options["length"] == "full"
    standard = full and options["projects"] == "off"
    longer = "Give the cards more motion or dice, or the track fewer spaces or less terrain."
    return Aims(
        characters=[inventor.name for inventor in content.inventors.values()],
        pieces=[
            Piece(
                card.name,
                _DECK_NAMES.get(card.deck, card.deck),
                not (any(card.groups) or card.tiers),
            )
            for card in content.cards.values()
            if card.deck in decks and (card.copies or card.deck in ("cockpit", "inventor"))
        ],
        terms=_TERMS,
        character_wins=Aim(
            "Wins by inventor",
            around_fair(seats, 0.2),
            "Make the cockpit or inventor part give more, need fewer pips or have another valve.",
            "Make the cockpit or inventor part give less, or need more pips.",
        ),
        seat_wins=Aim(
            "Wins by seat",
            around_fair(seats, 0.12),
            *["Earlier seats win ties for an inventor, so even out the inventors first."] * 2,
        ),
        rounds=Aim(
            "Median rounds",
            Band(6, 8) if standard else None,
            "Give the cards less motion, or the track more spaces or terrain.",
            longer,
        ),
        ended_by=(
            LATEST_ROUND,
            Aim(f"Races over by round {LATEST_ROUND}", Band(0.99, 1) if standard else None, longer),
        ),
        leader_wins=Aim(
            "The half-way leader wins",
            Band(0.4, 0.55) if seats == 4 else None,
            "Make cheap motion stronger and big machines weaker, or put less terrain late.",
            "Make cheap motion weaker and big machines stronger, or put more terrain late.",
        ),
        ways=[colour.capitalize() for colour in SLOT_COLOURS.values()],
        way_wins=Aim(
            "Wins by main kind of dice",
            around_fair(seats, 0.4),
            "Make the parts with those slots give more, or more cards give those dice.",
            "Make the parts with those slots give less, or fewer cards give those dice.",
        ),
        happenings=HAPPENINGS if options["edition"] != "classic" else [EXPLOSION],
        games_with={
            EXPLOSION: Aim(
                "Races with an explosion",
                Band(0.01, 0.5),
                "Add terrain or cards that do damage, or give less reinforcement.",
                "Take out terrain or cards that do damage, or give more reinforcement.",
            )
        },
        # A solo racer drafts by other rules, and on the on-ramp nobody has boosts or vents.
        by_round={MOVED: _moving_early(judged=seats > 1 and options["on-ramp"] == "off")},
        medians={
            PEAK: _small_machines(judged=seats > 1),
            # Two rounds are nearly half of a shorter race, however even its pace.
            LAST_TWO: _even_pace(judged=seats > 1 and full),
        },
    )


def _moving_early(*, judged: bool) -> ByRound:
    advice = (
        "Give cockpits and cheap parts motion for few pips, make cards sell for more dice, "
        "or put less terrain near the start."
    )
    band = Band(0.7, 1) if judged else None
    return ByRound(Aim("Racers who gain ground", band, advice), EARLY_ROUNDS)


def _small_machines(*, judged: bool) -> Median:
    advice = "Make cards sell for more, give parts fewer valves, or add terrain that costs parts."
    band = Band(0, 13) if judged else None
    return Median(Aim("Median parts in a racer's largest machine", band, if_high=advice))


def _even_pace(*, judged: bool) -> Median:
    advice = (
        "Give small machines more motion, weaken the parts that feed each other dice, "
        "or put more terrain late."
    )
    band = Band(0, 0.5) if judged else None
    heading = "Median share of a racer's distance in the last two rounds"
    return Median(Aim(heading, band, if_high=advice), is_rate=True)


def facts(engine: RallyEngine, state: State, events: Sequence[Event]) -> Facts:
    content = engine.content
    cards = {card.name: card for card in content.cards.values()}
    found = Facts([set() for _ in state.racers])
    placed: list[list[str]] = [[] for _ in state.racers]

    def take(seat: int, name: str) -> None:
        found.offered[name] += 1
        found.taken[name] += 1
        found.held[seat].add(name)

    for seat, racer in enumerate(state.racers):
        inventor = content.inventors[racer.inventor]
        take(seat, content.cards[inventor.cockpit].name)
        take(seat, content.cards[inventor.part].name)
    for event in events:
        found.happenings.update(_happenings(event))
        if event.seat is None:
            continue
        if event.kind in _KEEPING:
            take(event.seat, str(event.facts[0]))
        elif event.kind in _SELLING:
            found.offered[str(event.facts[0])] += 1
        elif event.kind == "used":
            placed[event.seat] += str(event.facts[0]).split()
        for card, effects in _fired(cards, event):
            found.used[card.name] += 1
            found.happenings.update(_of_a_card(card, effects))
    if not state.fusion_rules:
        found.happenings = Counter({EXPLOSION: found.happenings[EXPLOSION]})
    found.ways = [main_kind(dice) for dice in placed]
    return found


def machine_size(engine: RallyEngine, turn_state: TurnState) -> int:
    return len(turn_state.racer.parts)


def add_course(engine: RallyEngine, found: Facts, course: Course) -> None:
    """A racer's score is how much nearer the finish it is than the start."""
    scores = course.scores
    found.by_round[MOVED] = [
        sum(end > start for start, end in zip(before, after, strict=True))
        for before, after in pairwise(scores)
    ]
    found.medians[PEAK] = list(course.peaks)
    ends = zip(scores[max(len(scores) - 3, 0)], scores[-1], strict=True)
    found.medians[LAST_TWO] = [
        round(max(end - start, 0) / end, 3) for start, end in ends if end > 0
    ]


def main_kind(placed: Sequence[str]) -> str:
    """The colour of which most dice were placed, then most pips; "" if that leaves a tie."""
    dice = Counter(die[0] for die in placed)
    marks = {c: (dice[c], sum(pips(die) for die in placed if die[0] == c)) for c in SLOT_COLOURS}
    best = [colour for colour, mark in marks.items() if mark == max(marks.values())]
    return SLOT_COLOURS[best[0]].capitalize() if len(best) == 1 else ""


def _fired(cards: dict[str, Card], event: Event) -> Iterator[tuple[Card, Sequence[Effect]]]:
    """Each card whose effects the event ran, with those effects."""
    kind, facts = event.kind, event.facts
    if kind in ("used", "bulb", "played", "met-event", "revealed", "overcharged", "discard-bonus"):
        for name in {"used": facts[1:2], "revealed": facts[:1]}.get(kind, facts):
            card = cards[str(name)]
            sides = card.sides(int(facts[1]) if kind == "revealed" else 0)
            only = {"overcharged": card.overcharge, "discard-bonus": card.discard_bonus}
            yield card, only.get(kind) or [effect for side in sides for effect in side]


def _happenings(event: Event) -> Iterator[str]:
    if event.kind in _BY_EVENT:
        yield _BY_EVENT[event.kind]
    elif event.kind == "bought" and event.facts[0] == CHALLENGES["fusion-factory"]:
        yield "factory"
    elif event.kind == "used":
        colours = {die[0] for die in str(event.facts[0]).split()}
        if FUSION in colours:
            yield "fusion die placed"
        if len(colours - {FUSION}) > 1:
            yield "colours mixed"


def _of_a_card(card: Card, effects: Sequence[Effect]) -> Iterator[str]:
    if card.number == BY_PARTS:
        yield "'?' part"
    yield from filter(None, (KINDS[effect.kind].happening(effect) for effect in effects))


MEASURES = Measures(aims, facts, size=machine_size, add_course=add_course)
