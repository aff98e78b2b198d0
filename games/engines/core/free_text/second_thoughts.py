"""Find where a writer changes their mind, and tell whether the next move settles what they want."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from games.engines.core.free_text.english import CONDITIONS
from games.engines.core.free_text.matching import Likeness
from games.engines.core.free_text.meaning import words
from games.engines.core.free_text.position import TrialTurn
from games.engines.core.free_text.spans import SentenceReader, Span, Thread
from games.engines.core.lines import tidy

_THAT = r"(?:that|it|this)(?: last \w+)?"
_WITHDRAWS = (
    rf"(?:scratch|scrub|strike|forget|ignore|cancel|disregard) {_THAT}|never ?mind"
    rf"|(?:i )?take {_THAT} back"
    r"|on (?:second thoughts?|reflection)|(?:i(?:['’]?ve| have)? )?changed? (?:of|my) (?:mind|plan)"
    r"|correction|my (?:mistake|bad)|i meant?|make that|(?:hang|hold) on(?! ?to\b)|wait(?! for\b)"
)
_HESITATES = r"actually|oops|whoops|or rather|or better|better (?:yet|still)|oh no|sorry(?=,)"
_NO = r"no+|nope|nah"
_SIGN = rf"(?:{_WITHDRAWS}|{_HESITATES}|{_NO})\b"
_GAP = r"[\s,.!:…—–-]"
_CLAUSE_START = r"(?:^|(?<=[,:(—–…])|(?<=\.\.)|(?<= -)|\b(?:and|but|then)\b)\s*"
_SIGNS = re.compile(
    # Two signs together need no comma before them.
    rf"(?:{_CLAUSE_START}(?:(?:oh|ah|hm+|um+|erm?|ok)\b{_GAP}*)*|\b(?={_SIGN} {_SIGN}))"
    rf"(?P<signs>{_SIGN}(?:{_GAP}+{_SIGN})*){_GAP}*"
    rf"|{_CLAUSE_START}(?=(?:(?!\b(?:and|but|then)\b)[^,:(—–…])*\binstead\b(?! of\b))",
    re.IGNORECASE,
)
_ONLY_HESITATES = re.compile(rf"(?:(?:{_HESITATES}|sorry){_GAP}*)*", re.IGNORECASE)
TAKEN_BACK = 'It may take back "{move}".'
_EVERY = words("all everything both lot rest")


class SecondThought(NamedTuple):
    before: str  # the sentence's words on either side of it
    after: str
    written: str
    is_firm: bool  # "no, wait" takes a move back, where "actually" may only add one


def find(sentence: str) -> list[SecondThought]:
    found = []
    for sign in _SIGNS.finditer(sentence):
        signs, after = sign["signs"] or "", sentence[sign.end() :]
        # In "no venting" it belongs to the next word.
        if re.fullmatch(rf"(?i){_NO}", signs) and after and sign[0].endswith(f"{signs} "):
            continue
        before, is_firm = sentence[: sign.start()], not _ONLY_HESITATES.fullmatch(signs)
        # "If it fits, take the boiler instead" must stay whole, or its "if" would be lost.
        if is_firm or CONDITIONS.isdisjoint(tidy(before).split()):
            found.append(SecondThought(before, after, signs or "instead", is_firm))
    return found


def without(old: Span) -> Thread:
    """The position before a move, where "it" is what that move was about."""
    then = old.before.invented.after(old.before.orders(old.lines))
    return Thread(old.before, then.last_named if then else frozenset())


def mark_rivals(spans: Sequence[Span], opening: TrialTurn) -> None:
    """Find changes of mind that give no sign of it, as in "keep the geyser, sell it for cogs"."""
    old = None
    for span in spans:
        if span.lines:
            old = span
        elif old and span.refers_back and span.likeness and not span.declines:
            thread = without(old)
            thread = thread._replace(position=thread.position.invented)
            for new in SentenceReader(span.written, thread, opening).read():
                new.lines = new.lines or (new.options[0] if len(new.options) == 1 else ())
                if span.likeness >= Likeness.REMARK and settles(old, new):
                    span.likeness, span.options, span.instead_of = Likeness.STRONG, [new.lines], old
                    span.problem = TAKEN_BACK.format(move=old.written.strip(" .!"))


def settles(old: Span, new: Span) -> bool:
    """Whether both do something with the same card or die, and only one of them can be made."""
    here = old.before.invented
    if len(old.lines) != 1 or len(new.lines) != 1 or old.is_final or old.rolls:
        return False
    # It may take back the moves before the old one too.
    if here.moves and not _EVERY.isdisjoint(tidy(new.written).split()):
        return False
    first, second = here.orders(old.lines), here.orders(new.lines)
    with_old, with_new = here.after(first), here.after(second)
    if not (with_old and with_new):
        return False
    if with_old.moves == with_new.moves:
        return False
    shared = with_old.last_named & with_new.last_named
    return bool(shared) and (any(map(with_old.replaces, second)) or not with_old.after(second))
