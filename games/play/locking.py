"""One writer at a time for each game, and what happens to a game whose code fails."""

import logging
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.db import InterfaceError, OperationalError, transaction

from games import stored
from games.models import Game

logger = logging.getLogger(__name__)


@contextmanager
def locked(game_id: int) -> Iterator[Game]:
    """A transaction and the game, fresh. On SQLite the transaction itself is the lock."""
    with transaction.atomic():
        yield stored.locked_game(game_id)


@contextmanager
def set_aside_on_failure(game_id: int) -> Iterator[None]:
    """Keep a game that raises from being tried every few seconds, and from holding up others."""
    try:
        yield
    except (OperationalError, InterfaceError):
        raise  # The database's trouble, not the game's: the sweep will come again.
    except Exception as error:
        logger.exception("Game %s is set aside", game_id)
        Game.objects.filter(pk=game_id).update(fault=describe_fault(error))


def describe_fault(error: Exception) -> str:
    """Staff see this, so it gives the place and not the message, which could name a card."""
    frame = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__} in {Path(frame.filename).name}, line {frame.lineno}"


def clear_fault(game_id: int) -> None:
    Game.objects.filter(pk=game_id).update(fault="")
