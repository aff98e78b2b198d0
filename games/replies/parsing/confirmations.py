"""Read the answer to "was this you?". Anything but a clear yes is asked again."""

import re
from enum import Enum, auto
from urllib.parse import unquote


class Answer(Enum):
    CONFIRM = auto()
    TRUST = auto()


# A phone may put its signature straight after a button's word, even with no space.
_SIGNATURE = re.compile(r"(?:sent (?:from|with|via|using)|get outlook)\b.*")
_CLAUSE_END = re.compile(r"[,.;:!()–—]| - ")
_NO = {"no", "nope", "not", "never", "dont", "didnt", "wasnt", "isnt", "cant", "cannot", "wont"}
_HEDGES = {"but", "if", "unless"}
_YES = {"confirm", "confirmed", "yes", "yep", "yeah", "yup", "correct", "apply", "trust"}
_ME = {"me", "mine", "my"}
_FILLER = {
    *("i", "it", "its", "is", "was", "that", "thats", "this", "the", "them", "those", "were"),
    *("address", "email", "mail", "reply", "orders", "sender", "other", "work", "too", "and"),
    *("please", "thanks", "thank", "you", "can", "do", "ok", "okay", "sure", "indeed", "hi"),
    *("from", "now", "on", "always", "once", "just", "cheers"),
}
_WHOLE_LINE = {"ok", "okay", "sure", "go ahead", "do it", "i did", "i sent it"}


def read(text: str) -> Answer | None:
    plain = re.sub("['’]", "", unquote(text).lower()).replace("<br>", "\n")
    said: set[str] = set()
    for whole in plain.splitlines():
        line = _SIGNATURE.sub("", whole)
        clauses = [re.findall(r"\w+", clause) for clause in _CLAUSE_END.split(line)]
        agreeing = [word for words in clauses if _agrees(words) for word in words]
        if " ".join(re.findall(r"\w+", line)) in _WHOLE_LINE:
            agreeing = ["yes"]
        hedged = "?" in line or any((_NO | _HEDGES).intersection(words) for words in clauses)
        if (agreeing and hedged) or any(map(_refuses, clauses)):
            return None
        said.update(agreeing)
    if not said:
        return None
    return Answer.TRUST if "trust" in said else Answer.CONFIRM


def _agrees(words: list[str]) -> bool:
    """Whether a clause says yes, or "that was me", and nothing else."""
    found = set(words)
    claims = found & _ME and found & {"is", "was", "were", "its", "thats"}
    return bool(found & _YES or claims) and found <= _YES | _ME | _FILLER


def _refuses(words: list[str]) -> bool:
    """Whether a clause says no. A "not" among other words is prose, or a footer's."""
    found = set(words)
    return bool(found & _NO) and found <= _NO | _HEDGES | _YES | _ME | _FILLER
