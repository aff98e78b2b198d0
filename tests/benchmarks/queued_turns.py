"""How often a four-seat game of Steam Works waits for a person, and what queueing costs.

python -m tests.benchmarks.queued_turns [GAMES] [--seeds WORD] [--only waits|cost]

The steady bot stands for each person. After a turn that waited for them, they take the receipt's
offer, and that of its receipt, until their queue holds so many turns. Rivals have not moved yet.
"""

from argparse import ArgumentParser
from collections import Counter
from random import Random
from statistics import mean, stdev
from time import process_time

from games.engines.core import lines
from games.engines.core.queueing import Planner
from games.engines.core.turn import Turn
from games.engines.steam_works.title import TITLE

SEATS = 4
OPTIONS = TITLE.check({}, SEATS)
ENGINE = TITLE.engine(TITLE.content(OPTIONS))
FATES = ("first choice", "fallback", "begun", "lapsed")


def play(seed, depths, counts):
    """`depths` gives the turns that each seat keeps queued."""
    state, rng = ENGINE.setup(OPTIONS, SEATS, seed), Random(seed)
    planners = [Planner(TITLE, ENGINE, seat, aided=True) for seat in range(SEATS)]
    queues = [[] for _ in range(SEATS)]
    while (result := ENGINE.result(state)) is None:
        [seat] = ENGINE.pending(state)
        turn, queue = Turn.open(TITLE, ENGINE, state, seat), queues[seat]
        fire(planners[seat], queue, turn, rng, counts)
        waited = not turn.submitted
        turn.play_out(TITLE.bot("steady"), rng)
        ENGINE.resolve(state, {seat: turn.turn_state})
        counts.update(turns=1, waits=waited)
        if waited and seat not in ENGINE.pending(state):
            began = process_time()
            fill(planners[seat], queue, ENGINE.observe(state, seat), depths[seat])
            counts["seconds"] += process_time() - began
    counts["lapsed"] += sum(map(len, queues))
    return result


def fire(planner, queue, turn, rng, counts):
    present = ENGINE.moment(turn.state).round
    while queue and queue[0][0] < present:
        queue.pop(0)
        counts["lapsed"] += 1
    if queue and queue[0][0] == present:
        options = queue.pop(0)[1]
        if (played := planner.choose(turn.state, options)[0]) is None:
            counts["lapsed"] += 1
            return
        turn.apply_lines(lines.read("\n".join(options[played]), ENGINE.parse).moves, rng)
        counts[FATES[bool(played)] if turn.submitted else "begun"] += 1


def fill(planner, queue, seen, depth):
    turns = [options for _, options in queue]
    while len(turns) < depth and (offer := planner.offer(seen, turns)):
        turns.append([option.lines for option in offer])
        queue[:] = zip(planner.rounds(seen, len(turns)), turns, strict=True)


def waits(games, seeds):
    print(f"{games} games a row. Queued; turns and waits a game; what became of queued turns.")
    for depth in range(4):
        counts = Counter()
        for number in range(games):
            play(f"{seeds}/{number}", [depth] * SEATS, counts)
        queued = sum(counts[fate] for fate in FATES)
        fates = ", ".join(f"{fate} {counts[fate] / queued:.0%}" for fate in FATES if queued)
        offer = f"; an offer takes {1000 * counts['seconds'] / queued:.0f} ms" if queued else ""
        row = f"{counts['turns'] / games:6.1f} {counts['waits'] / games:6.1f} "
        print(depth, row, fates + offer)


def cost(games, seeds):
    """Each deal is played twice, with the seats that queue swapped, so its luck cancels out."""
    counts, points = Counter(), ([], [])
    for number in range(games // 2):
        scores = ([], [])
        for swap in range(2):
            depths = [(seat + swap) % 2 for seat in range(SEATS)]
            for standing in play(f"{seeds}/{number}", depths, counts).standings:
                scores[depths[standing.seat]].append(standing.score)
        for depth in range(2):
            points[depth].append(mean(scores[depth]))
    gaps = [live - queued for live, queued in zip(*points, strict=True)]
    print(
        f"Two seats queue a turn and two do not: {mean(points[1]):.1f} points to "
        f"{mean(points[0]):.1f}. It costs {mean(gaps):.2f}, with a standard error of "
        f"{stdev(gaps) / len(gaps) ** 0.5:.2f}. "
        f"{counts['waits'] / counts['turns']:.1%} of turns wait."
    )


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("games", type=int, nargs="?", default=50)
    parser.add_argument("--seeds", default="queues", help="any word; each gives other games")
    parser.add_argument("--only", choices=["waits", "cost"])
    asked = parser.parse_args()
    for part in (waits, cost):
        if asked.only in (None, part.__name__):
            part(asked.games, asked.seeds)
