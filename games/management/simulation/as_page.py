"""The report: one page that needs no other file. Charts are laid out in percentages."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from math import ceil, floor
from typing import NamedTuple

from django.template.loader import render_to_string

from games.engines.core.options import described
from games.engines.core.phrases import listed
from games.engines.core.simulation import verdicts
from games.engines.core.simulation.estimates import Estimate
from games.engines.core.simulation.measures import Band
from games.engines.core.simulation.verdicts import Finding, PieceRow
from games.management.simulation.outcome import (
    LABELS,
    SimulationRun,
    band_in_words,
    figure,
    interval,
)

MOST_TICKS = 5
_STEPS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.25)


class Scale(NamedTuple):
    low: float
    high: float
    step: float

    @classmethod
    def to_fit(cls, values: Sequence[float]) -> "Scale":
        """For rates."""
        least, most = max(min(values) - 0.005, 0), min(max(values) + 0.005, 1)
        step = next(s for s in _STEPS if ceil(most / s) - floor(least / s) <= MOST_TICKS)
        return cls(floor(least / step) * step, ceil(most / step) * step, step)

    def at(self, value: float) -> str:
        return _percent((value - self.low) / (self.high - self.low))

    def span(self, band: Band | None) -> dict[str, str] | None:
        if band is None:
            return None
        width = (band.high - band.low) / (self.high - self.low)
        return {"x": self.at(band.low), "width": _percent(width)}

    def ticks(self) -> list[tuple[str, str]]:
        steps = range(round((self.high - self.low) / self.step) + 1)
        values = (self.low + number * self.step for number in steps)
        return [(self.at(value), f"{value:.0%}") for value in values]

    def mark(self, estimate: Estimate | None) -> dict[str, str] | None:
        if estimate is None or not estimate.sample:
            return None
        value, low, high = map(self.at, estimate[:3])
        words = {"figure": figure(estimate.value), "interval": interval(estimate)}
        return {"x": value, "low": low, "high": high, **words}


def page(outcome: SimulationRun, command: str) -> str:
    found, batch = outcome.assessment, outcome.batch
    charts = [_chart(f) for f in found.findings if f.is_rate and not f.by_round]
    counts = {v: sum(line.verdict == v for line in outcome.lines) for v in LABELS if v}
    bots = [f"{batch.bots.count(bot)} {bot}" for bot in dict.fromkeys(batch.bots)]
    context = {
        "outcome": outcome,
        "title": outcome.title,
        "command": command,
        "games": f"{batch.games:,}",
        "bots": listed(bots),
        "options": described(outcome.title.options, batch.options),
        "counts": counts,
        "comparisons": [chart for chart in charts if chart["several"]],
        "singles": [chart for chart in charts if not chart["several"]],
        "by_round": [_chart(finding) for finding in found.findings if finding.by_round],
        "medians": [_median(f) for f in found.findings if not f.is_rate and f.id != "rounds"],
        "bot_wins": _bot_wins(outcome) if len(bots) > 1 else None,
        "rounds": _rounds(outcome),
        "scores": [(n.replace("_", " "), f"{round(s, 1):g}") for n, s in outcome.scores.items()],
        "happenings": [(n, f"{a:.2f}", figure(s)) for n, (a, s) in outcome.happenings.items()],
        "pieces": _pieces(outcome),
        "rules": {
            "fewest": verdicts.FEWEST,
            "longest": verdicts.LONGEST_TURN,
            "taken": f"{verdicts.DEAD_TAKEN:.0%}",
            "used": f"{verdicts.DEAD_USED:.0%}",
            "wins": f"{found.dominant_above:.0%}",
        },
    }
    return render_to_string("simulation/report.html", context)


def _chart(finding: Finding) -> dict[str, object]:
    band = finding.aim.band
    scale = _scale_for((row.estimate for row in finding.rows), band)
    return {
        "id": finding.id,
        "heading": finding.aim.heading,
        "verdict": finding.verdict,
        "label": LABELS[finding.verdict],
        "aim": band and band_in_words(band),
        "band": scale.span(band),
        "ticks": scale.ticks(),
        "several": len(finding.rows) > 1,
        "rows": [(row.name, scale.mark(row.estimate), row.verdict) for row in finding.rows],
    }


def _median(finding: Finding) -> dict[str, object]:
    band, estimate = finding.aim.band, finding.rows[0].estimate
    return {
        "id": finding.id,
        "heading": finding.aim.heading,
        "verdict": finding.verdict,
        "label": LABELS[finding.verdict],
        "aim": band and band_in_words(band, is_rate=False),
        "figure": figure(estimate.value, is_rate=False),
        "interval": interval(estimate, is_rate=False),
    }


def _scale_for(estimates: Iterable[Estimate | None], band: Band | None) -> Scale:
    ends = [end for e in estimates if e and e.sample for end in (e.low, e.high)]
    return Scale.to_fit([*ends, *(band or ())] or [0, 1])


def _bot_wins(outcome: SimulationRun) -> dict[str, object]:
    scale, wins = Scale(0, 1, 0.25), outcome.bot_wins.items()
    rows = [(bot, scale.mark(share), "") for bot, share in wins]
    chart = {"id": "bots", "heading": "Share of wins by bot", "several": True, "rows": rows}
    return chart | {"ticks": scale.ticks(), "verdict": "", "label": "", "aim": "", "band": None}


def _rounds(outcome: SimulationRun) -> dict[str, object]:
    counts, band = outcome.survey.tally.rounds, outcome.aims.rounds.band
    ends = [*counts, *map(int, band or ())]
    numbers = range(max(min(ends) - 1, 1), max(ends) + 2)
    scale, tallest = Scale(numbers[0] - 0.5, numbers[-1] + 0.5, 1), max(counts.values())
    every = ceil(len(numbers) / 12)  # so that the labels fit a phone
    bars = [
        {
            "x": scale.at(number - 0.4),
            "middle": scale.at(number),
            "y": _percent(1 - (height := 0.85 * counts[number] / tallest)),
            "height": _percent(height),
            "label": number if number % every == 0 else "",
            "share": f"{share:.0%}" if (share := counts[number] / counts.total()) >= 0.01 else "",
            "words": f"{number} rounds: {counts[number]:,} games" if counts[number] else "",
        }
        for number in numbers
    ]
    finding = next((f for f in outcome.assessment.findings if f.id == "rounds"), None)
    return {
        "bars": bars,
        "width": _percent(0.8 / len(numbers)),
        "roomy": every == 1,
        "band": scale.span(band and Band(band.low - 0.5, band.high + 0.5)),
        "aim": band and band_in_words(band, is_rate=False),
        "median": figure(outcome.survey.tally.median_rounds, is_rate=False),
        "interval": finding and interval(finding.rows[0].estimate, is_rate=False),
        "verdict": finding and finding.verdict,
        "label": finding and LABELS[finding.verdict],
    }


def _pieces(outcome: SimulationRun) -> dict[str, object]:
    found = outcome.assessment
    band = Band(0, found.dominant_above)
    scale = _scale_for((row.wins for row in found.pieces), band)
    kinds = list(dict.fromkeys(row.piece.kind for row in found.pieces))
    rows = sorted(
        found.pieces,
        key=lambda row: (kinds.index(row.piece.kind), -(row.wins or row.taken).value),
    )
    flagged = [_piece(row, scale) for row in rows if row.flag in ("dead", "dominant")]
    shelves = [
        (kind[:1].upper() + kind[1:], [_piece(row, scale) for row in group])
        for kind, group in groupby(rows, lambda row: row.piece.kind)
    ]
    return {
        "flagged": flagged,
        "shelves": shelves,
        "band": scale.span(band),
        "ticks": scale.ticks(),
    }


def _piece(row: PieceRow, scale: Scale) -> dict[str, object]:
    return {
        "name": row.piece.name,
        "flag": row.flag if row.flag != "unsure" else "",
        "verdicts": dict(zip(("taken", "used", "wins"), row.verdicts, strict=True)),
        "offered": f"{row.taken.sample:,}",
        "taken": f"{row.taken.value:.0%}" if row.taken.sample else "–",
        "used": f"{row.used.value:.0%}" if row.used and row.used.sample else "–",
        "uses": f"{row.uses:,}" if row.used else "–",
        "mark": scale.mark(row.wins),
    }


def _percent(share: float) -> str:
    return f"{share:.2%}"
