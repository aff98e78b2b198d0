"""The figures for programs. docs/playing/simulating.md lists the keys."""

from games.engines.core.simulation.estimates import Estimate
from games.engines.core.simulation.verdicts import Finding, PieceRow
from games.management.simulation.outcome import SimulationRun


def figures(outcome: SimulationRun) -> dict[str, object]:
    survey, tally, found = outcome.survey, outcome.survey.tally, outcome.assessment
    return {
        "games": tally.games,
        "finished": tally.finished,
        "steps": tally.steps,
        "seconds": round(outcome.seconds, 3),
        "median_rounds": tally.median_rounds,
        "waits_per_round": tally.waits_per_round,
        "win_share_by_bot": tally.win_share_by_bot,
        "win_rate_by_character": tally.win_rate_by_character,
        **outcome.scores,
        **_titles_own(outcome),
        "waits_per_game": tally.waits / tally.games,
        "score_per_seat": outcome.score_per_seat,
        "options": outcome.batch.options,
        "games_needed": found.games_needed,
        "warnings": outcome.warnings,
        "verdicts": {line.id: line.verdict for line in outcome.lines},
        "bots": {bot: _estimate(wins) for bot, wins in outcome.bot_wins.items()},
        "measures": {finding.id: _finding(finding) for finding in found.findings},
        "games_by_rounds": dict(sorted(tally.rounds.items())),
        "longest_turn": {"steps": survey.longest_turn, "game": outcome.longest_turn_seed},
        "happenings": {
            name: {"a_game": times, "share_of_games": share}
            for name, (times, share) in outcome.happenings.items()
        },
        "dead": found.flagged("dead"),
        "dominant": found.flagged("dominant"),
        "pieces": {row.piece.name: _piece(row, outcome) for row in found.pieces},
    }


def _titles_own(outcome: SimulationRun) -> dict[str, object]:
    found = {
        finding.id: [row.estimate.value if row.estimate.sample else None for row in finding.rows]
        for finding in outcome.assessment.findings
    }
    by_round: dict[str, object] = {key: found[key] for key in outcome.aims.by_round}
    return by_round | {key: found[key][0] for key in outcome.aims.medians}


def _estimate(estimate: Estimate | None) -> dict[str, float | None] | None:
    if estimate is None:
        return None
    value, low, high = (round(number, 5) for number in estimate[:3])
    sample = estimate.sample
    return {"value": value if sample else None, "low": low, "high": high, "sample": sample}


def _finding(finding: Finding) -> dict[str, object]:
    rows = {
        row.name: {**(_estimate(row.estimate) or {}), "verdict": row.verdict or None}
        for row in finding.rows
    }
    return {"aim": finding.aim.band, "verdict": finding.verdict or None, "rows": rows}


def _piece(row: PieceRow, outcome: SimulationRun) -> dict[str, object]:
    return {
        "kind": row.piece.kind,
        "offered": row.taken.sample,
        "taken": outcome.survey.taken[row.piece.name],
        "uses": row.uses,
        "take_rate": _estimate(row.taken),
        "use_rate": _estimate(row.used),
        "holders_win_rate": _estimate(row.wins),
        "flag": row.flag or None,
    }
