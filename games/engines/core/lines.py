"""Sort a message's lines into orders, chat, prose and near misses, by grammar alone.

A near miss looks like an order but is not one. No game position is needed here.
"""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum

from games.engines.core.contract import Done, Step
from games.engines.core.errors import RunTogether, Unreadable

MAX_CHARACTERS = 20_000
MAX_ORDERS = 100
MAX_LINE = 1_000  # enough to rank or arrange every part; `say` has its own limit
MAX_SAY = 500
MAX_QUEUED = 5  # turns
MAX_OPTIONS = 4  # a queued turn's first choice and its fallbacks
MAX_OPTION_LINES = 20

Parser = Callable[[str], Step | None]
# A queued turn: its first choice and then its fallbacks, each a list of tidied lines.
Alternatives = list[list[str]]


class Command(Enum):
    """The orders that every title has, besides `done` and `say`."""

    UNDO = "undo"
    UNDO_ALL = "undo all"
    AUTO = "auto"
    TRY = "try"
    STATUS = "status"
    HELP = "help"
    HINT = "hint"


class _Mark(Enum):
    QUEUE = "queue"
    ELSE = "else"
    ASK = "ask me"
    UNQUEUE = "unqueue"


_COMMON: dict[str, Step | Command] = {"done": Done()} | {c.value: c for c in Command}
QUESTIONS = (Command.STATUS, Command.HELP, Command.HINT)

_BULLET = re.compile(r"^(?:[-*•·–]+|\d{1,2}[.)])\s+")
_SAY = re.compile(r"^say\b[:,]?\s+(\S.*)", re.IGNORECASE)
# Not "Organiser of the Leeds club", which is a signature.
_CALL = re.compile(r"^organi[sz]ers?\b:?\s+(?!(?:of|at|for|and)\b)(\w.*)", re.IGNORECASE)
# People run orders together: "Attach b. Done!", "bulb; done", "attach b and done".
STOP = re.compile(r"(?<=[.!?])\s+|;")
_JOIN = re.compile(
    r",?\s+(?:and\s+)?then\s+|(?<=\w)(?:,\s*(?:and\s+)?|\s+and\s+)(?=done\W*$|queue\b)"
)
_COURTESY = re.compile(r"^(?:(?:please|ok|okay|then)\b,?\s*)+|,?\s*\b(?:please|thanks|thank you)$")
_INTENT = re.compile(r"^(?:ill|i will|i want to|id like to|lets|i)\s+")
_QUEUE = re.compile(r"queue(?: (?:up|my|this|these|next|another|turn))*\b[:,]? ?(.*)")
_ELSE = re.compile(r"(?:^|,? )(?:or )?(?:else|otherwise)\b[:,]? ?")
_UNQUEUE = re.compile(
    r"unqueue(?: all)?|queue:? (?:clear|cancel)|(?:clear|cancel) (?:my |the )?queue"
)
_NAMES_A_SPACE = re.compile(r"(?:\w+ ){0,2}(?:[a-z]\d+|\d+[a-z])")


@dataclass(frozen=True)
class Line:
    text: str
    order: Step | Command


@dataclass(frozen=True)
class NearMiss:
    text: str
    problem: str
    queued: bool = False  # it is part of a queue


@dataclass
class Reading:
    lines: list[Line] = field(default_factory=list)
    said: list[str] = field(default_factory=list)
    calls: list[str] = field(default_factory=list)  # for a tournament's organisers
    misses: list[NearMiss] = field(default_factory=list)
    # Orders, chat and near misses as they were written, tidied.
    transcript: list[str] = field(default_factory=list)
    prose: list[str] = field(default_factory=list, compare=False)  # passed over, and tidied
    too_long: bool = False
    # The turns to queue. None leaves the sender's queue alone, and no turns clears it.
    queue: list[Alternatives] | None = None

    def asks(self, command: Command) -> bool:
        return any(line.order is command for line in self.lines)

    @property
    def moves(self) -> list[Line]:
        """The lines that act on a turn or preview one."""
        return [line for line in self.lines if line.order not in QUESTIONS]


def read(text: str, parse: Parser) -> Reading:
    if len(text) > MAX_CHARACTERS:
        problem = f"That is over {MAX_CHARACTERS:,} characters. Send the orders by themselves."
        return Reading(misses=[NearMiss(tidy(text[:40]) + "...", problem)], too_long=True)
    reading = Reading()
    for raw in text.splitlines():
        written = unbulleted(raw)
        if said := _SAY.match(written):
            _read_chat("say", said[1], reading.said, reading)
        elif called := _CALL.match(written):
            _read_chat("organiser", called[1], reading.calls, reading)
        elif not written.startswith(">"):
            for sentence in STOP.split(written.lower()):
                _read_sentence(sentence.strip(), parse, reading)
        if len(reading.transcript) > MAX_ORDERS:
            problem = f"That is over {MAX_ORDERS} orders. Send them in two messages."
            return Reading(misses=[NearMiss(reading.transcript[-1], problem)], too_long=True)
    if reading.queue and not reading.misses:
        _finish_queue(reading.queue, reading)
    return reading


def tidy(text: str) -> str:
    """Lower case, no accents, and no punctuation but the commas and colons that orders use."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    letters = re.sub(r"[\u0300-\u036f'‘’]", "", letters)
    words = re.sub(r"[^\w,:]+|_", " ", letters)
    return re.sub(r"\s*,[\s,]*", ", ", words).strip(" ,:")


def unbulleted(raw: str) -> str:
    return _BULLET.sub("", _plain(raw))


def is_speech(line: str) -> bool:
    """Whether it is for the table or the organisers, and so holds no order."""
    return bool(_SAY.match(line) or _CALL.match(line))


def is_unqueue(tidied: str) -> bool:
    return bool(_UNQUEUE.fullmatch(tidied))


def without_intent(text: str) -> str:
    """A tidied line less its "I'll" or "let's". Only a title can tell if an order is left."""
    return _INTENT.sub("", text)


def is_one_typo_from(word: str, meant: str) -> bool:
    """Whether one letter was added, dropped, changed or swapped with the next."""
    if word == meant or abs(len(word) - len(meant)) > 1:
        return False
    i = next((i for i, (a, b) in enumerate(zip(word, meant, strict=False)) if a != b), None)
    if i is None:
        return True
    swapped = word[:i] + word[i + 1 : i + 2] + word[i] + word[i + 2 :]
    tail, rest = word[i + 1 :], meant[i + 1 :]
    return swapped == meant or tail in (rest, meant[i:]) or word[i:] == rest


def _plain(raw: str) -> str:
    # Joiners stay: emoji and some scripts need them.
    kept = (c for c in raw if c.isspace() or c in "\u200c\u200d" or c.isprintable())
    return " ".join("".join(kept).split())


def _read_sentence(sentence: str, parse: Parser, reading: Reading) -> None:
    if len(sentence) > MAX_LINE:
        head = Reading()
        _read_piece(sentence[:MAX_LINE].rpartition(" ")[0], parse, head)
        if head.transcript:
            problem = f"An order is limited to {MAX_LINE:,} characters. Split it in two."
            reading.misses.append(NearMiss(f"{head.transcript[0][:40]}...", problem))
            reading.transcript.append(reading.misses[-1].text)
        return
    before = len(reading.transcript)
    for piece in _pieces(sentence, parse):
        text = _read_piece(piece, parse, reading)
        # What starts as prose stays prose: "when all is said and done".
        if text and len(reading.transcript) == before:
            return


def _pieces(sentence: str, parse: Parser) -> list[str]:
    """The sentence, cut where orders are run together. An "if" keeps what follows its "then"."""
    pieces: list[str] = []
    for piece in _JOIN.split(sentence):
        if pieces and _is_only_a_condition(pieces[-1], parse):
            pieces[-1] += f", {piece}"
        else:
            pieces.append(piece)
    return pieces


def _is_only_a_condition(piece: str, parse: Parser) -> bool:
    text = _COURTESY.sub("", tidy(piece))
    try:
        return text.startswith(("if ", "when ")) and parse(text) is None
    except Unreadable:
        return False


def _read_chat(verb: str, words: str, kept: list[str], reading: Reading) -> None:
    if len(words) > MAX_SAY:
        problem = f"Chat is limited to {MAX_SAY} characters a line. Split it in two."
        reading.misses.append(NearMiss(f"{verb} {words[:40]}...", problem))
    else:
        kept.append(words)
    reading.transcript.append(f"{verb} {words.lower()}")


def _read_piece(piece: str, parse: Parser, reading: Reading) -> str:
    """Add what the piece holds to the reading, and give the piece back tidied."""
    text = _COURTESY.sub("", tidy(piece))
    if text == Command.HINT.value and piece.endswith(":"):
        return text  # It heads some prose.
    try:
        found = _marked(text, parse, reading) or list(_orders(text, parse))
        if "?" in piece and any(isinstance(f, _Mark) or f.order not in QUESTIONS for f in found):
            raise Unreadable("If you mean it, leave out the question mark.")
        for item in found:
            _add_item(item, reading)
    except Unreadable as error:
        queued = bool(reading.queue or _QUEUE.match(text) or _ELSE.match(text))
        reading.misses.append(NearMiss(text, str(error), queued))
        reading.transcript.append(text)
    else:
        lines = [item.text for item in found if isinstance(item, Line)]
        reading.prose += [text] if text and not found else []
        reading.transcript += lines if len(lines) == len(found) else [text]
    return text


def _marked(text: str, parse: Parser, reading: Reading) -> list[Line | _Mark]:
    """The piece's orders, between its `queue` and `else` marks. Empty if it has no such mark."""
    if _UNQUEUE.fullmatch(text):
        return [_Mark.UNQUEUE]
    opened = _QUEUE.fullmatch(text)
    parts = _ELSE.split(opened[1] if opened else text)
    if not opened and not (parts[1:] and (reading.queue or not parts[0])):
        _refuse_misspelt_queue(text, parse)
        return []
    if lead := next(filter(None, parts), ""):
        meant = lead == _Mark.ASK.value or _NAMES_A_SPACE.fullmatch(lead) or _orders(lead, parse)
        if opened and not meant:
            meant = " " not in lead or any(_orders(part, parse) for part in parts[1:])
        if not meant:
            return []
    elif not (opened or reading.queue):
        return []  # "Else" by itself is a person's name.
    found: list[Line | _Mark] = [_Mark.QUEUE] if opened else []
    for index, part in enumerate(parts):
        found += [_Mark.ELSE] if index else []
        if part == _Mark.ASK.value:
            found.append(_Mark.ASK)
        elif lines := _orders(part, parse):
            found += lines
        elif part:
            raise Unreadable(f"'{part}' is not an order. Write it as you would on your turn.")
    return found


def _refuse_misspelt_queue(text: str, parse: Parser) -> None:
    """Refuse a misspelt `queue`. As prose it would let the lines under it be played at once."""
    word, _, rest = without_intent(text).partition(" ")
    for meant in ("queue", "unqueue"):
        near = word in (meant, meant[:-2]) or is_one_typo_from(word.rstrip(":"), meant)
        if near and (not rest or _orders(_ELSE.split(rest)[0], parse)):
            raise Unreadable(f"If that is an order, write '{f'{meant} {rest}'.strip()}'.")


def _add_item(item: Line | _Mark, reading: Reading) -> None:
    """Put an order with this turn's, or with the queued turn that it follows."""
    if item is _Mark.UNQUEUE:
        reading.queue = []
    elif item is _Mark.QUEUE:
        if reading.asks(Command.TRY):
            raise Unreadable("'try' is for this turn. A queued turn is checked as you send it.")
        reading.queue = [*(reading.queue or []), [[]]]
    elif isinstance(item, Line) and (item.order in QUESTIONS or not reading.queue):
        reading.lines.append(item)
    elif not reading.queue:
        raise Unreadable("A fallback is part of a queued turn. Send it all, from 'queue' on.")
    elif _Mark.ASK.value in reading.queue[-1][-1]:
        raise Unreadable("Nothing can follow 'ask me'. For a further turn, write 'queue' again.")
    elif item is _Mark.ELSE:
        reading.queue[-1].append([])
    elif isinstance(item, Line) and item.order in (Command.UNDO, Command.UNDO_ALL, Command.TRY):
        raise Unreadable("That cannot be queued. Put it first, or write 'unqueue' to drop a queue.")
    else:
        reading.queue[-1][-1].append(item.text if isinstance(item, Line) else item.value)


def _finish_queue(turns: list[Alternatives], reading: Reading) -> None:
    # Asking is what happens anyway when nothing stands.
    for options in turns:
        options[:] = [lines for lines in options if lines and _Mark.ASK.value not in lines]
    if not all(turns):
        problem = "Write a turn's orders after it. 'status' shows your queue; 'unqueue' drops it."
    elif len(turns) > MAX_QUEUED:
        problem = f"A queue holds up to {MAX_QUEUED} turns. Leave out the later ones."
    elif any(len(options) > MAX_OPTIONS for options in turns):
        problem = f"A queued turn takes up to {MAX_OPTIONS - 1} fallbacks. Leave out the rest."
    elif any(len(lines) > MAX_OPTION_LINES for options in turns for lines in options):
        problem = f"Queue up to {MAX_OPTION_LINES} lines a choice. You will be asked for the rest."
    else:
        return
    reading.misses.append(NearMiss("queue", problem, queued=True))


def _orders(text: str, parse: Parser) -> list[Line]:
    if not text:
        return []
    if text in _COMMON:
        return [Line(text, _COMMON[text])]
    if tried := re.match(r"(?:try:? )+(.+)", text):
        rest = _orders(tried[1], parse)
        return [Line("try", Command.TRY), *rest] if rest else []
    try:
        if step := parse(text):
            return [Line(text, step)]
    except RunTogether as error:
        found = [_orders(part, parse) for part in error.parts] if error.parts[1:] else [[]]
        if not all(found):
            raise
        return [line for lines in found for line in lines]
    if meant := _meant(text):
        raise Unreadable(f"If that is an order, write '{meant}'.")
    return []


def _meant(text: str) -> str | None:
    for word in ("done", "undo", "auto"):
        # Only swapped or doubled letters: "Don" and "Dane" are names under a message.
        if is_one_typo_from(text, word) and set(text) == set(word):
            return word
    return "undo" if text.startswith("undo ") and text.count(" ") <= 3 else None
