"""A finished run, and the words for it that the text and the page share."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from games.engines.core.contract import Title
from games.engines.core.phrases import count, listed
from games.engines.core.simulation import estimates, verdicts
from games.engines.core.simulation.estimates import Estimate
from games.engines.core.simulation.measures import Aims, Band
from games.engines.core.simulation.survey import Batch, Survey, aims_of
from games.engines.core.simulation.verdicts import Assessment, Finding, Row, Verdict

LABELS = {"missed": "Missed", "unsure": "Not sure", "met": "Met", "": "No aim"}
MOST_NAMED = 6


class Line(NamedTuple):
    """One verdict."""

    id: str
    heading: str
    verdict: Verdict
    found: str
    advice: list[str]

    @property
    def label(self) -> str:
        return LABELS[self.verdict]


@dataclass(frozen=True)
class SimulationRun:
    title: Title
    batch: Batch
    survey: Survey
    seconds: float
    pack: str = ""  # its file's name

    @cached_property
    def aims(self) -> Aims:
        return aims_of(self.title, self.batch)

    @cached_property
    def assessment(self) -> Assessment:
        return verdicts.assess(self.survey, self.aims)

    @property
    def solo(self) -> bool:
        return len(self.batch.bots) == 1

    @property
    def score_per_seat(self) -> float:
        scores = self.survey.scores
        return sum(score * seats for score, seats in scores.items()) / scores.total()

    @property
    def scores(self) -> dict[str, float]:
        """Only for solo games."""
        if not self.solo:
            return {}
        return {
            "mean_score": self.score_per_seat,
            "median_score": estimates.median(self.survey.scores).value,
            "best_score": max(self.survey.scores),
        }

    @property
    def bot_wins(self) -> dict[str, Estimate]:
        tally = self.survey.tally
        wins = sorted(tally.bot_wins.items())
        return {bot: estimates.rate(won, tally.games) for bot, won in wins}

    @property
    def happenings(self) -> dict[str, tuple[float, float]]:
        """The times a game that each happens, and the share of games in which it does."""
        survey, games = self.survey, self.batch.games
        names = sorted({*self.aims.happenings, *survey.happenings})
        return {n: (survey.happenings[n] / games, survey.games_with[n] / games) for n in names}

    @property
    def longest_turn_seed(self) -> str:
        return f"{self.batch.seed}/{self.survey.longest_turn_in}"

    @property
    def warnings(self) -> list[str]:
        found, batch = self.assessment, self.batch
        warnings = []
        if batch.games < found.games_needed:
            warnings.append(
                f"Too few games to judge: with {batch.games:,}, only large faults show. "
                f"Play about {found.games_needed:,}."
            )
        if len(set(batch.bots)) > 1 or "random" in batch.bots:
            warnings.append("The aims are for equal bots that play well, so read them loosely.")
        if found.uneven:
            warnings.append(f"These were not dealt as often as the rest: {named(found.uneven)}.")
        return [*warnings, *self.aims.notes]

    @cached_property
    def lines(self) -> list[Line]:
        """What was missed comes first."""
        lines = [_of_a_finding(finding) for finding in self.assessment.findings]
        lines += [self._of_pieces()] * bool(self.assessment.pieces) + [self._of_loops()]
        judged = (line for line in lines if line.verdict)
        return sorted(judged, key=lambda line: list(LABELS).index(line.verdict))

    def _of_pieces(self) -> Line:
        found = self.assessment
        dead, dominant, unsure = map(found.flagged, ("dead", "dominant", "unsure"))
        said = f"Of {len(found.pieces)}, {len(dead)} dead and {len(dominant)} dominant"
        said += f"; {len(unsure)} cannot be judged yet." if unsure else "."
        remedies = ("Dead", dead, "more or cost less"), ("Dominant", dominant, "less or cost more")
        advice = [
            f"{flag}: {named(names)}. Make {'each' if len(names) > 1 else 'it'} give {remedy}."
            for flag, names, remedy in remedies
            if names
        ]
        heading = f"No dead or dominant {self.title.pieces}"
        return Line("pieces", heading, found.pieces_verdict, said, advice)

    def _of_loops(self) -> Line:
        verdict, longest = self.assessment.loops, count(self.survey.longest_turn, "step")
        said = f"The longest turn took {longest}. Aim: at most {verdicts.LONGEST_TURN}."
        advice = f"Look among the most used {self.title.pieces} for some that feed each other."
        return Line("loops", "No loops", verdict, said, [advice] * (verdict == "missed"))


def _of_a_finding(finding: Finding) -> Line:
    aim, is_rate = finding.aim, finding.is_rate
    judged = (row.estimate for row in finding.rows if row.verdict)
    values = [estimate.value for estimate in judged if estimate.sample] or [0]
    if len(finding.rows) == 1:
        said = f"Found: {figure(values[0], is_rate)}"
    else:
        said = f"Found: {figure(min(values))} to {figure(max(values))}"
    advice = []
    if band := aim.band:
        missed = [row for row in finding.rows if row.verdict == "missed"]
        high = [row for row in missed if row.estimate.value > band.high]
        low = [row for row in missed if row.estimate.value < band.low]
        for side, rows, remedy in (("high", high, aim.if_high), ("low", low, aim.if_low)):
            if rows:
                who = f": {_with_figures(rows)}" if len(finding.rows) > 1 else ""
                advice.append(f"Too {side}{who}. {remedy}")
    said += f". Aim: {band_in_words(aim.band, is_rate)}."
    return Line(finding.id, aim.heading, finding.verdict, said, advice)


def _with_figures(rows: list[Row]) -> str:
    return named([f"{row.name} ({row.estimate.value:.0%})" for row in rows])


def named(names: list[str]) -> str:
    more = len(names) - MOST_NAMED
    return listed([*names[:MOST_NAMED], f"{more} more"] if more > 1 else names)


def figure(value: float, is_rate: bool = True) -> str:
    return f"{value:.1%}" if is_rate else f"{value:g}"


def interval(estimate: Estimate, is_rate: bool = True) -> str:
    return f"{figure(estimate.low, is_rate).rstrip('%')}–{figure(estimate.high, is_rate)}"


def band_in_words(band: Band | None, is_rate: bool = True) -> str:
    if band is None:
        return "none"
    low, high = (f"{round(end * 100, 1):g}%" if is_rate else f"{end:g}" for end in band)
    if is_rate and band.high == 1:
        return f"at least {low}"
    return f"{low} to {high}" if band.low else f"at most {high}"
