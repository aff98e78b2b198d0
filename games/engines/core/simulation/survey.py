"""Measure each game of a batch, and add the games up in totals of a fixed size."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from games.engines.core.contract import Title
from games.engines.core.errors import OptionError
from games.engines.core.options import Options, with_preset
from games.engines.core.packs import ReadPack
from games.engines.core.simulation.estimates import Share
from games.engines.core.simulation.measures import Aim, Aims, Course, Facts, Measures, around_fair
from games.engines.core.simulation.simulate import Played, Tally, play, seated, wins_by_seat

# For a title that has no measures of its own.
PLAIN = Measures(
    aims=lambda engine, options, seats: Aims(
        characters=(),
        pieces=(),
        terms="",
        character_wins=Aim("Wins by character", around_fair(seats, 0.2)),
        seat_wins=Aim("Wins by seat", around_fair(seats, 0.12)),
    ),
    facts=lambda engine, state, events: Facts([]),
)


class Batch(NamedTuple):
    """All that decides the games, in a form that can be sent to another process."""

    options: Options
    content: bytes
    bots: Sequence[str]
    games: int
    seed: str


class Measured(NamedTuple):
    number: int
    played: Played  # without its events and state
    leaders: list[int]  # at half-way
    facts: Facts


def batch_of(
    title: Title,
    options: Mapping[str, object],
    bots: Sequence[str],
    games: int,
    seed: str,
    pack: ReadPack | None = None,
) -> Batch:
    """Raises an `OptionError` if the games cannot be set up."""
    for name in bots:
        title.bot(name)
    fixed = pack.options if pack else {}
    checked = title.check({**fixed, **with_preset(title.presets, options)}, len(bots))
    for name, value in fixed.items():
        if checked[name] != value:
            raise OptionError(f"The pack is made for {name}={value}. Leave that option out.")
    content = pack.document if pack else title.content(checked)
    title.engine(content).setup(checked, len(bots), seed)
    return Batch(checked, content, bots, games, seed)


def aims_of(title: Title, batch: Batch) -> Aims:
    engine = title.engine(batch.content)
    return (title.measures or PLAIN).aims(engine, batch.options, len(batch.bots))


def measure(title: Title, batch: Batch, number: int) -> Measured:
    """Play one game of the batch. It owes nothing to the games before it."""
    engine, measures = title.engine(batch.content), title.measures or PLAIN
    scores: list[list[int]] = []  # after 0 rounds, 1 round and so on
    offered: Counter[str] = Counter()
    peaks = [0] * len(batch.bots)

    def watch(state: Any) -> None:
        scores.append(engine.progress(state).scores)
        offered.update(measures.on_offer(engine, state))

    def watch_step(seat: int, turn_state: Any) -> None:
        peaks[seat] = max(peaks[seat], measures.size(engine, turn_state))

    bots = [title.bot(name) for name in seated(batch.bots, number)]
    played = play(engine, batch.options, bots, f"{batch.seed}/{number}", watch, watch_step)
    scores.append(engine.progress(played.state).scores)
    facts = measures.facts(engine, played.state, played.events)
    facts.offered.update(offered)
    measures.add_course(engine, facts, Course(scores, peaks))
    return Measured(number, played._replace(events=[], state=None), half_way_leaders(scores), facts)


def half_way_leaders(scores: Sequence[Sequence[int]]) -> list[int]:
    """With an odd number of rounds, by the mean of the scores before and after the middle one."""
    rounds = len(scores) - 1
    marks = [a + b for a, b in zip(scores[rounds // 2], scores[(rounds + 1) // 2], strict=True)]
    return [seat for seat, mark in enumerate(marks) if mark == max(marks)]


@dataclass
class Wins:
    wins: float = 0
    games: int = 0

    def add(self, share: float) -> None:
        self.wins += share
        self.games += 1


@dataclass
class Survey:
    """Its size follows the content, and not the number of games."""

    tally: Tally = field(default_factory=Tally)
    seats: defaultdict[int, Wins] = field(default_factory=lambda: defaultdict(Wins))
    ways: defaultdict[str, Wins] = field(default_factory=lambda: defaultdict(Wins))
    holders: defaultdict[str, Wins] = field(default_factory=lambda: defaultdict(Wins))
    leaders: Wins = field(default_factory=Wins)
    scores: Counter[int] = field(default_factory=Counter)
    longest_turn: int = 0
    longest_turn_in: int = 0  # which game, from 0
    offered: Counter[str] = field(default_factory=Counter)
    taken: Counter[str] = field(default_factory=Counter)
    used: Counter[str] = field(default_factory=Counter)
    games_taken: Counter[str] = field(default_factory=Counter)
    games_used: Counter[str] = field(default_factory=Counter)  # of those
    happenings: Counter[str] = field(default_factory=Counter)
    games_with: Counter[str] = field(default_factory=Counter)
    points: defaultdict[str, Share] = field(default_factory=lambda: defaultdict(Share))
    by_round: defaultdict[str, list[Share]] = field(default_factory=lambda: defaultdict(list))
    medians: defaultdict[str, Counter[float]] = field(default_factory=lambda: defaultdict(Counter))

    def add(self, batch: Batch, game: Measured) -> None:
        """Sums of floats depend on their order, so add the games in theirs."""
        played, facts = game.played, game.facts
        self.tally.add(seated(batch.bots, game.number), played)
        self.scores.update(standing.score for standing in played.result.standings)
        if played.longest_turn > self.longest_turn:
            self.longest_turn, self.longest_turn_in = played.longest_turn, game.number
        wins = wins_by_seat(played.result)
        self.leaders.add(sum(wins[seat] for seat in game.leaders) / len(game.leaders))
        for seat, share in enumerate(wins):
            self.seats[seat].add(share)
        for way, share in zip(facts.ways, wins, strict=False):
            self.ways[way].add(share)
        for pieces, share in zip(facts.held, wins, strict=False):
            for piece in pieces:
                self.holders[piece].add(share)
        self._count(facts)
        self._count_seats(facts, len(wins))

    def _count(self, facts: Facts) -> None:
        self.offered.update(facts.offered)
        self.taken.update(facts.taken)
        self.used.update(facts.used)
        self.games_taken.update(list(+facts.taken))
        self.games_used.update(list(facts.taken & facts.used))
        self.happenings.update(facts.happenings)
        self.games_with.update(list(+facts.happenings))
        for source, points in facts.points.items():
            self.points[source].add(points, facts.points.total())

    def _count_seats(self, facts: Facts, seats: int) -> None:
        for key, counts in facts.by_round.items():
            shares = self.by_round[key]
            shares += [Share() for _ in counts[len(shares) :]]
            for share, count in zip(shares, counts, strict=False):
                share.add(count, seats)
        for key, figures in facts.medians.items():
            self.medians[key].update(figures)
