"""The words after `vacation` or `cover`: when, where, and whether to change or cancel."""

import re
from dataclasses import dataclass

from games.replies.parsing import durations

_NOUN = r"(vacation|holiday|cover)"
_VERB_FIRST = re.compile(
    rf"(?:(cancel|end|change|move|extend|shorten)|book) (?:my |an? |the )?{_NOUN}\b", re.I
)
_LET_A_BOT = re.compile(r"(?:let |have )?(?:an? |the )?bot (?:to )?(?=cover\b)", re.I)
_CHANGE = re.compile(r"^(?:change|move|extend|shorten)\b")
_WITH_A_BOT = re.compile(r"\b(?:with (?:an? |the )?(?:bot cover|bot|cover)|bot covers)\b")
_ALL_GAMES = re.compile(
    r"\b(?:everywhere|(?:(?:in|for) )?(?:all(?: of)?(?: my)?(?: games)?|every game))\b"
)
_FILLER = re.compile(r"\b(?:(?:for )?me|my seat|here|(?:in )?this game)\b")


@dataclass(frozen=True)
class Asked:
    when: str
    changes: bool
    with_a_bot: bool
    all_games: bool

    @property
    def ends(self) -> bool:
        return self.when in ("off", "over", "end")

    @property
    def cancels(self) -> bool:
        return self.when == "cancel"


def noun_first(line: str) -> str:
    """Turn "cancel my vacation" into "vacation cancel", and "let a bot cover" into "cover"."""
    if match := _VERB_FIRST.match(line):
        return " ".join(filter(None, (match[2], match[1], line[match.end() :].strip())))
    return line[match.end() :] if (match := _LET_A_BOT.match(line)) else line


def read(words: str) -> Asked:
    rest, changes = _CHANGE.subn("", words.lower())
    rest, with_a_bot = _WITH_A_BOT.subn("", rest)
    rest, all_games = _ALL_GAMES.subn("", rest)
    when = " ".join(_FILLER.sub("", rest).split()).strip(" ,")
    return Asked(when, bool(changes), bool(with_a_bot), bool(all_games))


def is_request(words: str) -> bool:
    """Strict, since "cover 2 spaces" may be a move."""
    asked = read(words)
    return not asked.when or asked.ends or asked.cancels or durations.sounds_like_time(asked.when)
