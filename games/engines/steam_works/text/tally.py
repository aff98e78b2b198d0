"""What a run of events adds up to for each seat."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from games.engines.core.events import Event
from games.engines.steam_works.content.box import POWERS
from games.engines.steam_works.content.reader import Content


@dataclass
class Tally:
    persona: tuple[str, str] | None = None
    spaces: list[str] = field(default_factory=list)  # where its mechanics went
    passes: int = 0
    forced_passes: int = 0  # among those
    built: dict[int, list[str]] = field(default_factory=dict)  # components, by device
    added: list[tuple[str, int, int]] = field(default_factory=list)  # tile, device, its owner
    tiles: list[str] = field(default_factory=list)
    automaton: bool = False
    moved_marker: bool = False
    # Goods are "money", "prestige" and each basic source. What was spent is not counted.
    took: Counter[str] = field(default_factory=Counter)  # in its own turns
    earned: Counter[str] = field(default_factory=Counter)  # in its rivals' turns
    visits: Counter[int] = field(default_factory=Counter)  # by rivals, to each of its devices

    @property
    def prestige(self) -> int:
        return self.took["prestige"] + self.earned["prestige"]


def tally(content: Content, events: Iterable[Event]) -> defaultdict[int, Tally]:
    """Each seat's tally, in the order in which the seats first appear."""
    seats = defaultdict[int, Tally](Tally)
    for event in events:
        if event.seat is not None and event.kind != "round":
            _count_deed(content, event, seats[event.seat])
            _count_income(content, event, event.seat, seats)
    return seats


def _count_deed(content: Content, event: Event, mine: Tally) -> None:
    match event.kind, event.facts:
        case "persona", (str(persona), str(side)):
            mine.persona = persona, side
        case "home" | "sent", (str(space), *_):
            mine.spaces.append(space)
        case "passed", (_, int(wage), str(goods), int(forced)):
            mine.passes += 1
            mine.forced_passes += forced
            mine.took[goods] += wage
        case "gained", (_, int(money), int(prestige), int(sources), str(of)):
            mine.took.update({"money": money, "prestige": prestige, of: sources})
        case "exchanged", (_, int(cash), int(prestige), *_):
            mine.took.update(money=cash, prestige=prestige)
        case ("took" | "drew", (_, str(tile), *_)) | ("kept", (str(tile), *_)):
            mine.tiles.append(tile)
        case "built", (int(number), *tiles):
            mine.built[number] = [str(tile) for tile in tiles if tile not in POWERS]
            mine.took["prestige"] += sum(content.tiles[str(tile)].points for tile in tiles)
        case "added", (str(tile), int(number), int(owner)):
            mine.added.append((tile, number, owner))
        case "automaton", _:
            mine.automaton = True
        case "advanced", _:
            mine.moved_marker = True


def _count_income(content: Content, event: Event, seat: int, seats: dict[int, Tally]) -> None:
    """What goes to a device's owner."""
    match event.kind, event.facts:
        case "sent", (str(space), _, _, _, int(owner), *_) if owner != seat:
            seats[owner].visits[int("".join(filter(str.isdigit, space)))] += 1
        case "clock", _:
            seats[seat].earned["prestige"] += 1
        case "coin", _:
            seats[seat].earned["money"] += 1
        case "bonus", (_, int(money), int(prestige), int(sources), str(of)):
            seats[seat].earned.update({"money": money, "prestige": prestige, of: sources})
        case "added", (str(tile), _, int(owner)):
            goods = seats[owner].took if owner == seat else seats[owner].earned
            goods["prestige"] += content.tiles[tile].points
