"""Split a reply into games, requests to the site, and the lines left for each game's engine."""

import re
from dataclasses import dataclass, field
from functools import cache
from itertools import groupby
from urllib.parse import unquote

from games.engines import registry
from games.engines.core import lines
from games.engines.core.contract import AnyEngine
from games.engines.core.free_text import reader, sentences
from games.engines.core.free_text.message import MessageText
from games.engines.core.lines import NearMiss
from games.replies.parsing import game_headings, intents, prose_requests
from games.replies.parsing.game_headings import KnownGames
from games.replies.parsing.intents import Intent
from games.replies.parsing.request_lines import (
    Clarification,
    Request,
    answer_in_prose,
    is_answer,
    read_about_someone,
    read_request,
)

MAX_REQUESTS = 100

_WRAPPED = 60  # Mail clients break lines at 65 to 78 characters.
_SPEECH = re.compile(r">|\W*(say|organi[sz]ers?)\b", re.IGNORECASE)
# Initials and "p.m." end no sentence.
_HAS_STOPS = re.compile(r"(name|quiet|digest|time ?zone)\b", re.IGNORECASE)
_FREE_WORDS = re.compile(r"(name|card|new|time ?zone)\b", re.IGNORECASE)
_ENCODED = re.compile(r"\s*\w+%(?:20|0[AD]|3B)", re.IGNORECASE)
_BREAK = re.compile(
    r"<br ?/?>|;\s*(?=(?:say|organiser) )|(?:(?<=-\d:)|(?<=[a-z]:))\s+(?=say )",
    re.IGNORECASE,
)

Piece = Request | Clarification | Intent | NearMiss | str


@dataclass
class Block:
    """The part of a reply that is for one game."""

    game: str = ""  # its name as written; empty for the game that the mail was about
    requests: list[Request] = field(default_factory=list)
    misses: list[NearMiss] = field(default_factory=list)  # nearly requests, but unreadable
    clarifications: list[Clarification] = field(default_factory=list)
    intents: list[Intent] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)  # for the game's engine to read

    @property
    def text(self) -> str:
        return "\n".join(self.lines)

    def extend(self, other: "Block") -> None:
        self.requests += other.requests
        self.misses += other.misses
        self.clarifications += other.clarifications
        self.intents += other.intents
        self.lines += other.lines


def blocks(text: str, games: KnownGames) -> list[Block]:
    found = [Block()]
    for piece in _pieces(text, games):
        if isinstance(piece, NearMiss):
            found[-1].misses.append(piece)
        elif isinstance(piece, Clarification):
            found[-1].clarifications.append(piece)
        elif isinstance(piece, Intent):
            found[-1].intents.append(piece)
        elif isinstance(piece, str):
            found[-1].lines.append(piece)
        elif piece.verb == "game":
            found.append(Block(piece.words))
        else:
            found[-1].requests.append(piece)
    return found


def verbs(text: str, *, any_name: bool = False) -> set[str]:
    """With `any_name`, whatever follows "remove" or "invite" is taken for a person."""
    pieces = _pieces(text, KnownGames(names_someone=lambda verb, words: any_name))
    return {piece.verb for piece in pieces if isinstance(piece, Request)}


def transcript(
    text: str, title: str = "", games: KnownGames | None = None
) -> tuple[list[str], list[NearMiss]]:
    """The text's orders and requests, in order, and the lines that nearly were one."""
    readable: list[str] = []
    misses: list[NearMiss] = []
    for kind, run in groupby(_pieces(text, games or KnownGames()), type):
        pieces = list(run)
        if kind is str:
            reading = _reading("\n".join(map(str, pieces)), title)
            missed = {miss.text for miss in reading.misses}
            readable += [line for line in reading.transcript if line not in missed]
            misses += reading.misses
        readable += [str(piece) for piece in pieces if isinstance(piece, Request)]
        misses += [piece for piece in pieces if isinstance(piece, NearMiss)]
    return readable, misses


def might_be_a_move(text: str) -> bool:
    found = (reader.understand(MessageText(text), engine, (), None) for engine in _engines(""))
    return any(one.reading.moves or one.reading.misses or one.sounds_like_a_move for one in found)


def _engines(title: str) -> list[AnyEngine]:
    titles = [title] if title else dict.fromkeys([registry.DEFAULT.id, *registry.TITLES])
    return [default_engine(name) for name in titles]


@cache
def default_engine(title: str = registry.DEFAULT.id) -> AnyEngine:
    """An engine with the title's built-in content, for text that belongs to no one game."""
    return registry.find(title).fullest_engine()


def _reading(text: str, title: str = "") -> lines.Reading:
    """As read by the title that finds the most orders: one title's orders are prose to another."""
    readings = (sentences.exact_orders(text, engine) for engine in _engines(title))
    return max(readings, key=lambda reading: len(reading.transcript) - len(reading.misses))


def _pieces(text: str, games: KnownGames) -> list[Piece]:
    if len(text) > lines.MAX_CHARACTERS:
        return [text]  # The engine's reader refuses it, and says why.
    pieces: list[Piece] = []
    for line in _unwrapped(_undo_client_changes(text)):
        if len(line) > lines.MAX_LINE or _SPEECH.match(line):
            pieces.append(line)
            continue
        for part in game_headings.split(line, games):
            pieces += [Request("game", part.game)] if part.game else []
            for clause in filter(None, map(str.strip, part.text.split(";"))):
                pieces += _read_clause(
                    clause, games, leading=not pieces or not isinstance(pieces[-1], str)
                )
    if sum(isinstance(piece, Request) for piece in pieces) > MAX_REQUESTS:
        return [
            NearMiss("...", f"That is over {MAX_REQUESTS} requests. Send them in two messages.")
        ]
    return _with_calls_for_cover(pieces)


def _with_calls_for_cover(pieces: list[Piece]) -> list[Piece]:
    """In a reply that tells of an absence, a call for a bot asks for cover."""
    absences = (intents.Kind.AWAY, intents.Kind.COVER)
    if not any(isinstance(piece, Intent) and piece.kind in absences for piece in pieces):
        return pieces
    found: list[Piece] = []
    for piece in pieces:
        is_prose = isinstance(piece, str) and not _SPEECH.match(piece)
        rest = intents.without_call_for_a_bot(str(piece)) if is_prose else piece
        found += [piece] if rest == piece else filter(None, (Intent(intents.Kind.COVER), rest))
    return found


def _undo_client_changes(text: str) -> str:
    """Undo what some clients do to a button's text, and give chat a line of its own."""
    found: list[str] = []
    for line in text.splitlines():
        line = unquote(line) if _ENCODED.match(line) else line
        while not _SPEECH.match(line) and (cut := _BREAK.search(line)):
            found.append(line[: cut.start()])
            line = line[cut.end() :]
        found.append(_split_off_join(line))
    return "\n".join(found)


def _split_off_join(line: str) -> str:
    """One button can both join a game and give the first order."""
    first, _, rest = line.partition(" ")
    verb = rest.lower().partition(" ")[0]
    if first.lower() == "join" and any(verb in e.lexicon.openers for e in _engines("")):
        return f"{first}\n{rest}"
    return line


def _unwrapped(text: str) -> list[str]:
    """Rejoin the tail of a wrapped sentence: "...when I get", "back." A phone would capitalise."""
    joined = [""]
    for line in (" ".join(raw.split()) for raw in text.splitlines()):
        last = joined[-1]
        tail = line[:1].islower() and line.endswith((".", "!", "?"))
        unfinished = len(last) >= _WRAPPED and last[-1] not in ".!?:" and not _SPEECH.match(last)
        if _is_rest_of_a_button(last, line) or (
            tail and unfinished and not _reading(last).transcript
        ):
            joined[-1] = f"{last} {line}"
        else:
            joined.append(line)
    return list(filter(None, joined))


def _is_rest_of_a_button(last: str, line: str) -> bool:
    """A button writes its orders on one line, with semicolons, and a client may break it."""
    if "; " not in last or _SPEECH.match(last) or _SPEECH.match(line):
        return False
    first = line.partition(" ")[0]
    was_full = len(f"{last} {first}") >= _WRAPPED and len(last) < lines.MAX_LINE
    runs_on = first[:1].isdigit() or first[:1].islower()
    return was_full and runs_on and not isinstance(read_request(line, leading=False), Request)


def _read_clause(line: str, games: KnownGames, *, leading: bool) -> list[Piece]:
    if _SPEECH.match(line):
        return [line]
    if is_answer(whole := read_request(line, leading=leading)):
        return [whole]
    first, *later = [line] if _HAS_STOPS.match(line) else re.split(r"(?<=[.!?])\s+", line)
    found = [read_request(first, leading=leading)]
    # In mid-line, "Name is Bob" and its like are prose.
    found += [None if _FREE_WORDS.match(s) else read_request(s, leading=False) for s in later]
    pieces: list[Piece] = []
    for request, sentence in zip(found, [first, *later], strict=True):
        request = request or read_about_someone(sentence, games.names_someone)
        if is_answer(request):
            request = answer_in_prose(request)
        is_exact = isinstance(request, Request | NearMiss)
        intent, rest = (None, "") if is_exact else intents.extract(sentence)
        if intent or not request:
            request, rest = prose_requests.extract(rest)
        else:
            rest = ""
        pieces += filter(None, (intent, request, rest))
    return [line] if all(isinstance(piece, str) for piece in pieces) else pieces
