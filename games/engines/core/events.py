"""Things that happened, kept as facts so that they can be told to each viewer later."""

from collections.abc import Iterable
from itertools import takewhile
from typing import NamedTuple

import msgspec

from games.engines.core.dice import Roll

# A line of a solo game's score sheet. Its facts are a name and its points.
SCORED = "scored"


class Event(msgspec.Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    kind: str
    seat: int | None = None
    facts: tuple[str | int, ...] = ()
    # Who may see it once its phase has resolved: that seat alone, or with None, everyone.
    audience: int | None = None
    rolls: tuple[Roll, ...] = ()


class Told(NamedTuple):
    """An event in words. A summary of a phase leaves out the details."""

    text: str
    detail: bool = False


def seen_by(events: Iterable[Event], viewer: int | None) -> list[Event]:
    return [event for event in events if event.audience is None or event.audience == viewer]


def common_start(trials: Iterable[Iterable[Event]]) -> list[Event]:
    """The events up to the first that differs between trials, and so rests on their chance."""
    abreast = zip(*trials, strict=False)
    return [same[0] for same in takewhile(lambda each: len(set(each)) == 1, abreast)]
