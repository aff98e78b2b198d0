"""The seat that is taking its turn, and the goods that pass through its hands."""

from bisect import insort

from games.engines.core.errors import Ambiguous, Illegal
from games.engines.core.events import Event
from games.engines.core.phrases import count, listed
from games.engines.steam_works.content.box import POWERS
from games.engines.steam_works.content.layout import Outlet
from games.engines.steam_works.content.reader import Content
from games.engines.steam_works.rules.state import Device, Player, State, TurnState


class Actor:
    """The seat whose turn it is. Its steps change only the turn state."""

    __slots__ = ("content", "me", "number", "state", "turn_state", "works")

    def __init__(self, content: Content, state: State, turn_state: TurnState) -> None:
        self.content, self.state, self.turn_state = content, state, turn_state
        self.works, self.number = turn_state.works, turn_state.seat
        self.me = turn_state.works.players[turn_state.seat]

    def copy(self) -> "Actor":
        """For trying steps, which leave this one as it is."""
        return Actor(self.content, self.state, self.turn_state.copy())

    def note(self, kind: str, *facts: str | int) -> None:
        self.turn_state.events.append(Event(kind, self.number, facts))

    def stack(self, age: int) -> list[str]:
        """An age's stack from the top, after this turn's draws and discards."""
        stack, tiles = self.state.stacks[age - 1], self.content.tiles
        if self.turn_state.drawn or self.turn_state.under:
            stack = stack + [tile for tile in self.turn_state.under if tiles[tile].age == age]
            for tile in self.turn_state.drawn:
                if tiles[tile].age == age:
                    stack.remove(tile)
        return stack

    def device(self, number: int) -> Device:
        if not 1 <= number <= len(self.works.devices):
            built = len(self.works.devices)
            there = f"The last is number {built}." if built else "None is built yet."
            raise Illegal(f"There is no device {number}. {there}")
        return self.works.devices[number - 1]

    def newest_device(self, tile: str = "") -> int | None:
        """The number of the last device that the seat built, of those that hold the tile."""
        for number, (owner, parts) in reversed(list(enumerate(self.works.devices, 1))):
            if owner == self.number and (not tile or any(part.tile == tile for part in parts)):
                return number
        return None

    def outlet(self, space: str) -> tuple[int, Outlet]:
        """A device's number and source, from "3a", or from "3" if it has only the one."""
        number, letter = split_space(space)
        outlets = self.content.workshop.outlets(self.device(number).parts)
        fits = [outlet for outlet in outlets if letter in ("", outlet.letter)]
        if len(fits) == 1:
            return number, fits[0]
        spaces = listed((f"{number}{outlet.letter}" for outlet in outlets), "or")
        if fits:
            raise Ambiguous(f"Device {number} has {len(fits)} sources. Say which: {spaces}.")
        raise Illegal(f"Device {number} has no source {space}. Choose {spaces}.")

    def must_hold(self, tiles: tuple[str, ...]) -> None:
        for tile in tiles:
            if (held := holding(self.me, tile)) < tiles.count(tile):
                name = self.content.name(tile)
                have = f"only {count(held, name)}" if held else f"no {name}"
                raise Illegal(f"You have {have} in your supply.")

    def must_afford(self, money: int) -> None:
        if self.me.money < money:
            raise Illegal(f"That costs £{money}, and you have £{self.me.money}.")


def split_space(space: str) -> tuple[int, str]:
    letter = space.lstrip("0123456789")
    return int(space.removesuffix(letter)), letter


def holding(player: Player, goods: str) -> int:
    """How much a player has of "money", a basic source or another tile."""
    if goods in POWERS:
        return player.sources[goods]
    return player.money if goods == "money" else player.tiles.count(goods)


def give(player: Player, goods: str, number: int = 1) -> None:
    if goods in POWERS:
        player.sources[goods] += number
    elif goods == "money":
        player.money += number
    else:
        for _ in range(number):
            insort(player.tiles, goods)


def spend(player: Player, goods: str, number: int = 1) -> None:
    if goods in POWERS or goods == "money":
        give(player, goods, -number)
    else:
        for _ in range(number):
            player.tiles.remove(goods)
