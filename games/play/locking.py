"""One writer at a time for each game, and what happens to a game whose code fails."""

import logging
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.db import InterfaceError, OperationalError, transaction

from games.models import Game

logger = logging.getLogger(__name__)


@contextmanager
def locked(game_id: int) -> Iterator[Game]:
    """Open a transaction, lock the game and read it again. SQLite locks the whole database."""
    with transaction.atomic():
        # `no_key` lets others insert rows that point at the game without waiting.
        yield Game.objects.select_for_update(no_key=True).get(pk=game_id)


@contextmanager
def set_aside_on_failure(game_id: int) -> Iterator[None]:
    """Keep a game that raises from being tried every few seconds, and from holding up others."""
    try:
        yield
    except (OperationalError, InterfaceError):
        raise  # The database failed, not the game, so let the next sweep try again.
    except Exception as error:
        logger.exception("Game %s is set aside", game_id)
        Game.objects.filter(pk=game_id).update(fault=describe_fault(error))


def describe_fault(error: Exception) -> str:
    """Staff see this, so it gives the line and not the message, which could name a card."""
    frame = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__} in {Path(frame.filename).name}, line {frame.lineno}"


def clear_fault(game_id: int) -> None:
    Game.objects.filter(pk=game_id).update(fault="")
