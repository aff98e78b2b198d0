"""Find where a line names one of the player's games: "game brass-otter", "in the otter race"."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from games.engines.core.free_text.english import FILLERS
from games.engines.core.lines import STOP, tidy
from games.lobby import game_names
from games.replies.parsing.host_lines import NamesSomeone

UNKNOWN_GAME = "?"  # in place of a name, for text that could be for any game

_HEADER = re.compile(r"(game\b[:\s]\s*)?([\w\s‐‑–-]{3,40}?)\s*(?:[:,.]\s*(.*))?", re.IGNORECASE)
_LEAD = r"(?:\b(?:in|for|on|as for|over in|re)\s+)?(?:\b(?:the|my|our)\s+)?"
_VAGUE = r"\b(?:the|my|our)\s+(?:other|second|third|next)\s+(?:game|race|table)\b"
_LOOSELY_NAMED = r"\b(?:in|for)\s+(?:[\w'’]+\s+){1,3}(?:game|one)\b(?=\s*(?:[:,]|$))"
# A title counts only ahead of its orders, since "good luck in the race" may follow another game's.
_BY_TITLE = (
    r"(?:^\W*|(?<=[,;.!])\s|\b(?:and|then|now)\s+)"
    r"(?:(?:in|for|as for)\s+(?:the\s+)?(?:{0})(?:\s+game)?\b[\s:,-]*(?=\w)"
    r"|(?:{0})(?:\s+game)?\s*(?::|\s[-–—]))"
)
_JOINS = re.compile(r"\b(?:and|then|but|now)\s*$", re.IGNORECASE)


@dataclass(frozen=True)
class KnownGames:
    """The names of the games that a reply might mention."""

    shown: Sequence[str] = ()  # by the mail that is answered
    others: Sequence[str] = ()  # that the player is in
    # From a pattern for a title's names to the mail's only game of that title.
    titles: Mapping[str, str] = field(default_factory=dict)
    names_someone: NamesSomeone = lambda verb, words: False


class Part(NamedTuple):
    game: str  # as it was written; empty if the text goes on with the game before
    text: str


def split(line: str, games: KnownGames) -> list[Part]:
    for title, name in games.titles.items():
        line = re.sub(_BY_TITLE.format(title), f" game {name}: ", line, flags=re.IGNORECASE)
    pattern = re.compile(_mention(games), re.IGNORECASE)
    # A name that follows its orders reaches back no further than its own sentence.
    sentences = STOP.split(line) if pattern.search(line) else [line]
    return [part for sentence in sentences for part in _split(sentence.strip(), pattern, games)]


def _split(line: str, pattern: re.Pattern[str], games: KnownGames) -> list[Part]:
    mentions = list(pattern.finditer(line))
    if len(mentions) < 2 and (header := _header(line)):
        return [header]
    if not mentions:
        return [Part("", line)]
    names = [_name(mention) for mention in mentions]
    starts = [0, *(mention.end() for mention in mentions)]
    ends = [*(mention.start() for mention in mentions), len(line)]
    first, *later = (line[a:b].lstrip(" ,:-–—") for a, b in zip(starts, ends, strict=True))
    leads = mentions[0][0].lower().startswith(("game", "and ", "then ", "now "))
    after_comma = first.endswith((",", ", ")) and not _is_filler(later[-1])
    if _is_filler(first) or leads or _JOINS.search(first) or after_comma:
        return [Part("", "" if _is_filler(first) else first), *map(Part, names, later)]
    if len(games.shown) > 1 and len(names) == 1 and re.search(r",|\b(?:and|then)\b", first[4:]):
        return [Part(UNKNOWN_GAME, line)]  # The name may govern only the last clause.
    # Each name follows its orders, and says nothing of the lines to come.
    texts = [first, *later[:-1]]
    texts[-1] += f" {later[-1]}"
    return [*map(Part, names, texts), Part(UNKNOWN_GAME, "")]


def _mention(games: KnownGames) -> str:
    """A pattern for the ways to name a game. With no games given, any name after "game" counts."""
    mine = [*games.shown, *games.others]
    whole = [name.replace("-", r"[\s‐‑–-]") for name in sorted(mine, key=len, reverse=True)]
    parts = [word for name in mine for word in name.split("-")[:2]]
    marked = "|".join([*whole, *parts] if mine else [game_names.PATTERN])
    forms = [
        rf"{_LEAD}\bgame\b:?\s+(?P<a>{marked})\b",
        rf"{_LEAD}\b(?P<b>{marked})\s+(?:game|race|table)\b" if mine else "",
        rf"{_LEAD}{_VAGUE}",
        _LOOSELY_NAMED if len(games.shown) > 1 else "",
    ]
    # If the mail showed one game, its bare name is not looked for: "crane" may be a card.
    searched = [name for name in mine if [name] != list(games.shown)]
    if animals := [name.split("-")[1] for name in searched if "-" in name]:
        bare = "|".join([*(whole if len(games.shown) > 1 else []), *animals])
        named = "|".join(name.replace("-", r"[\s‐‑–-]") for name in searched)
        before = r"(?:^\W*|(?<=[,;.]\s)|\b(?:and|now|then|in|for|re)\s+)(?:the\s+)?"
        forms.insert(2, rf"{_LEAD}\b(?P<c>{named})\b|{before}(?P<d>{bare})\b")
    return "|".join(filter(None, forms))


def _name(mention: re.Match[str]) -> str:
    written = next(filter(None, mention.groupdict().values()), "")
    return "-".join(tidy(written).split()) or UNKNOWN_GAME


def _is_filler(text: str) -> bool:
    return set(tidy(text).replace(",", " ").split()) <= FILLERS


def _header(line: str) -> Part | None:
    """A line that starts with a game's name. Without "game", Hazel Finch is a signature."""
    if (match := _HEADER.fullmatch(line.rstrip("!").lstrip("-*• "))) is None:
        return None
    name = "-".join(tidy(match[2]).split())
    bare = game_names.is_game_name(name) and " " not in match[2]
    meant = game_names.resembles(name, match[2]) if match[1] else bare
    return Part(name, match[3] or "") if meant else None
