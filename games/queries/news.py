"""What has happened since the viewer's last turn, for the table. Each part is worded on demand."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from games import stored
from games.engines import registry
from games.engines.core import snapshots
from games.engines.core.events import Event, seen_by
from games.models import Game, Phase, Seat
from games.queries import history

GLANCE_LINES = 3


@dataclass(frozen=True)
class News:
    _game: Game
    _viewer: Seat | None
    _names: list[str]
    _phases: list[Phase]  # resolved, oldest first

    @property
    def unread(self) -> bool:
        """A solo player made all the news, so theirs is unread only after an absence."""
        viewer, game = self._viewer, self._game
        if viewer is None or not self._phases or game.status != Game.Status.RUNNING:
            return False
        return game.phase_number > viewer.news_read_to and bool(viewer.away_since or not game.solo)

    @property
    def away_since(self) -> datetime | None:
        """Set while the news of an absence is to be put before the viewer."""
        return self._viewer.away_since if self._viewer and self.unread else None

    @cached_property
    def glance(self) -> list[str]:
        engine = stored.engine(self._game)
        return engine.recap_briefly(self._events, self._names, self._me)[:GLANCE_LINES]

    @cached_property
    def recap(self) -> list[str]:
        return stored.engine(self._game).recap(self._events, self._names, self._me)

    @cached_property
    def chapters(self) -> list[history.Chapter]:
        return history.chapters(self._game, self._viewer, self._names, self._phases)

    @cached_property
    def log(self) -> list[history.Chapter]:
        """The latest phases, whoever has seen them, the newest first. It takes a query."""
        game = self._game
        oldest = game.phase_number - history.phases_shown(registry.find(game.title))
        latest = game.phases.filter(number__gte=oldest).order_by("number")
        return history.chapters(game, self._viewer, self._names, latest)[::-1]

    @property
    def _me(self) -> int | None:
        return self._viewer.number if self._viewer else None

    @cached_property
    def _events(self) -> list[list[Event]]:
        stored_events = (bytes(phase.events or b"") for phase in self._phases)
        return [seen_by(snapshots.load_events(events), self._me) for events in stored_events]
