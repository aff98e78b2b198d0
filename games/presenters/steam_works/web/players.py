"""Each player's persona, goods and devices, with what is new since the viewer last looked."""

from games.engines.steam_works.content import descriptions
from games.engines.steam_works.content.box import POWERS
from games.engines.steam_works.rules import mechanics, scoring
from games.presenters.steam_works.position import Position
from games.presenters.steam_works.web import drawing
from games.presenters.steam_works.web.drawing import DrawnWorker, Workers


class OwnedDevice:
    def __init__(self, position: Position, number: int, workers: Workers) -> None:
        parts = position.seen.works.devices[number - 1].parts
        before = (position.earlier or position.seen).works.devices
        known = len(before[number - 1].parts) if number <= len(before) else 0
        self.number = number
        self.news = "" if known == len(parts) else "grown" if known else "new"
        self.points = sum(position.content.tiles[part.tile].points for part in parts)
        self.drawn = drawing.draw_device(position.content, parts, number, workers, known)


class PlayerArea:
    def __init__(self, position: Position, seat: int) -> None:
        content, works, earlier = position.content, position.seen.works, position.earlier
        player, workers = works.players[seat], _workers(position, seat)
        self.seat, self.name = seat, position.names[seat]
        self.initial = self.name[:1].upper()
        self.is_me = seat == position.seen.seat
        self.to_move = seat == works.turn and not works.ended
        self.has_marker = seat == works.marker
        self.persona, self.wage = None, ""
        if player.persona:
            self.persona = drawing.DrawnPersona(content, player.persona, player.side, workers)
            if (due := mechanics.wage(content, works, seat)) is not None:
                self.wage = descriptions.amount(due, content.side(player).pays_in)
        self.money = player.money
        self.sources = [(power, player.sources[power]) for power in POWERS]
        self.tiles = drawing.draw_tiles(content, player.tiles)
        self.mechanics = [n >= player.sent for n in range(works.mechanics)]  # True while at home
        self.automaton = player.automaton == "ready"
        self.score = scoring.score(content, works, seat)
        before = scoring.score(content, earlier.works, seat) if earlier else self.score
        self.gained = self.score.total - before.total
        self.devices = [
            OwnedDevice(position, number, workers)
            for number, device in enumerate(works.devices, 1)
            if device.owner == seat
        ]


def _workers(position: Position, seat: int) -> Workers:
    """Those on any device and on this seat's persona."""
    workers: dict[str, list[DrawnWorker]] = {}
    for sender, space, automaton in position.seen.works.placed:
        if sender == seat or not space.startswith("p"):
            worker = DrawnWorker(sender, position.names[sender], automaton)
            workers.setdefault(space, []).append(worker)
    return workers
