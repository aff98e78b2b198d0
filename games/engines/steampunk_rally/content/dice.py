"""Dice, as players write them: "h5" is a heat die showing 5, and "h" one not yet rolled."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import lru_cache
from operator import itemgetter

from games.engines.core.phrases import count, listed

Die = str

FUSION = "f"
SLOT_COLOURS = {"h": "heat", "s": "steam", "e": "electricity"}
COLOURS = SLOT_COLOURS | {FUSION: "fusion"}
LETTERS = {name: letter for letter, name in COLOURS.items()}
SIDES = 6

colour_letter: Callable[[Die], str] = itemgetter(0)


@lru_cache(maxsize=256)
def pips(die: Die) -> int:
    return int(die[1:] or 0)


def lowest_face(die: Die) -> int:
    return 4 if die[0] == FUSION else 1


def top_face(die: Die) -> int:
    return lowest_face(die) + SIDES - 1


def showing(die: Die, value: int) -> Die:
    return f"{die[0]}{value}"


# What each colour shows for a roll of 1, 2 and so on.
FACES = {c: [showing(c, lowest_face(c) + face) for face in range(SIDES)] for c in COLOURS}


def of_colour(dice: Iterable[Die], colour: str) -> list[Die]:
    return [die for die in dice if die[0] == colour]


def serving_as(dice: Iterable[Die], colour: str) -> list[Die]:
    """The distinct dice that can pay a toll of the colour: the lowest first, and fusion last."""
    payers = {die for die in dice if die[0] in (colour, FUSION)}
    return sorted(payers, key=lambda die: (die[0] == FUSION, die))


def removable(placed: Iterable[Die]) -> list[Die]:
    """A fusion die stays in its slot for as long as the part lasts."""
    return [die for die in placed if die[0] != FUSION]


def dice_in_words(dice: Iterable[Die]) -> str:
    """Rolled dice as they are written, and the others counted: "h5 and 2 steam dice"."""
    dice = list(dice)
    unrolled = Counter(die for die in dice if not pips(die))
    counted = [count(n, f"{COLOURS[c]} die", f"{COLOURS[c]} dice") for c, n in unrolled.items()]
    rolled = " ".join(die for die in dice if pips(die))
    return listed([rolled, *counted] if rolled else counted)


def sale_in_words(lots: Iterable[str], cogs: int) -> str:
    return listed([*map(dice_in_words, lots), count(cogs, "cog")], "or")
