"""Fusion's event deck: the cards that have been drawn, and the direction of play."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from games.engines.steampunk_rally.content.box import Content
from games.engines.steampunk_rally.content.track import Track, place_in_words
from games.engines.steampunk_rally.rules.observation import Observation
from games.presenters.steampunk_rally.faces import CardFace, face


@dataclass(frozen=True)
class DrawnCard:
    where: str
    face: CardFace
    passed: bool = False


class EventDeck:
    def __init__(self, content: Content, seen: Observation, names: Sequence[str]) -> None:
        self.id, self.left = content.event_deck(seen.route), seen.events_left
        self.name, self.clockwise = f"{self.id.capitalize()}s", seen.direction > 0
        if self.id == "artifact":
            self.rule = (
                "The first racer to end a round in a zone draws its artifact, which then stays."
            )
            self.cards = _zones(content, seen)
        else:
            self.rule = "Each round, one new card is drawn for all who end it on a tripod."
            last = seen.drawn[-1:]
            self.cards = [DrawnCard("Last drawn", face(content.cards[card])) for _, card in last]
        # The names in play order, which is how hands pass.
        first, seats = seen.token if self.clockwise else seen.token - 1, len(names)
        order = [names[(first + seen.direction * i) % seats] for i in range(seats)]
        self.order = [] if seen.solo else order

    @property
    def ahead(self) -> list[DrawnCard]:
        """For a mail: the drawn artifacts that the viewer may yet meet."""
        return [e for e in self.cards if self.id == "artifact" and not e.passed]


def _zones(content: Content, seen: Observation) -> list[DrawnCard]:
    track, drawn = content.track(seen.route), dict(seen.drawn)
    here = 0 if seen.seat is None else seen.racers[seen.seat].space
    marked = [n for n, space in enumerate(track.spaces) if space.challenge == "artifact"]
    zones = [(zone, list(spaces)) for zone, spaces in groupby(marked, key=track.zone)]
    return [
        DrawnCard(_where(track, spaces), face(content.cards[drawn[zone]]), here > spaces[-1])
        for zone, spaces in zones
        if zone in drawn
    ]


def _where(track: Track, spaces: Sequence[int]) -> str:
    first, last = track[spaces[0]], track[spaces[-1]]
    span = f"{first.to_go}–" * (first.to_go != last.to_go and last.to_go > 0)
    branch = f", {first.branch} branch" if first.branch else ""
    return f"Zone at {span}{place_in_words(last.to_go)}{branch}"
