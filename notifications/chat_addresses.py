"""Read a chat app's address as somebody pasted it, and keep it for them or for their group."""

import re
import unicodedata
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from accounts.models import Player
from notifications import channels, destinations, guard
from notifications.channels import telegram, webhook
from notifications.contract import AddressError
from notifications.destinations import DestinationError
from notifications.models import Destination

_SCHEME = re.compile(r"[a-z][a-z+]*://", re.IGNORECASE)


@dataclass(frozen=True)
class Address:
    """One that the guard allows."""

    channel: str
    url: str = field(repr=False)


def read(player: Player, typed: str) -> Address:
    """Raises `DestinationError`. It looks the host up, so call it outside a transaction."""
    try:
        address = _recognise(_tidy(typed))
        destinations.count_lookup(player)
        guard.check(address.url)
    except (AddressError, guard.Refused) as refusal:
        raise DestinationError(str(refusal)) from None
    return address


def add_own(player: Player, typed: str) -> Destination:
    """For the player's own notifications. Raises `DestinationError`."""
    address = read(player, typed)
    return destinations.add(player, address.channel, address.url)


def _tidy(typed: str) -> str:
    """Without the spaces, line breaks, quotes and invisible marks that copying brings along."""
    text = "".join(c for c in typed[: 2 * guard.LONGEST_URL] if unicodedata.category(c) != "Cf")
    text = telegram.as_url(text.strip().strip("<>\"'`“”‘’").strip())
    if not (text := "".join(text.split())):
        raise AddressError("Paste the address that your chat app gave you.")
    if not _SCHEME.match(text) and re.match(r"[\w-]+(\.[\w-]+)+(:\d+)?/", text):
        return f"https://{text}"
    return text


def _recognise(text: str) -> Address:
    try:
        url = urlsplit(text)
    except ValueError:
        raise guard.Refused(guard.Cause.MALFORMED) from None
    for channel in channels.by_name().values():
        if channel.read_address and (address := channel.read_address(url)):
            return Address(channel.name, address)
    return Address(webhook.CHANNEL.name, text)
