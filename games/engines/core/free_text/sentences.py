"""Cut a message into sentences, and tell exact orders from the rest. No position is needed."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import pairwise

from games.engines.core import lines
from games.engines.core.contract import AnyEngine
from games.engines.core.free_text.english import FILLERS
from games.engines.core.free_text.meaning import words
from games.engines.core.lines import Line, tidy

_COMMANDS = frozenset(("done", "auto", "undo"))
_NO = re.compile(r"\bno\. (?=\d)")  # as in "skates no. 12", where it ends no sentence
_JOINER = re.compile(r"(?:,|,? and|,? then)$")
_NEXT_TURN = r"(?:(?:on|for) )?(?:my |the )?(?:next (?:turn|go|move)|turn after(?: that)?)"
_QUEUE = re.compile(
    r"(?:\b(?:and|then|also)\b[\s,]*){0,3}"
    rf"\b(?:{_NEXT_TURN}|(?P<exact>queue)(?: up)?(?: {_NEXT_TURN})?)"
    r"\b[\s,:]*",
    re.IGNORECASE,
)
_ELSE = re.compile(
    r"\b(?:(?:or )?(?:else|otherwise)|failing that|(?:or )?if (?:that|it)(?:['’]?s| is)"
    r" (?:taken|gone)|if not)\b[\s,:]*",
    re.IGNORECASE,
)
_LONGEST_ORDER = 30  # words
_LONGEST_SIGNATURE = 6  # words on a line


@dataclass(frozen=True)
class Sentence:
    text: str
    order: Line | None = None  # if it is one exact order
    verbatim: bool = False  # chat, or an exact line of a queue: for `lines.read` alone
    mark: str = ""  # "queue" or "else", if it starts a queued turn or a fallback
    problem: str = ""  # if it is nearly an exact order
    is_line: bool = False  # it has a line to itself


def split(text: str, engine: AnyEngine, *, queues: bool) -> list[Sentence]:
    found: list[Sentence] = []
    queueing = False
    for line in filter(None, map(lines.unbulleted, text.splitlines())):
        if lines.is_speech(line) or len(line) > lines.MAX_LINE:
            found.append(Sentence(line, verbatim=True))
        elif not line.startswith(">"):
            pieces = [
                piece.strip() for piece in lines.STOP.split(_NO.sub("#", line)) if tidy(piece)
            ]
            for piece in pieces:
                for mark, part in _marked(piece, queueing) if queues else [("", piece)]:
                    found += _read(part, mark, engine, is_line=part == line)
                    queueing = queueing or bool(mark)
    return found


def exact_orders(text: str, engine: AnyEngine) -> lines.Reading:
    """As `lines.read`, but with lost line breaks put back and a signature left out."""
    if (strict := lines.read(text, engine.parse)).too_long:
        return strict
    found, names = split(text, engine, queues=False), words(*engine.lexicon.names)
    while found and _is_trade(found[-1], names):
        found.pop()
    return lines.read("\n".join(sentence.text for sentence in found), engine.parse)


def looks_signed(
    sentence: Sentence, said: Collection[str], things: frozenset[str], verbs: frozenset[str]
) -> bool:
    """Whether the line could be a name, a trade or an address. `said` are its words, mended."""
    written = re.findall(r"[^\W\d]+", sentence.text)
    if not (sentence.is_line and written) or sentence.problem or len(written) > _LONGEST_SIGNATURE:
        return False
    if all(word.istitle() or word in ("of", "and", "the") for word in written):
        return not set(said) <= things | verbs | FILLERS
    plain = set(said) - {"of", "and"}
    return len(written) > 1 and written[0].istitle() and plain.isdisjoint(things | FILLERS)


def _is_trade(sentence: Sentence, names: frozenset[str]) -> bool:
    """Whether it is a job title, like "Scrap dealer": an order's verb, then nothing of the game."""
    verb, *rest = said = tidy(sentence.text).split() or [""]
    known = any(len(word) < 5 or get_close_matches(word, names, 1, 0.8) for word in rest)
    return bool(rest) and not known and looks_signed(sentence, said, names, frozenset([verb]))


def _marked(sentence: str, queueing: bool) -> Iterator[tuple[str, str]]:
    """Its parts for this turn, for each queued turn and for each fallback."""
    if lines.is_unqueue(tidy(sentence)):
        yield "", sentence
        return
    cuts = list(_QUEUE.finditer(sentence))
    if len(cuts) == 1 and not cuts[0]["exact"] and not tidy(sentence[cuts[0].end() :]):
        # In "pass, then use 4a next turn" the last clause is for later.
        *now, later = re.split(r"(?i),? \b(?:and then|then|and)\b ", sentence[: cuts[0].start()])
        turns = [" and ".join(now), later]
    else:
        turns = _QUEUE.split(sentence)[::2]
    for index, turn in enumerate(turns):
        first, *fallbacks = _ELSE.split(turn) if index or queueing else [turn]
        if index or tidy(first):
            yield "queue" * bool(index), first.strip(" ,")
        yield from (("else", fallback.strip(" ,")) for fallback in fallbacks)


def _read(text: str, mark: str, engine: AnyEngine, *, is_line: bool) -> list[Sentence]:
    opening = [Sentence(mark, mark=mark)] if mark else []
    if not tidy(text):
        return opening
    reading = lines.read(text, engine.parse)
    if reading.queue is not None or tidy(text) == "ask me" or any(m.queued for m in reading.misses):
        return [*opening, Sentence(text, verbatim=True)]
    orders = None if "?" in text else _unflattened(tidy(text).split(), engine)
    if orders is None and not (reading.misses or reading.prose):
        orders = reading.lines
    if not orders:
        problem = reading.misses[0].problem if reading.misses else ""
        return [*opening, Sentence(text, problem=problem, is_line=is_line)]
    if len(orders) == 1:
        return [*opening, Sentence(text, orders[0], is_line=is_line)]
    return opening + [Sentence(order.text, order) for order in orders]


def _unflattened(text: list[str], engine: AnyEngine) -> list[Line] | None:
    """The orders of a line whose breaks became spaces; None unless it is several, all exact."""
    lexicon = engine.lexicon
    starts = [n for n, word in enumerate(text) if n and word in lexicon.openers | _COMMANDS]
    in_names = {pair for name in lexicon.names for pair in pairwise(name.split())} if starts else ()
    starts = [0, *(n for n in starts if (text[n - 1], text[n]) not in in_names), len(text)]
    if len(starts) == 2:
        return None
    # Backwards, so that each piece is the shortest that leaves exact orders after it.
    rest: dict[int, list[Line]] = {len(text): []}
    for start in reversed(starts[:-1]):
        for end in (end for end in sorted(rest) if end - start <= _LONGEST_ORDER):
            reading = lines.read(_JOINER.sub("", " ".join(text[start:end])), engine.parse)
            if reading.lines and not (reading.misses or reading.prose):
                rest[start] = reading.lines + rest[end]
                break
    return rest[0] if len(rest.get(0, ())) > 1 else None
