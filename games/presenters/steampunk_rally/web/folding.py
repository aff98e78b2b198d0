"""Cuts a tall machine into stacks that stand side by side, so that it fits a screen legibly.

Parts are attached upwards where they can be, so most machines are towers.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from games.presenters.steampunk_rally.machines import MachinePart

# The machine's box on a phone, and the gap between two stacks, in parts at full size.
BOX_COLUMNS, BOX_ROWS, GAP = 3.4, 3.0, 0.2
# A fold makes the machine harder to follow, so each must earn this much in scale.
WORTH_A_FOLD = 1.12
MOST_STACKS = 5


class Cell(NamedTuple):
    part: MachinePart | None
    ghosts: list[tuple[str, MachinePart]]  # the cards in hand that would go here, by letter


Stack = list[list[Cell]]


def stacks(parts: Sequence[MachinePart], ghosts: Mapping[str, MachinePart]) -> list[Stack]:
    cells = defaultdict[tuple[int, int], Cell](lambda: Cell(None, []))
    cells.update({(part.column, part.row): Cell(part, []) for part in parts})
    for letter, ghost in ghosts.items():
        cells[ghost.column, ghost.row].ghosts.append((letter, ghost))
    taken = list(cells)
    best = _cut(taken, 1)
    for number in range(2, MOST_STACKS + 1):
        if _scale(cut := _cut(taken, number)) >= _scale(best) * WORTH_A_FOLD:
            best = cut
    return [[[cells[x, y] for x in columns] for y in rows] for columns, rows in best]


def _cut(taken: Sequence[tuple[int, int]], number: int) -> list[tuple[range, range]]:
    """The columns and rows of each stack."""
    top, bottom = min(y for _, y in taken), max(y for _, y in taken) + 1
    height, found = -(-(bottom - top) // number), []
    for first in range(top, bottom, height):
        rows = range(first, min(first + height, bottom))
        columns = [x for x, y in taken if y in rows]
        found.append((range(min(columns), max(columns) + 1), rows))
    return found


def _scale(cut: Sequence[tuple[range, range]]) -> float:
    width = sum(len(columns) + GAP for columns, _ in cut) - GAP
    return min(1, BOX_COLUMNS / width, BOX_ROWS / len(cut[0][1]))
