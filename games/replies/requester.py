"""Who is making a reply's requests, and about which game."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any

from accounts import limits
from accounts.models import Player
from games.errors import RequestError
from games.models import Game
from games.queries import access


@dataclass
class Requester:
    """Who is asking, about which game, and what their requests have done so far."""

    player: Player
    about: Game | None
    token: str
    now: datetime
    # What the mail that they answered showed and asked, of this game.
    facts: Mapping[str, Any] = field(default_factory=dict)
    # What the answer must ask them to confirm.
    resigning: bool = False
    calling_off: bool = False
    request: str = ""  # the id of a request for agreement that the answer quotes
    shown: list[int] = field(default_factory=list)  # the seats that they asked to see
    changed: bool = False  # a request has changed something
    new_game: Game | None = None  # a game that they have just made, or joined as a rematch

    @property
    def game(self) -> Game:
        """Read afresh, since an earlier request may have started it."""
        if self.about:
            return Game.objects.get(pk=self.about.pk)
        latest = list(access.games_of(self.player)[:2])
        if not latest or (latest[1:] and latest[1].status != Game.Status.FINISHED):
            example = latest[0].name if latest else "NAME"
            raise RequestError(f"Say which game first, with a line such as 'game {example}'.")
        return latest[0]

    def is_repeat(self, line: str) -> bool:
        """Whether they have just sent this line in answer to the same mail."""
        return not limits.allow(f"{self.token}:{line.lower()}", limit=1, per=timedelta(hours=1))
