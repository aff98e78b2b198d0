"""Read a tidied line as an order, a near miss or prose."""

import re
from collections.abc import Callable

from games.engines.core.contract import Step
from games.engines.core.errors import Unreadable
from games.engines.core.lines import is_slip, without_intent
from games.engines.steam_works import steps
from games.engines.steam_works.box import POWERS
from games.engines.steam_works.content_reader import Content
from games.engines.steam_works.naming import Names, Unknown

_FORMS = {
    "persona": "persona eva b",
    "use": "use 3a",
    "pass": "pass",
    "take": "take monetiser",
    "draw": "draw 1",
    "peek": "peek 1",
    "keep": "keep monetiser",
    "build": "build clockwork, monetiser",
    "layout": "layout 1",
    "add": "add monetiser to 3",
    "activate": "activate 3a",
    "pay": "pay 3",
    "discard": "discard steam, steam",
    "skip": "skip haiku",
}
_SYNONYMS = {"visit": "use", "place": "use", "choose": "persona", "decline": "skip"}
# With one of these after it, a verb is only talk: "take care", "keep well".
_TALK = {
    *("care", "well", "safe", "warm", "going", "smiling", "playing", "calm", "cool", "it", "that"),
    *("this", "them", "me", "us", "you", "up", "on", "in", "out", "back", "over", "two", "five"),
    *("attention", "heart", "note", "time", "cover"),
}
_SPACE = re.compile(r"(?:on |at |to )?(?:device |space )?(\d{1,3}) ?([a-z]{0,2})")
_HOME = re.compile(r"(?:on |at |to )?(?:my )?(?:space )?(?:p|persona(?: space)?) ?(\d)")
_SLOT = re.compile(r"(?:^|\s)(?:(?:at|from) )?([a-d]) ?([1-9])$")
_LAYOUT = re.compile(r",? (?:(?:in |as )?layout ([1-9]\d{0,3})|(show layouts?))$")
_AGES = {"1": 1, "2": 2, "3": 3, "i": 1, "ii": 2, "iii": 3, "": 0}


class _Malformed(Exception):
    pass


class Grammar:
    def __init__(self, content: Content) -> None:
        self.tiles = Names("tile", {key: tile.name for key, tile in content.tiles.items()})
        self.personas = Names("persona", {key: p.name for key, p in content.personas.items()})
        self._readers: dict[str, Callable[[str, str], Step]] = {
            verb: getattr(self, f"_{verb}") for verb in _FORMS
        }

    def parse(self, line: str) -> Step | None:
        word, _, rest = without_intent(line).partition(" ")
        word, rest = word.strip(",:"), rest.strip()
        if (verb := _SYNONYMS.get(word, word)) not in _FORMS:
            self._slipped(word, rest)
            return None
        try:
            return self._read(verb, rest)
        except (_Malformed, Unknown) as error:
            if not self._looks_meant(rest, loosely=verb == word):
                return None
            raise Unreadable(f"{error} Write it like '{_FORMS[verb]}'.".strip()) from None
        except Unreadable:
            if rest in _TALK:
                return None
            raise

    def _read(self, verb: str, rest: str) -> Step:
        if verb == "use":
            return self._use(rest, "")
        found = re.fullmatch(r"(.*?),? ?\b(?:with|using) (.+?)((?:,? layout \d+)?)", rest)
        if not found:
            return self._readers[verb](rest, "")
        if verb == "build" and self.tiles.many(found[2])[:1] in ([power] for power in POWERS):
            # "build monetiser with clockwork" names a tile to build with.
            return self._build(f"{found[1]} {found[2]}{found[3]}", "")
        return self._readers[verb](found[1] + found[3], self.tiles.one(found[2]))

    def _looks_meant(self, rest: str, *, loosely: bool) -> bool:
        words = re.findall(r"\w+", rest)
        if len(words) > 8:
            return False
        if self.tiles.knows_any(words) or self.personas.knows_any(words):
            return True
        if len(words) <= 3 and any(re.fullmatch(r"\d{1,2}[a-z]?|[a-dp]\d", word) for word in words):
            return loosely
        return loosely and len(words) <= 1 and rest not in _TALK

    def _slipped(self, word: str, rest: str) -> None:
        """Raise if a mistyped verb stands before the rest of an order."""
        for verb in _FORMS:
            # Alone, "past" and "pars" are words; "psas" and "passs" are not.
            if is_slip(word, verb) and (rest or set(word) == set(verb)):
                try:
                    self._read(verb, rest)
                except (_Malformed, Unreadable):
                    continue
                raise Unreadable(f"If that is an order, write '{f'{verb} {rest}'.strip()}'.")

    def _persona(self, rest: str, by: str) -> Step:
        found = _matched(r"(?:persona )?(\w+),?(?: side)?(?: ([ab]))?(?: side)?", rest)
        return steps.ChoosePersona(self.personas.one(found[1]), found[2] or "")

    def _use(self, rest: str, by: str) -> Step:
        rest, automaton = re.subn(r",? (?:with|using) (?:my |the )?automaton\b", "", rest)
        where, *left_out = re.split(r",? (?:without|but not|except) ", rest, maxsplit=1)
        without = tuple(sorted(set(self.tiles.many("".join(left_out)))))
        home = _HOME.fullmatch(where)
        return steps.Use(f"p{home[1]}" if home else _space(where), bool(automaton), without)

    def _pass(self, rest: str, by: str) -> Step:
        found = _matched(r"(?:(?:my |the |this )?(?:(automaton)|mechanic|turn))?", rest)
        if by not in ("", steps.AUTOMATON):
            raise _Malformed
        return steps.Pass(bool(by or found[1]))

    def _take(self, rest: str, by: str) -> Step:
        at = ""
        if found := _SLOT.search(rest):
            at, rest = found[1] + found[2], rest[: found.start()]
        tiles = self.tiles.many(rest)
        if len(tiles) > 1:
            raise Unreadable("Take one thing a line.")
        if not (tiles or at):
            raise _Malformed
        if tiles and tiles[0] in POWERS:
            return steps.TakeSource(tiles[0], by=by)
        return steps.Take("".join(tiles), at, by=by)

    def _draw(self, rest: str, by: str) -> Step:
        return steps.Draw(_age(rest), by=by)

    def _peek(self, rest: str, by: str) -> Step:
        return steps.Draw(_age(rest), peek=True, by=by)

    def _keep(self, rest: str, by: str) -> Step:
        return steps.Keep(self.tiles.one(rest))

    def _build(self, rest: str, by: str) -> Step:
        rest, layout = _less_layout(rest)
        return steps.Build(self._some(rest), layout, by=by)

    def _layout(self, rest: str, by: str) -> Step:
        return steps.Lay(int(_matched(r"(?:number )?([1-9]\d{0,3})", rest)[1]))

    def _add(self, rest: str, by: str) -> Step:
        rest, layout = _less_layout(rest)
        found = _matched(r"(.+?),? (?:(?:to|onto|on|into) )?(?:device )?(\d{1,3})[a-z]?", rest)
        return steps.Add(self.tiles.one(found[1]), int(found[2]), layout, by=by)

    def _activate(self, rest: str, by: str) -> Step:
        return steps.Activate(_space(rest), by=by)

    def _pay(self, rest: str, by: str) -> Step:
        found = _matched(r"(\d{1,3})(?: pounds?)?(?: (?:to|for|at) (.+))?", rest)
        return steps.Pay(int(found[1]), by=self.tiles.one(found[2]) if found[2] else by)

    def _discard(self, rest: str, by: str) -> Step:
        return steps.Discard(self._some(rest), by=by)

    def _skip(self, rest: str, by: str) -> Step:
        return steps.Skip(self.tiles.one(rest) if rest else "")

    def _some(self, text: str) -> tuple[str, ...]:
        if not (tiles := self.tiles.many(text, counted=True)):
            raise _Malformed
        return tuple(sorted(tiles))


def _matched(pattern: str | re.Pattern[str], text: str) -> re.Match[str]:
    if (found := re.fullmatch(pattern, text)) is None:
        raise _Malformed
    return found


def _space(text: str) -> str:
    found = _matched(_SPACE, text)
    return f"{int(found[1])}{found[2]}"


def _age(text: str) -> int:
    return _AGES[_matched(r"(?:from |at )?(?:age |stack )?([123]|i{0,3})(?: stack)?", text)[1]]


def _less_layout(text: str) -> tuple[str, int]:
    if (found := _LAYOUT.search(text)) is None:
        return text, 0
    return text[: found.start()], steps.ASK if found[2] else int(found[1])
