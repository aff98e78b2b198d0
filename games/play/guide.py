"""Keep what a player has read of a title's guide, and what they have asked of it."""

from collections.abc import Iterator
from contextlib import contextmanager

import msgspec
from django.db import transaction

from accounts import players
from accounts.models import Player
from games.models import Game, GuideProgress
from games.queries.guide import Progress

# Far more than any title has. Keys come from a form, so the list needs a limit.
_MOST_LESSONS, _LONGEST_KEY = 100, 30


def mark_read(player: Player, game: Game, key: str) -> None:
    with _changing(player, game) as progress:
        fits = key.replace("-", "").isalpha() and len(key) <= _LONGEST_KEY
        if fits and key not in progress.read and len(progress.read) < _MOST_LESSONS:
            progress.read.append(key)


def switch(player: Player, game: Game, *, on: bool) -> None:
    with _changing(player, game) as progress:
        progress.off = not on


def ask_for_suggestions(player: Player, game: Game, *, always: bool) -> None:
    with _changing(player, game) as progress:
        progress.game, progress.phase = game.name, 0 if always else game.phase_number


def stop_suggestions(player: Player, game: Game) -> None:
    with _changing(player, game) as progress:
        progress.game, progress.phase = "", 0


@contextmanager
def _changing(player: Player, game: Game) -> Iterator[Progress]:
    with transaction.atomic():
        players.lock(player)  # They may have the game open on two devices.
        row = player.guide_progress.filter(title=game.title).order_by("pk").first()
        row = row or GuideProgress(player=player, title=game.title)
        progress = msgspec.convert(row.progress, Progress)
        yield progress
        row.progress = msgspec.to_builtins(progress)
        row.save()
