"""The worst CPU time of each question about valves, at 25 parts.

python -m tests.benchmarks.layout_time [SETS]
"""

import sys
from random import Random
from time import process_time

from games.engines.steampunk_rally.content.cards import PART_DECKS
from games.engines.steampunk_rally.rules import layout
from games.engines.steampunk_rally.rules.content_reader import built_in_content

PARTS = 25
CONTENT = built_in_content("atomic")
BUILT_IN = [CONTENT.cards[card].valves for deck in PART_DECKS for card in CONTENT.deck(deck)]
# A shape to a hex digit. Found by changing a card at a time and keeping whatever made more work.
HARDEST = {
    "Built-in cards": ["f111355566666abcccccceeff", "f45316413634613b5ae633a47"],
    "Any valves": [
        "f14666888889aaaabccefffff",
        "f1123358888999cccdeeeefff",
        "f8632ab23aca62461412321a7",
    ],
}
QUESTIONS = {
    "attach": layout.can_join,
    "tidy": layout.tidiest,
    "strand": lambda shapes: layout.largest_joining(shapes, range(1, PARTS)),
}


def built_in(rng):
    most = rng.choice([2, 3, 4])
    return [15, *rng.sample([s for s in BUILT_IN if s.bit_count() <= most], PARTS - 1)]


def any_valves(rng):
    return [
        rng.randint(1, 15),
        *rng.choices(rng.sample(range(1, 16), rng.randint(2, 8)), k=PARTS - 1),
    ]


def seconds(question, shapes):
    for cached in (layout._verdict, layout._first_grid, layout._tidiest_grid):
        cached.cache_clear()
    began = process_time()
    question(shapes)
    return process_time() - began


def main(sets="300"):
    rng = Random(0)
    print(f"{'Worst, in ms':26}" + "".join(f"{name:>8}" for name in QUESTIONS))
    for name, deal in zip(HARDEST, (built_in, any_valves), strict=True):
        dealt = [deal(rng) for _ in range(int(sets))]
        hardest = [[int(digit, 16) for digit in shapes] for shapes in HARDEST[name]]
        for kind, cases in (("dealt", dealt), ("hardest", hardest)):
            worst = (max(seconds(ask, shapes) for shapes in cases) for ask in QUESTIONS.values())
            print(f"{name + ', ' + kind:26}" + "".join(f"{1000 * time:8.0f}" for time in worst))


if __name__ == "__main__":
    main(*sys.argv[1:])
