"""Compare a survey's figures with a title's aims, as docs/playing/simulating.md describes."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from math import ceil, sqrt
from typing import Literal, NamedTuple

from games.engines.core.simulation.estimates import Estimate, median, rate, trials_needed
from games.engines.core.simulation.measures import Aim, Aims, Band, Piece
from games.engines.core.simulation.survey import Survey, Wins

Verdict = Literal["missed", "unsure", "met", ""]  # "" where there is no aim

FEWEST = 30  # a smaller sample is never judged
DEAD_TAKEN, DEAD_USED = 0.05, 0.10
# A dominant card's holders win this far from an even share towards 100%: 40% with four seats.
DOMINANT = 0.2
LONGEST_TURN = 150
FINISHED = Aim(
    "Games that end by the rules",
    Band(0.99, 1),
    if_low="Too many games run into the limit on rounds. Make progress come more easily.",
)


class Row(NamedTuple):
    name: str
    estimate: Estimate
    verdict: Verdict


@dataclass(frozen=True)
class Finding:
    id: str
    aim: Aim
    rows: list[Row]
    is_rate: bool = True
    by_round: bool = False

    @property
    def verdict(self) -> Verdict:
        return worst(row.verdict for row in self.rows)


@dataclass(frozen=True)
class PieceRow:
    piece: Piece
    uses: int
    taken: Estimate  # of its offers
    used: Estimate | None  # of the games in which it was taken; None if it is passive
    wins: Estimate | None  # its holders'; None in a solo game
    verdicts: tuple[Verdict, Verdict, Verdict]  # on those three

    @property
    def flag(self) -> Literal["dead", "dominant", "unsure", ""]:
        if "missed" in self.verdicts:
            return "dominant" if self.verdicts[2] == "missed" else "dead"
        return "unsure" if "unsure" in self.verdicts else ""


@dataclass(frozen=True)
class Assessment:
    findings: list[Finding]
    pieces: list[PieceRow]
    dominant_above: float
    games_needed: int
    uneven: list[str]  # characters that were dealt far more or less often than the rest
    loops: Verdict

    def flagged(self, flag: str) -> list[str]:
        return [row.piece.name for row in self.pieces if row.flag == flag]

    @property
    def pieces_verdict(self) -> Verdict:
        return worst(verdict for row in self.pieces for verdict in row.verdicts)


def worst(verdicts: Iterable[Verdict]) -> Verdict:
    found = set(verdicts)
    order: tuple[Verdict, ...] = ("missed", "unsure", "met")
    return next((verdict for verdict in order if verdict in found), "")


def judge(estimate: Estimate, band: Band | None) -> Verdict:
    """Met or missed only when the whole interval agrees."""
    if band is None:
        return ""
    if estimate.sample < FEWEST:
        return "unsure"
    if estimate.high < band.low or estimate.low > band.high:
        return "missed"
    return "met" if band.low <= estimate.low and estimate.high <= band.high else "unsure"


def assess(survey: Survey, aims: Aims) -> Assessment:
    seats = len(survey.seats)
    above = round(1 / seats + DOMINANT * (1 - 1 / seats), 4)
    loops: Verdict = "met" if survey.tally.games >= FEWEST else "unsure"
    return Assessment(
        findings=[*(_findings(survey, aims) if seats > 1 else ()), *_titles_own(survey, aims)],
        pieces=[_piece(survey, piece, above) for piece in aims.pieces],
        dominant_above=above,
        games_needed=_games_needed(survey, aims) if seats > 1 else FEWEST,
        uneven=_uneven(survey, aims),
        loops="missed" if survey.longest_turn > LONGEST_TURN else loops,
    )


def _findings(survey: Survey, aims: Aims) -> Iterator[Finding]:
    tally, games = survey.tally, survey.tally.games
    characters = {
        name: rate(tally.character_wins.get(name, 0), tally.character_games[name])
        for name in _characters(survey, aims)
    }
    ranked = dict(sorted(characters.items(), key=lambda item: -item[1].value))
    yield _finding("characters", aims.character_wins, ranked)
    seats = {f"Seat {seat + 1}": _wins(wins) for seat, wins in survey.seats.items()}
    yield _finding("seats", aims.seat_wins, seats)
    if aims.way_wins:
        ways = {way: _wins(survey.ways.get(way)) for way in aims.ways}
        yield _finding("ways", aims.way_wins, ways)
    if aims.points:
        shares = {source: share.estimate() for source, share in survey.points.items()}
        yield _finding("points", aims.points, shares)
    yield _finding("rounds", aims.rounds, {"Median": median(tally.rounds)}, is_rate=False)
    if aims.ended_by:
        last, aim = aims.ended_by
        ended = sum(number for rounds, number in tally.rounds.items() if rounds <= last)
        yield _finding("ended_in_time", aim, {"Games": rate(ended, games)})
    yield _finding("finished", FINISHED, {"Games": rate(tally.finished, games)})
    yield _finding("half_way_leader", aims.leader_wins, {"Games": _wins(survey.leaders)})
    for name, aim in aims.games_with.items():
        yield _finding(name, aim, {"Games": rate(survey.games_with[name], games)})


def _titles_own(survey: Survey, aims: Aims) -> Iterator[Finding]:
    for key, (aim, first_rounds) in aims.by_round.items():
        rows = []
        for number, share in enumerate(survey.by_round[key], 1):
            figure, band = share.estimate(), aim.band if number <= first_rounds else None
            rows.append(Row(f"Round {number}", figure, judge(figure, band)))
        yield Finding(key, aim, rows, by_round=True)
    for key, (aim, is_rate) in aims.medians.items():
        figure = median(survey.medians[key], survey.tally.games)
        yield _finding(key, aim, {"Median": figure}, is_rate)


def _finding(id: str, aim: Aim, figures: Mapping[str, Estimate], is_rate: bool = True) -> Finding:
    rows = [Row(name, figure, judge(figure, aim.band)) for name, figure in figures.items()]
    return Finding(id, aim, rows, is_rate)


def _wins(wins: Wins | None) -> Estimate:
    return rate(wins.wins, wins.games) if wins else rate(0, 0)


def _characters(survey: Survey, aims: Aims) -> list[str]:
    return sorted({*aims.characters, *survey.tally.character_games})


def _piece(survey: Survey, piece: Piece, above: float) -> PieceRow:
    name = piece.name
    taken = rate(survey.taken[name], survey.offered[name])
    used = None if piece.passive else rate(survey.games_used[name], survey.games_taken[name])
    wins = _wins(survey.holders.get(name)) if len(survey.seats) > 1 else None
    verdicts = (
        judge(taken, Band(DEAD_TAKEN, 1)),
        judge(used, Band(DEAD_USED, 1)) if used else "",
        judge(wins, Band(0, above)) if wins else "",
    )
    return PieceRow(piece, survey.used[name], taken, used, wins, verdicts)


def _games_needed(survey: Survey, aims: Aims) -> int:
    """The games needed for the characters' and seats' intervals to be half their bands."""
    seats, needed = len(survey.seats), float(FEWEST)
    games_a_showing = len(_characters(survey, aims)) / seats
    for aim, games in ((aims.character_wins, games_a_showing), (aims.seat_wins, 1)):
        if band := aim.band:
            needed = max(needed, games * trials_needed(1 / seats, (band.high - band.low) / 4))
    return ceil(needed / 100) * 100


def _uneven(survey: Survey, aims: Aims) -> list[str]:
    """Those over four standard deviations from an even deal, as when bots have favourites."""
    names, dealt = _characters(survey, aims), survey.tally.character_games
    even = dealt.total() / len(names)
    return [name for name in names if even >= 10 and abs(dealt[name] - even) > 4 * sqrt(even)]
