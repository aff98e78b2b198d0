"""The requests that are on their way, each on a thread of its own.

Room is shared out so that destinations which hang can use up only their own share.
"""

import logging
import threading
import time
import traceback
from collections import Counter
from dataclasses import dataclass, field
from queue import Empty, SimpleQueue

from django.db.models import Q

from notifications.contract import Send
from notifications.failures import Failure, TryLater
from notifications.models import Delivery, Destination

logger = logging.getLogger(__name__)

# Requests at once. A destination has one at a time, which keeps its messages in order.
PER_CHANNEL = 32
PER_HOST = 8
PER_OWNER = 4
# Of a channel's, those to destinations that failed last time.
PER_CHANNEL_FAILING = 4
# A channel keeps to a shorter limit of its own. This one is for a channel that does not.
ABANDON_SECONDS = 30.0

# One share of the room: the deliveries that match a filter, and how many of them may fly.
Share = tuple[tuple[tuple[str, object], ...], int]
SHARED_BY = [f"destination__{name}" for name in ("pk", "channel", "host", "owner", "failures")]


@dataclass(eq=False)
class Flight:
    delivery: Delivery
    destination: Destination
    started: float = field(default_factory=time.perf_counter)
    failure: Failure | None = None


class Flights:
    def __init__(self) -> None:
        self._flying: dict[Flight, list[Share]] = {}
        self._used: Counter[Share] = Counter()
        self._landed: SimpleQueue[tuple[Flight, Failure | None]] = SimpleQueue()

    def __len__(self) -> int:
        return len(self._flying)

    def has_room(self, shares: list[Share]) -> bool:
        return all(self._used[share] < share[1] for share in shares)

    def without_room(self) -> Q:
        """The deliveries that must wait for one of these to land."""
        full = (Q(*match) for (match, most), used in self._used.items() if used >= most)
        return Q(*full, _connector=Q.OR)

    def start(self, flight: Flight, shares: list[Share], send: Send) -> None:
        threading.Thread(target=self._fly, args=(flight, send), name="notify", daemon=True).start()
        self._flying[flight] = shares
        self._used.update(shares)

    def landed(self, *, wait: float) -> list[Flight]:
        """Those that have ended. If none has, it waits up to so many seconds for one."""
        late = time.perf_counter() - ABANDON_SECONDS
        ended: dict[Flight, Failure | None] = {
            flight: TryLater("timeout") for flight in self._flying if flight.started < late
        }
        try:
            while True:
                flight, failure = self._landed.get(timeout=0 if ended else wait)
                if flight in self._flying:
                    ended[flight] = failure
        except Empty:
            pass
        for flight, failure in ended.items():
            flight.failure = failure
            self._used -= Counter(self._flying.pop(flight))
        return list(ended)

    def _fly(self, flight: Flight, send: Send) -> None:
        try:
            send()
        except Exception as error:
            self._landed.put((flight, as_failure(error, flight.delivery)))
        else:
            self._landed.put((flight, None))


def as_failure(error: Exception, delivery: Delivery) -> Failure:
    if isinstance(error, Failure):
        return error
    # Without the error's own text, which may quote a secret address.
    frames = "".join(traceback.format_tb(error.__traceback__))
    logger.error("Could not send %s: %s\n%s", delivery, type(error).__name__, frames)
    return TryLater("fault")


def shares_of(destination: int, channel: str, host: str, owner: int, failures: int) -> list[Share]:
    """The shares that a request to this destination uses, from its `SHARED_BY` fields."""
    in_channel = ("destination__channel", channel)
    shares: list[Share] = [
        ((("destination", destination),), 1),
        ((in_channel,), PER_CHANNEL),
        ((in_channel, ("destination__owner", owner)), PER_OWNER),
    ]
    # Those that fail do not count against their host, where other people's may be working.
    if failures:
        return [*shares, ((in_channel, ("destination__failures__gt", 0)), PER_CHANNEL_FAILING)]
    at_host = (in_channel, ("destination__host", host), ("destination__failures", 0))
    return [*shares, (at_host, PER_HOST)]
