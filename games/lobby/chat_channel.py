"""Connect a table to its group's chat. `notices.table_channel` is what the chat then hears."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from accounts.models import Player
from games.errors import RateLimited, RequestError
from games.models import Game
from games.notices import table_channel
from games.play.locking import locked
from notifications import chat_addresses, destinations, groups
from notifications.chat_addresses import Address


@dataclass(frozen=True)
class Setup:
    """A table's channel, and what one viewer may do about it."""

    channel: groups.GroupChannel | None
    may_connect: bool
    may_disconnect: bool


def setup(game_id: int, viewer: Player) -> Setup:
    is_connected = table_channel.is_connected(game_id)
    channel = groups.find(table_channel.group(game_id)) if is_connected else None
    hosting = Game.objects.filter(pk=game_id, host=viewer).exists()
    # A rematch may have a new host, and whoever gave the address can still take it back.
    return Setup(
        channel, hosting, channel is not None and (hosting or channel.owner_id == viewer.pk)
    )


@contextmanager
def as_request_errors() -> Iterator[None]:
    try:
        yield
    except destinations.TooMany as error:
        raise RateLimited(str(error), error.seconds) from None
    except destinations.DestinationError as error:
        raise RequestError(str(error)) from None


def read(player: Player, typed: str) -> Address:
    """It looks the host up, so call it outside a transaction."""
    with as_request_errors():
        return chat_addresses.read(player, typed)


def connect(game: Game, host: Player, address: Address) -> None:
    with locked(game.pk) as game, as_request_errors():
        if game.host_id != host.pk:
            raise RequestError("Only the host can connect a chat. Ask them to.")
        group = table_channel.group(game.pk)
        groups.connect(group, host, address, greeting=table_channel.GREETING, game=game.pk)


def disconnect(game: Game, player: Player) -> None:
    with locked(game.pk):
        if not setup(game.pk, player).may_disconnect:
            raise RequestError("There is no chat here that you can disconnect.")
        groups.disconnect(table_channel.group(game.pk))


def carry_over(game: Game, rematch: Game) -> None:
    groups.copy(table_channel.group(game.pk), table_channel.group(rematch.pk))
