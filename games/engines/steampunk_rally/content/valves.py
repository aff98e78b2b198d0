"""The four edges of a card. A card's shape is a bit mask of the edges that have a valve."""

Cell = tuple[int, int]
Grid = dict[Cell, int]

TOP, RIGHT, BOTTOM, LEFT = 1, 2, 4, 8
ACROSS, UPRIGHT = LEFT | RIGHT, TOP | BOTTOM
SIDES = {"top": TOP, "right": RIGHT, "bottom": BOTTOM, "left": LEFT}
SHAPES = range(16)
# Each side, the neighbour's side that faces it, and the x and y offsets to that neighbour.
_WAYS = ((RIGHT, LEFT, 1, 0), (LEFT, RIGHT, -1, 0), (BOTTOM, TOP, 0, 1), (TOP, BOTTOM, 0, -1))
FACING = {side: facing for side, facing, _, _ in _WAYS}
WAYS_OF = [[way for way in _WAYS if shape & way[0]] for shape in SHAPES]
