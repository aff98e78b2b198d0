"""Split a reply into games, requests to the site, and the lines left for each game's engine."""

import re
from dataclasses import dataclass, field
from functools import cache
from itertools import groupby

from games import game_names
from games.engines import registry
from games.engines.core import lines
from games.engines.core.contract import AnyEngine
from games.engines.core.lines import Miss
from games.replies.wording import Hint, Request, read_request

MAX_REQUESTS = 100

_WRAPPED = 60  # Mail clients break lines at 65 to 78 characters.
_SPEECH = re.compile(r">|\W*(say|organi[sz]ers?)\b", re.IGNORECASE)
# Initials and "p.m." end no sentence.
_HAS_STOPS = re.compile(r"(name|quiet|digest|time ?zone)\b", re.IGNORECASE)
_FREE_WORDS = re.compile(r"(name|card|new|time ?zone)\b", re.IGNORECASE)
_HEADER = re.compile(r"(game\b[:\s]\s*)?([\w\s‐‑–-]{3,40}?)\s*(?:[:,.]\s*(.*))?", re.IGNORECASE)

Piece = Request | Hint | Miss | str


@dataclass
class Block:
    game: str = ""  # as it was written; none for the game that the mail was about
    requests: list[Request] = field(default_factory=list)
    misses: list[Miss] = field(default_factory=list)
    hints: list[str] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)


def blocks(text: str) -> list[Block]:
    found = [Block()]
    for piece in _pieces(text):
        if isinstance(piece, Miss):
            found[-1].misses.append(piece)
        elif isinstance(piece, Hint):
            found[-1].hints.append(piece.text)
        elif isinstance(piece, str):
            found[-1].lines.append(piece)
        elif piece.verb == "game":
            found.append(Block(piece.words))
        else:
            found[-1].requests.append(piece)
    return found


def verbs(text: str) -> set[str]:
    return {piece.verb for piece in _pieces(text) if isinstance(piece, Request)}


def transcript(text: str, title: str = "") -> tuple[list[str], list[Miss]]:
    """The lines that the text holds, in order, and its near misses."""
    held: list[str] = []
    misses: list[Miss] = []
    for kind, run in groupby(_pieces(text), type):
        pieces = list(run)
        if kind is str:
            reading = _reading("\n".join(map(str, pieces)), title)
            missed = {miss.text for miss in reading.misses}
            held += [line for line in reading.transcript if line not in missed]
            misses += reading.misses
        held += [str(piece) for piece in pieces if isinstance(piece, Request)]
        misses += [piece for piece in pieces if isinstance(piece, Miss)]
    return held, misses


@cache
def usual_engine(title: str = registry.DEFAULT.id) -> AnyEngine:
    """For words that belong to no one game."""
    return registry.find(title).fullest_engine()


def _reading(text: str, title: str = "") -> lines.Reading:
    """By the one title that finds the most orders, since each one's orders are another's prose."""
    titles = [title] if title else dict.fromkeys([registry.DEFAULT.id, *registry.TITLES])
    readings = (lines.read(text, usual_engine(name).parse) for name in titles)
    return max(readings, key=lambda reading: len(reading.transcript) - len(reading.misses))


def _pieces(text: str) -> list[Piece]:
    if len(text) > lines.MAX_CHARACTERS:
        return [text]  # The engine's reader refuses it, and says why.
    pieces: list[Piece] = []
    for line in _unwrapped(text):
        pieces += _read(line, leading=not pieces or not isinstance(pieces[-1], str))
    if sum(isinstance(piece, Request) for piece in pieces) > MAX_REQUESTS:
        return [Miss("...", f"That is over {MAX_REQUESTS} requests. Send them in two messages.")]
    return pieces


def _unwrapped(text: str) -> list[str]:
    """Rejoin the tail of a wrapped sentence: "...when I get", "back." A phone would capitalise."""
    joined = [""]
    for line in (" ".join(raw.split()) for raw in text.splitlines()):
        last = joined[-1]
        tail = line[:1].islower() and line.endswith((".", "!", "?"))
        unfinished = len(last) >= _WRAPPED and last[-1] not in ".!?:" and not _SPEECH.match(last)
        if tail and unfinished and not _reading(last).transcript:
            joined[-1] = f"{last} {line}"
        else:
            joined.append(line)
    return list(filter(None, joined))


def _read(line: str, *, leading: bool) -> list[Piece]:
    if len(line) > lines.MAX_LINE or _SPEECH.match(line):
        return [line]
    if header := _header(line):
        return [Request("game", header[0]), *(_read(header[1], leading=True) if header[1] else ())]
    first, *later = [line] if _HAS_STOPS.match(line) else re.split(r"(?<=[.!;])\s+", line)
    found = [read_request(first, leading=leading)]
    # In mid-line, "Name is Bob" and its like are prose.
    found += [None if _FREE_WORDS.match(s) else read_request(s, leading=False) for s in later]
    return [f or s for f, s in zip(found, [first, *later], strict=True)] if any(found) else [line]


def _header(line: str) -> tuple[str, str] | None:
    """The game's name, and whatever follows it. Without "game", Hazel Finch is a signature."""
    if (match := _HEADER.fullmatch(line.rstrip("!").lstrip("-*• "))) is None:
        return None
    name = "-".join(lines.tidy(match[2]).split())
    bare = game_names.is_one(name) and " " not in match[2]
    meant = game_names.resembles(name, match[2]) if match[1] else bare
    return (name, match[3] or "") if meant else None
