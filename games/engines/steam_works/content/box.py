"""What is in the box: tiles, personas and the board, as the content files describe them."""

from collections.abc import Sequence
from typing import Literal

import msgspec

# A power has the name of its basic source. Slashed effects list their forms in this order.
POWERS = ("clockwork", "steam", "electrical")
SIZE_BY_POWER = dict(zip(POWERS, (2, 3, 4), strict=True))
AGE_BY_POWER = dict(zip(POWERS, (1, 2, 3), strict=True))
AGES = (1, 2, 3)


class Row(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Rate(Row, frozen=True):
    """One side of an either-or. It costs one of the first four, and gives the last two."""

    money: int = 0
    sources: int = 0  # basic or not
    named: tuple[str, ...] = ()  # exactly these sources
    tiles: int = 0  # any but basic sources
    prestige: int = 0
    cash: int = 0


class Effect(Row, frozen=True):
    kind: Literal[
        "gain", "automaton", "take", "draw", "build", "add", "activate", "exchange", "advance"
    ]
    cost: int = 0
    discards: str = ""  # a basic source that it costs
    then: "Effect | None" = None  # on offer once this is done, until another component is used
    # gain
    money: int = 0
    prestige: int = 0
    sources: int = 0
    of: str = ""  # "any", "power" for the kind supplied, or a basic source
    # take, draw
    reach: Literal["", "rightmost", "age", "connector", "priced", "any"] = ""
    prices: tuple[int, ...] = ()  # by column, from the right
    peek: int = 0  # the price of seeing two, if that is allowed
    # build, add
    sizes: tuple[int, ...] = ()  # with none, the power decides
    activates: bool = False
    by_size: bool = False
    from_bank: bool = False
    # activate: the kind of source that also brings `money`, and `sources` of that kind
    favours: str = ""
    rates: tuple[Rate, ...] = ()

    @property
    def by_power(self) -> bool:
        """Whether the power that it is sent decides what it does."""
        sized = self.by_size or (self.kind == "build" and not self.sizes)
        return sized or self.of == "power" or self.reach in ("age", "connector")

    def source_kinds(self, powers: Sequence[str]) -> tuple[str, ...]:
        if self.of == "power":
            return tuple(powers)
        return POWERS if self.of == "any" else (self.of,)

    def device_sizes(self, powers: Sequence[str]) -> Sequence[int]:
        return self.sizes or [SIZE_BY_POWER[power] for power in powers]


class Bonus(Row, frozen=True):
    money: int = 0
    prestige: int = 0
    sources: int = 0  # of the kind that the visitor took


class Tile(Row, frozen=True):
    name: str
    age: int  # 0 for a basic source
    role: Literal["source", "component", "iterator", "converter"] = "component"
    copies: int = 0  # in its age's stack
    powers: tuple[str, ...] = ()
    sides: str = "nesw"
    points: int = 1
    effect: Effect | None = None
    owner: Bonus | None = None
    spaces: int = 1  # of a source
    supplies: int = 1  # how many times a source sends its power


Space = tuple[Effect, ...]


class Side(Row, frozen=True):
    """Spaces and wages that are left out are the board's."""

    money: int
    goods: tuple[str, ...]
    spaces: tuple[Space, ...] = ()
    wages: tuple[int, ...] = ()
    pays_in: str = "money"  # or a basic source
    butler: bool = False  # an automaton every round, for persona spaces only


class Persona(Row, frozen=True):
    name: str
    tiles: tuple[str, ...]
    a: Side
    b: Side


class Belt(Row, frozen=True):
    age: int
    length: int


class Board(Row, frozen=True):
    belts: tuple[Belt, ...]
    start_tiles: tuple[str, ...]
    clocks_a_player: tuple[int, int, int]
    wages: tuple[int, ...]
    round_cap: int
    spaces: tuple[Space, ...]


class Box(Row, frozen=True):
    board: Board
    tiles: dict[str, Tile]
    personas: dict[str, Persona]
