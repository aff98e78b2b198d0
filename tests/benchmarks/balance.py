"""An edition's balance over all its tracks, with four steady bots.

python -m tests.benchmarks.balance classic|fusion|atomic [--games 10000] [--seed WORD] [--workers N]
    [--projects on] [--express on]

The games are shared equally among the tracks. Those of one track are `rally simulate`'s with the
seed WORD/TRACK. Exits with 1 if any figure lies outside its band, however little.
"""

import gc
import sys
from argparse import ArgumentParser
from dataclasses import replace

from games.engines.core.simulation.survey import Survey, aims_of, batch_of
from games.engines.core.simulation.verdicts import LONGEST_TURN, assess
from games.engines.steampunk_rally.measures import LAST_TWO, MOVED, PEAK
from games.engines.steampunk_rally.title import TITLE
from games.management.simulation import workers
from rally.cli import GC_THRESHOLD
from tests.benchmarks.races import STANDARD

BY_TRACK = ("rounds", "ended_in_time", "half_way_leader", "explosion", MOVED, PEAK, LAST_TWO)


def show(findings):
    """Prints them, and says whether every figure is inside its band."""
    inside = True
    for finding in findings:
        form, band = ".1%" if finding.is_rate else "g", finding.aim.band
        figures = (f"{row.name} {row.estimate.value:{form}}" for row in finding.rows)
        print(f"  {finding.id} ({finding.verdict or 'no aim'}): {', '.join(figures)}", flush=True)
        if band:
            judged = (row.estimate.value for row in finding.rows if row.verdict)
            inside &= all(band.low <= value <= band.high for value in judged)
    return inside


def show_pieces(assessment):
    rows = assessment.pieces
    ends = {
        "least taken": min(rows, key=lambda row: row.taken.value),
        "least used": min((r for r in rows if r.used), key=lambda row: row.used.value),
        "holders win most": max(rows, key=lambda row: row.wins.value),
    }
    for (name, row), figure in zip(ends.items(), ("taken", "used", "wins"), strict=True):
        print(f"  {name}: {row.piece.name} {getattr(row, figure).value:.1%}")
    flags = {flag: assessment.flagged(flag) for flag in ("dead", "dominant", "unsure")}
    print(f"  of {len(rows)} cards: {flags}")
    return not (flags["dead"] or flags["dominant"])


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("edition", choices=STANDARD)
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--seed", default="final")
    parser.add_argument("--workers", type=int, default=workers.cores())
    parser.add_argument("--projects", choices=("on", "off"), default="off")
    parser.add_argument("--express", choices=("on", "off"), default="off")
    asked = parser.parse_args()
    gc.set_threshold(GC_THRESHOLD)
    races, whole, pieces, held = STANDARD[asked.edition], Survey(), {}, []
    for race in races:
        options = race | {"projects": asked.projects, "express": asked.express}
        seed = f"{asked.seed}/{race['track']}"
        batch = batch_of(TITLE, options, ["steady"] * 4, asked.games // len(races), seed)
        survey, aims = Survey(), aims_of(TITLE, batch)
        for game in workers.games(TITLE, batch, asked.workers):
            survey.add(batch, game)
            whole.add(batch, game)
        pieces |= dict.fromkeys(aims.pieces)
        rounds = sorted(survey.tally.rounds.items())
        print(f"{race['track']}: {batch.games} games, by rounds {rounds}")
        print(f"  longest turn: {survey.longest_turn} steps, in {seed}/{survey.longest_turn_in}")
        held.append(show(f for f in assess(survey, aims).findings if f.id in BY_TRACK))
    print(f"{asked.edition}: {whole.tally.games} games")
    assessment = assess(whole, replace(aims, pieces=list(pieces)))
    held += [show(assessment.findings), show_pieces(assessment), whole.longest_turn <= LONGEST_TURN]
    return 0 if all(held) else 1


if __name__ == "__main__":
    sys.exit(main())
