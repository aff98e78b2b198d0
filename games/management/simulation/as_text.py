"""The summary for a terminal. The verdicts come last, where the eye lands."""

from collections.abc import Iterator

from rich import box
from rich.console import RenderableType
from rich.table import Column, Table

from games.engines.core.simulation.estimates import Estimate
from games.engines.core.simulation.verdicts import Finding, PieceRow
from games.management.simulation.outcome import (
    LABELS,
    SimulationRun,
    band_in_words,
    figure,
    interval,
)

EXTREMES = 3


def summary(outcome: SimulationRun) -> Iterator[RenderableType]:
    """Print these with markup off: they hold a pack's names."""
    yield _totals(outcome)
    findings = outcome.assessment.findings
    if not outcome.solo:
        bots = _table("Bot", "Seats", "Share of wins", "95% interval")
        for bot, wins in outcome.bot_wins.items():
            bots.add_row(bot, str(outcome.batch.bots.count(bot)), *_figures(wins))
        yield bots
    if findings:
        yield from (_compared(finding) for finding in findings if len(finding.rows) > 1)
        yield _singles([finding for finding in findings if len(finding.rows) == 1])
    if happenings := outcome.happenings:
        table = _table("Happening", "A game", "Games with it")
        for name, (times, share) in happenings.items():
            table.add_row(name, f"{times:.2f}", figure(share))
        yield table
    if outcome.assessment.pieces:
        yield _pieces(outcome)
    verdicts = Table(Column("Verdict", no_wrap=True), "Aim", box=box.SIMPLE_HEAD)
    for line in outcome.lines:
        verdicts.add_row(line.label, "\n".join([f"{line.heading}. {line.found}", *line.advice]))
    yield verdicts
    yield from outcome.warnings


def _totals(outcome: SimulationRun) -> Table:
    tally = outcome.survey.tally
    totals = _table("Games", f"{tally.games:,}")
    totals.add_row("Finished by the rules", f"{tally.finished:,}")
    totals.add_row("Median rounds", f"{tally.median_rounds:g}")
    by_rounds = (f"{rounds}: {games:,}" for rounds, games in sorted(tally.rounds.items()))
    totals.add_row("Games by rounds", ", ".join(by_rounds))
    totals.add_row("Waits a round", f"{tally.waits_per_round:.2f}")
    totals.add_row("Waits a game", f"{tally.waits / tally.games:.1f}")
    if not outcome.solo:
        totals.add_row("Score a seat", f"{outcome.score_per_seat:.1f}")
    totals.add_row("Steps", f"{tally.steps:,}")
    totals.add_row("Steps in the longest turn", f"{outcome.survey.longest_turn:,}")
    totals.add_row("Seconds", f"{outcome.seconds:.1f}")
    for name, score in outcome.scores.items():
        totals.add_row(name.replace("_", " ").capitalize(), f"{round(score, 1):g}")
    return totals


def _compared(finding: Finding) -> Table:
    label = "Character" if finding.id == "characters" else ""
    table = _table(label, "Sample", "Rate", "95% interval", "Verdict")
    table.title = f"{finding.aim.heading} (aim: {band_in_words(finding.aim.band)})"
    for name, estimate, verdict in finding.rows:
        table.add_row(name, f"{estimate.sample:,}", *_figures(estimate), LABELS[verdict])
    return table


def _singles(findings: list[Finding]) -> Table:
    table = _table("Measure", "Found", "95% interval", "Aim")
    for finding in findings:
        aim, is_rate = finding.aim, finding.is_rate
        found = _figures(finding.rows[0].estimate, is_rate)
        table.add_row(aim.heading, *found, band_in_words(aim.band, is_rate))
    return table


def _pieces(outcome: SimulationRun) -> Table:
    """Those that are flagged, and the few at each extreme."""
    rows = outcome.assessment.pieces
    seen = [row for row in rows if row.taken.sample]
    shown = [row for row in rows if row.flag in ("dead", "dominant")]
    shown += sorted(seen, key=lambda row: row.taken.high)[:EXTREMES]
    shown += sorted(seen, key=lambda row: row.used.high if row.used else 1)[:EXTREMES]
    shown += sorted(seen, key=lambda row: -row.wins.low if row.wins else 0)[:EXTREMES]
    table = _table("", "Offered", "Taken", "Used", "Holders win", "Flag")
    table.title = f"{outcome.title.pieces.capitalize()}: the least taken, least used and strongest"
    table.caption = f"--json and --report have all {len(rows)}."
    for row in dict.fromkeys(shown):
        table.add_row(row.piece.name, *_piece(row))
    return table


def _piece(row: PieceRow) -> list[str]:
    rates = [_figures(rate)[0] for rate in (row.taken, row.used, row.wins)]
    return [f"{row.taken.sample:,}", *rates, row.flag]


def _figures(estimate: Estimate | None, is_rate: bool = True) -> tuple[str, str]:
    if estimate is None or not estimate.sample:
        return "-", "-"
    return figure(estimate.value, is_rate), interval(estimate, is_rate)


def _table(label: str, *figures: str) -> Table:
    columns = (Column(heading, justify="right") for heading in figures)
    return Table(label, *columns, box=box.SIMPLE_HEAD, title_justify="left")
