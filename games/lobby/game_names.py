"""Names for games that can be said aloud and typed on a phone, such as brass-otter."""

import re
import secrets
from collections.abc import Iterator
from itertools import count

from games.engines.core.lines import is_one_typo_from

_FIRST = """amber ashen brass brisk bronze cedar cinder cobalt coral crimson dapper dusky ember
    flint foggy frosty gilded hazel indigo iron ivory jade jolly lucky maple marble merry misty
    nickel nimble oaken olive onyx pearl pewter plucky quartz russet rusty sable scarlet slate
    smoky snowy sooty steel sunny swift tawny tin topaz velvet violet walnut willow zinc"""
_SECOND = """badger beaver beetle bison condor crane cricket dingo dolphin egret falcon ferret finch
    fox gecko goose hare heron hornet ibex jackal kestrel koala lark lemur llama lynx magpie marmot
    marten moose moth newt osprey otter owl panda pelican pigeon puffin rabbit raven robin salmon
    seal sparrow stag stoat swan tapir tiger toucan trout turtle walrus weasel wombat wren yak"""

# A whole name, or either of its words.
_ANY = "|".join((_FIRST + " " + _SECOND).split())
PATTERN = rf"(?:{_ANY})(?:[ -](?:{_ANY})(?:-\d+)?)?"


def candidates() -> Iterator[str]:
    """Random two-word names. After a few tries they get a number too, longer as tries go on."""
    for attempt in count():
        name = f"{secrets.choice(_FIRST.split())}-{secrets.choice(_SECOND.split())}"
        digits = attempt // 4
        yield f"{name}-{2 + secrets.randbelow(10**digits)}" if digits else name


def numbered(number: int) -> str:
    """The same name for the same number, and a different one for each of the first thousands."""
    first, second = _FIRST.split(), _SECOND.split()
    return f"{first[number % len(first)]}-{second[number * 7 % len(second)]}"


def is_game_name(name: str) -> bool:
    match = re.fullmatch(r"([a-z]+)-([a-z]+)(?:-\d+)?", name)
    return bool(match and match[1] in _FIRST.split() and match[2] in _SECOND.split())


def resembles(name: str, written: str) -> bool:
    """Whether words after "game" are meant as a name, if only in part or with a typo."""
    known, words = (_FIRST + " " + _SECOND).split(), name.split("-")
    if len(words) > 1 and " " not in written:
        return True
    near = [
        w
        for w in words
        if w in known or (len(w) > 4 and any(is_one_typo_from(w, k) for k in known))
    ]
    return bool(near) and len(words) - len(near) <= 1
