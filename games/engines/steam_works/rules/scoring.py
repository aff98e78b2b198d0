"""Prestige, and the places that it gives."""

from typing import NamedTuple

from games.engines.core.contract import Result, Standing
from games.engines.core.phrases import phrase
from games.engines.steam_works.content.descriptions import persona_name
from games.engines.steam_works.content.reader import Content
from games.engines.steam_works.rules.state import Works


class Score(NamedTuple):
    tiles: int
    clocks: int
    chips: int

    @property
    def total(self) -> int:
        return self.tiles + self.clocks + self.chips


def score(content: Content, works: Works, seat: int) -> Score:
    built = (part.tile for device in works.devices if device.owner == seat for part in device.parts)
    player = works.players[seat]
    return Score(sum(content.tiles[tile].points for tile in built), player.clocks, player.chips)


def leftovers(works: Works, seat: int) -> int:
    """The tiebreak."""
    player = works.players[seat]
    return player.money + sum(player.sources.values()) + len(player.tiles)


def result(content: Content, works: Works) -> Result | None:
    if not works.ended:
        return None
    scores = [score(content, works, seat) for seat in range(len(works.players))]
    marks = [(points.total, leftovers(works, seat)) for seat, points in enumerate(scores)]
    standings = []
    for seat, (player, points, mark) in enumerate(zip(works.players, scores, marks, strict=True)):
        kind = "prestige" if len(scores) > 2 else "prestige-without-clocks"
        summary = phrase(kind, total=points.total, **points._asdict())
        if sum(other.total == points.total for other in scores) > 1:
            summary = phrase("tied", prestige=summary, leftovers=mark[1])
        name = persona_name(content, player.persona, player.side)
        standings.append(Standing(seat, 1 + sum(m > mark for m in marks), mark[0], name, summary))
    standings.sort(key=lambda standing: standing.place)
    return Result(standings, works.round, by_the_rules=works.ended != "cap")
