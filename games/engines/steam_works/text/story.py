"""Events in words. Old games are told from here too, so no kind may be dropped."""

from collections import Counter
from collections.abc import Sequence

from games.engines.core.events import Event, Told
from games.engines.core.lines import Command
from games.engines.core.phrases import listed
from games.engines.steam_works.content.box import POWERS
from games.engines.steam_works.content.descriptions import (
    age_name,
    amount,
    gains,
    persona_in_words,
    tile_list,
)
from games.engines.steam_works.content.reader import Content
from games.engines.steam_works.rules.actor import split_space
from games.engines.steam_works.rules.steps import Draw

_DETAILS = frozenset({"home", "paid", "idle", "spent", "peeked", "clock", "coin", "bonus"})
_ENDINGS = {
    "clocks": "Age III has ended",
    "stack": "the Age III stack ran short",
    "cap": "it reached the limit on rounds",
}


def tell(content: Content, event: Event, names: Sequence[str], viewer: int | None) -> Told:
    return _Teller(content, names, viewer).tell(event)


def foretell(
    content: Content,
    events: Sequence[Event],
    orders: Sequence[object],
    names: Sequence[str],
    seat: int,
) -> str:
    """What a turn that is yet to be played would do, as in "Use Bea's Monetiser and take £3"."""
    teller = _Teller(content, names, seat)
    deeds = [deed for event in events if event.seat == seat and (deed := teller.to_do(event))]
    # What a draw or a bot would bring is unknown, so neither has an event.
    if draw := next((order for order in orders if isinstance(order, Draw)), None):
        deeds.append("pay to choose among a stack's top tiles" if draw.peek else "draw a tile")
    if Command.AUTO in orders:
        deeds.append("let a bot finish the turn" if deeds else "let a bot play the turn")
    said = listed(deeds)
    for event in events:
        match event.kind, event.facts:
            case "home", (_, _, int(wage), str(goods)) if wage and said:
                said += f" (wage {amount(wage, goods)})"
    return said[:1].upper() + said[1:]


class _Teller:
    def __init__(self, content: Content, names: Sequence[str], viewer: int | None) -> None:
        self.content, self.names, self.viewer = content, names, viewer

    def tell(self, event: Event) -> Told:
        if event.seat is None:
            return Told(_of_the_table(event))
        who = "You" if event.seat == self.viewer else self.names[event.seat]
        if event.kind == "round":
            goes = "go" if event.seat == self.viewer else "goes"
            return Told(f"Round {event.facts[0]} begins, and {self._who(event.seat)} {goes} first.")
        deed = self._of_a_mechanic(event) or self._of_goods(event) or self._of_devices(event)
        if deed is None:
            raise ValueError(f"No words for {event}")
        return Told(f"{who} {deed}.", event.kind in _DETAILS)

    def to_do(self, event: Event) -> str:
        """Empty for a detail. No device is numbered, as a rival who builds first may take that."""
        match event.kind, event.facts:
            case "sent", (_, _, int(wage), str(goods), int(owner), *tiles):
                device = self._tiles(tiles) or "device"
                return f"use {self._whose(owner, event)} {device}{_for(wage, goods)}"
            case "passed", (_, int(wage), str(goods), _):
                return f"pass and collect {amount(wage, goods)}" if wage else "pass"
            case "automaton", _:
                return "take the automaton"
            case "advanced", (int(money), *_):
                return f"move the start marker{_for(money)}"
            case "gained", (_, int(money), int(prestige), int(sources), str(of)):
                return f"take {gains(money, prestige, sources, of)}"
            case "took", (_, str(tile), int(price)):
                return f"take the {self.content.name(tile)} from a belt{_for(price)}"
            case "exchanged", (_, int(cash), int(prestige), int(money), *tiles):
                return f"give {self._goods(tiles) or f'£{money}'} for {gains(cash, prestige)}"
            case "built", (_, *tiles):
                return f"build a device from {self._goods(tiles)}"
            case "added", (str(tile), _, int(owner)):
                return f"add {self._goods([tile])} to {self._whose(owner, event)} device"
            case "activated", (_, *tiles):
                return f"activate {self._goods(tiles) or 'a device'}"
        return ""

    def _of_a_mechanic(self, event: Event) -> str | None:
        match event.kind, event.facts:
            case "persona", (str(persona), str(side)):
                return f"chose {persona_in_words(self.content, persona, side)}"
            case "home", (_, int(automaton), int(wage), str(goods)):
                whose = "your" if event.seat == self.viewer else "their"
                return f"sent {_worker(automaton)} to {whose} persona{_for(wage, goods)}"
            case "sent", (str(space), int(automaton), int(wage), str(goods), int(owner), *tiles):
                where = f"{self._whose(owner, event)} {place_of(space)}{self._listing(tiles)}"
                return f"sent {_worker(automaton)} to {where}{_for(wage, goods)}"
            case "passed", (int(automaton), int(wage), str(goods), int(forced)):
                verb = "could only pass" if forced else "passed"
                earned = f", and collected {amount(wage, goods)}" if wage else ""
                return verb + " with the automaton" * automaton + earned
            case "clock" | "coin", _:
                return f"earned {'a clock' if event.kind == 'clock' else '£1'} for the visit"
            case "automaton", _:
                return "took the automaton for this round"
            case "advanced", (int(money), int(holder), int(starter)):
                moved = f"moved the start marker to {self._who(holder)}{_for(money)}"
                return f"{moved}, so {self._who(starter)} will start the next round"
            case "idle" | "spent", (str(tile),):
                again = " again" if event.kind == "spent" else ""
                return f"could not use the {self.content.name(tile)}{again}"
            case "undid", lines:
                return "took back " + listed(f"'{line}'" for line in lines)
        return None

    def _of_goods(self, event: Event) -> str | None:
        name = self.content.name
        match event.kind, event.facts:
            case "gained", (_, int(money), int(prestige), int(sources), str(of)):
                return f"took {gains(money, prestige, sources, of)}"
            case "bonus", (str(tile), int(money), int(prestige), int(sources), str(of)):
                return f"took {gains(money, prestige, sources, of)} as the {name(tile)}'s owner"
            case "paid", (int(money), str(source)):
                return f"discarded {amount(1, source)}" if source else f"paid £{money}"
            case "took", (_, str(tile), int(price)):
                return f"took the {name(tile)} from a belt{_for(price)}"
            case "drew", (_, str(tile)):
                return f"drew the {name(tile)}"
            case "peeked", (int(price), *tiles):
                return f"paid £{price} and turned up {self._goods(tiles)}"
            case "kept", (str(tile), *others):
                under = f", and put the {self._tiles(others)} under the stack" if others else ""
                return f"kept the {name(tile)}{under}"
            case "exchanged", (_, int(cash), int(prestige), int(money), *tiles):
                return f"gave {self._goods(tiles) or f'£{money}'} for {gains(cash, prestige)}"
        return None

    def _of_devices(self, event: Event) -> str | None:
        match event.kind, event.facts:
            case "built", (int(number), *tiles):
                return f"built device {number} from {self._goods(tiles)}"
            case "added", (str(tile), int(number), int(owner)):
                device = f"{self._whose(owner, event)} device {number}"
                return f"added {self._goods([tile])} to {device}"
            case "activated", (str(space), *tiles):
                return f"activated {place_of(space)}{self._listing(tiles)}"
        return None

    def _who(self, seat: int) -> str:
        return "you" if seat == self.viewer else self.names[seat]

    def _whose(self, owner: int, event: Event) -> str:
        mine = "your" if owner == self.viewer else "their"
        if owner == event.seat:
            return f"{mine} own"
        return mine if owner == self.viewer else f"{self.names[owner]}'s"

    def _tiles(self, tiles: Sequence[str | int]) -> str:
        return tile_list(self.content, map(str, tiles))

    def _goods(self, tiles: Sequence[str | int]) -> str:
        """As `_tiles`, with the articles that a sentence needs."""
        return listed(
            "the " * (copies == 1 and tile not in POWERS) + self._tiles([tile] * copies)
            for tile, copies in Counter(tiles).items()
        )

    def _listing(self, tiles: Sequence[str | int]) -> str:
        return f" ({self._tiles(tiles)})" if tiles else ""


def _of_the_table(event: Event) -> str:
    match event.kind, event.facts:
        case "age", (int(age), cause):
            why = " early, as a stack ran short" if cause == "stack" else ""
            return f"{age_name(age)} begins{why}. Everyone gains a mechanic."
        case "over", (str(cause),):
            return f"The game is over: {_ENDINGS[cause]}."
    raise ValueError(f"No words for {event}")


def place_of(space: str) -> str:
    """In words, since a page shows no space's name."""
    return "a persona space" if space.startswith("p") else f"device {split_space(space)[0]}"


def _worker(automaton: int) -> str:
    return "the automaton" if automaton else "a mechanic"


def _for(number: int, goods: str = "money") -> str:
    return f" for {amount(number, goods)}" if number else ""
