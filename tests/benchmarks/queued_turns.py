"""How often a four-seat game of Steam Works waits for a person.

python -m tests.benchmarks.queued_turns [GAMES]

The steady bot stands for each person. After a turn that waited for them, they take the receipt's
offer, and that of its receipt, until their queue holds so many turns. Rivals have not moved yet.
"""

import sys
from collections import Counter
from random import Random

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
            fill(planners[seat], queue, ENGINE.observe(state, seat), depths[seat])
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


def main(games):
    print(f"{games} games a row. Queued; turns and waits a game; what became of queued turns.")
    for depth in range(4):
        counts = Counter()
        for number in range(games):
            play(f"queues/{number}", [depth] * SEATS, counts)
        queued = sum(counts[fate] for fate in FATES)
        fates = ", ".join(f"{fate} {counts[fate] / queued:.0%}" for fate in FATES if queued)
        print(depth, f"{counts['turns'] / games:6.1f} {counts['waits'] / games:6.1f} ", fates)
    points = Counter()
    for number in range(games):
        depths = [(seat + number) % 2 for seat in range(SEATS)]
        for standing in play(f"queues/{number}", depths, Counter()).standings:
            points[depths[standing.seat]] += standing.score / (games * SEATS / 2)
    print(f"Two seats queue a turn and two do not: {points[1]:.1f} points to {points[0]:.1f}.")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 50)
