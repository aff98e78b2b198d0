"""Read a tidied line as an order, a near miss or prose."""

import re
from collections.abc import Callable

from games.engines.core.contract import Step
from games.engines.core.errors import RunTogether, Unreadable
from games.engines.core.lines import is_one_typo_from, without_intent
from games.engines.steam_works.content.box import POWERS
from games.engines.steam_works.content.reader import Content
from games.engines.steam_works.orders.lookup import NUMBERS, Names, Unknown
from games.engines.steam_works.rules import steps
from games.engines.steam_works.rules.notation import write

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
_SYNONYMS = {
    **dict.fromkeys(("visit", "place", "send", "go"), "use"),
    **dict.fromkeys(("get", "grab"), "take"),
    "manufacture": "build",
    "choose": "persona",
    "decline": "skip",
}
_HINTS = {
    "use": "Name the space, as in 'use 3a' or 'use p1'.",
    "add": "Name a tile and a device, as in 'add monetiser to 3'.",
    "discard": "Name each one, as in 'discard steam, steam'.",
}
# With one of these next, a verb is only talk, whatever follows: "take care, Eva", "keep up steam".
_IDIOMS = {
    *("care", "well", "safe", "warm", "going", "smiling", "playing", "calm", "cool", "up"),
    *("attention", "heart", "note", "time", "cover", "your", "me", "us", "you"),
}
# These are talk when they are all that follows: "take that", "take five".
_TALK = {"it", "that", "this", "them", "on", "in", "out", "back", "over", "two", "five", "day"}
# After a verb these show an order, which must not be passed over in silence.
_OF_THE_GAME = {"belt", "tile", "source", "stack", "mechanic", "rightmost", "first", "second"}
# A slip away from a verb, but more likely a date: "May 3".
_NOT_SLIPS = {"may", "day", "week"}
_WHOSE = r"(?:my (?:own )?|[^\W\d]+s )?"  # "bob's" has lost its apostrophe by now
_MECHANIC_TO = r"(?:(?:a |my |the )?mechanic )?(?:on |onto |at |to )?"
_TO = _MECHANIC_TO + _WHOSE
_SPACE = re.compile(_TO + r"(?:device |space |source )?(\d{1,3})(?:,? source)? ?(([a-z])\3?|)")
_HOME = re.compile(_TO + r"(?:persona )?(?:space )?(?:p|persona(?: space)?) ?(\d{1,2})")
_ADD = re.compile(r"(.+?),? (?:(?:to|onto|on|into) " + _WHOSE + r")?(?:device )?(\d{1,3})[a-z]?")
_NEW = r"(?:my )?new(?:est)?\b(?: device)?(?P<tile>.*?)(?: device)?"
_NEW_SPACE = re.compile(_MECHANIC_TO + _NEW + r"(?:,?(?: source| space)? (?P<letter>[a-z]))?")
_ADD_TO_NEW = re.compile(r"(.+?),? (?:to|onto|on|into) " + _NEW + r"(?: [a-z])?")
_HOW_OFTEN = re.compile(
    r"\b(?:just |only )?(once|twice|[1-9] times|(?:the )?(?:second|2nd) time)\b"
)
_NEXT_ORDER = re.compile(rf"(?:,? and|,) (?=(?:{'|'.join(_FORMS)})\b)")
_NEXT_TURN = re.compile(
    r"(?:and |then )?(?:on |for )?(?:my )?next turn[,:]? (.+)|(.+?),? next turn"
)
# Without a verb or "side", "Eva B" is more likely a signature.
_SIDE = re.compile(
    r"(?:(?:be|play(?: as)?|pick) |(?=.* side ))(?P<who>\w+),? (?:side )?(?P<side>[ab])"
)
_PLACE = re.compile(r"\d{1,2}[a-z]?|[a-dp]\d")
_WITH = re.compile(r"(.*?),? ?\b(?:with|using) (.+?)((?:,? layout \d+|,? show layouts?)?)")
_WITH_AUTOMATON = re.compile(r"(?:^|,? (?:with|using) )(?:my |the )?automaton\b")
_WITH_MECHANIC = re.compile(r",? ?\b(?:with|using) (?:a |my |the |this )?mechanic\b")
_REWARD = re.compile(
    r",? (?:for|to (?:get|take|gain)) \d+(?: (?:prestige|points?|chips?|pounds?))*$"
)
_MONEY = re.compile(r"(?:the |my )?(?:\d+|(?:\d+ )?(?:money|cash|pounds?|prestige))")
_SLOT = re.compile(r"(?:^|\s)(?:(?:at|from) )?([a-d]) ?([1-9])$")
_LAYOUT = re.compile(r",? (?:(?:in |as )?layout ([1-9]\d{0,3})|(show layouts?))$")
_STACK = re.compile(
    r"(?:a tile ?)?(?:from |at )?(?:the )?(?:age |stack )?([123]|i{0,3})(?: stack)?"
)
_AGES = {"1": 1, "2": 2, "3": 3, "i": 1, "ii": 2, "iii": 3, "": 0}


class _Malformed(Exception):
    pass


class Grammar:
    def __init__(self, content: Content) -> None:
        self.tiles = Names("tile", {key: tile.name for key, tile in content.tiles.items()})
        self.personas = Names("persona", {key: p.name for key, p in content.personas.items()})
        self._sources = {key for key, tile in content.tiles.items() if tile.role == "source"}
        self._readers: dict[str, Callable[[str, str], Step]] = {
            verb: getattr(self, f"_{verb}") for verb in _FORMS
        }

    def parse(self, line: str) -> Step | None:
        # A keyboard may give digits of another script.
        line = re.sub(r"\d", lambda digit: str(int(digit[0])), without_intent(line))
        if later := _NEXT_TURN.fullmatch(line):
            return self._for_later(later[1] or later[2])
        if (side := _SIDE.fullmatch(line)) and side["who"] in self.personas.exact:
            return self._persona(f"{side['who']} {side['side']}", "")
        word, _, rest = re.sub(r"^(?:use|choose|take) (?=layout)", "", line).partition(" ")
        word, rest = word.strip(",:"), rest.strip()
        if word in POWERS and not rest:
            raise Unreadable(f"If that is an order, write 'take {word}'.")
        if word == "give":
            return self._give(rest)
        if (verb := _SYNONYMS.get(word, word)) not in _FORMS:
            self._refuse_typo(word, rest)
            return None
        try:
            return self._read(verb, rest)
        except (_Malformed, Unreadable) as error:
            words = re.findall(r"\w+", rest)
            if rest in _TALK or not _IDIOMS.isdisjoint(words[:1]):
                return None
            doubtful = isinstance(error, _Malformed | Unknown)
            if doubtful and not self._looks_meant(words, loosely=verb == word):
                return None
            if not _FORMS.keys().isdisjoint(set(words) - {"layout", "persona"}):
                raise RunTogether(_NEXT_ORDER.split(line)) from None
            if verb not in ("pay", "discard") and _REWARD.search(f" {rest}"):
                raise Unreadable("Leave out the amount: it is worked out for you.") from None
            if not doubtful or str(error).endswith("?"):
                raise
            hint = _HINTS.get(verb, f"Write it like '{_FORMS[verb]}'.")
            raise Unreadable(f"{error} {hint}".strip()) from None

    def _for_later(self, order: str) -> Step | None:
        """Refuse an order for "next turn": it may be chat, but must not be dropped silently."""
        try:
            step = self.parse(order)
        except Unreadable:
            return None
        if step:
            raise Unreadable(f"To keep that for your next turn, write 'queue {write(step)}'.")
        return None

    def _give(self, rest: str) -> Step | None:
        """Read `give` as `pay` or `discard`. It is common in chat, so a bad one counts as prose."""
        for verb in ("pay", "discard"):
            try:
                return self._read(verb, rest)
            except (_Malformed, Unreadable):
                continue
        return None

    def _read(self, verb: str, rest: str) -> Step:
        rest = _WITH_MECHANIC.sub("", rest)
        if verb == "use":
            return self._use(rest, "")
        if verb in ("pay", "discard"):
            rest = re.sub(r" (?:to|for|at|on) ", " with ", _REWARD.sub("", rest))
        elif verb == "build":
            rest = re.sub(r"^(?:a )?(?:new )?device[,:]? (?:from |of |out of )?", "", rest)
        if not (found := _WITH.fullmatch(rest)):
            return self._readers[verb](rest, "")
        if verb == "build" and self._builds_with(found[1], found[2]):
            return self._build(f"{found[1]} {found[2]}{found[3]}", "")
        return self._readers[verb](found[1] + found[3], self.tiles.one(found[2]))

    def _builds_with(self, before: str, after: str) -> bool:
        """Whether `with` names more tiles, as in "build monetiser with clockwork"."""
        named = self.tiles.many(after)
        if len(named) != 1 or named[0] in self._sources:
            return True
        return len(self.tiles.many(_split_layout(before)[0], counted=True)) < 2

    def _looks_meant(self, words: list[str], *, loosely: bool) -> bool:
        if self.tiles.opens(words) or self.personas.knows_any(words[:1]):
            return True
        if len(words) > 8:
            return False
        if self.tiles.knows_any(words) or (loosely and not _OF_THE_GAME.isdisjoint(words)):
            return True
        if any(map(_PLACE.fullmatch, words if len(words) <= 3 else words[:1])):
            return loosely or not any(map(str.isdigit, words))
        return loosely and len(words) <= 1

    def _refuse_typo(self, word: str, rest: str) -> None:
        """Raise if a mistyped verb stands before the rest of an order, or a space stands alone."""
        if not rest and (alone := re.fullmatch(r"(?:use)?(p[1-4]|\d{1,2}[a-d])", word)):
            raise Unreadable(f"If that is an order, write 'use {alone[1]}'.")
        for verb in _FORMS if word not in _NOT_SLIPS else ():
            # Alone, "past" and "pars" are words; "psas" and "passs" are not.
            if is_one_typo_from(word, verb) and (rest or set(word) == set(verb)):
                try:
                    self._read(verb, rest)
                except (_Malformed, Unreadable):
                    continue
                raise Unreadable(f"If that is an order, write '{f'{verb} {rest}'.strip()}'.")

    def _persona(self, rest: str, by: str) -> Step:
        found = _matched(r"(?:persona )?(\w+),?(?: side)?(?: ([ab]))?(?: side)?", rest)
        return steps.ChoosePersona(self.personas.one(found[1]), found[2] or "")

    def _use(self, rest: str, by: str) -> Step:
        rest, automaton = re.subn(_WITH_AUTOMATON, "", rest)
        where, *left_out = re.split(r",? (?:without|but not|except) ", rest.strip(), maxsplit=1)
        how = bool(automaton), *self._left_off("".join(left_out))
        if new := _NEW_SPACE.fullmatch(where):
            return self._on_new(steps.Use(f"0{new['letter'] or ''}", *how), new)
        home = _HOME.fullmatch(where)
        return steps.Use(f"p{int(home[1])}" if home else _space(where), *how)

    def _left_off(self, text: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """A `Use`'s `without` and `fewer`. "Once" belongs to the name just before it."""
        *pieces, last = _HOW_OFTEN.split(text)
        without, fewer = set(self.tiles.many(last)), []
        for names, often in zip(pieces[::2], pieces[1::2], strict=True):
            if not (tiles := self.tiles.many(names)):
                raise Unreadable("Name the component first, as in 'use 3a without inflator once'.")
            without.update(tiles[:-1])
            fewer += tiles[-1:] * (int(often[0]) if "times" in often else 1 + (often == "twice"))
        return tuple(sorted(without)), tuple(sorted(t for t in fewer if t not in without))

    def _pass(self, rest: str, by: str) -> Step:
        rest = re.sub(r",? ?(?:for now|again|this time|and collect(?: income| wages?)?)$", "", rest)
        found = _matched(r"(?:(?:my |the |this )?(?:(automaton)|mechanic|turn))?", rest)
        if by not in ("", steps.AUTOMATON):
            raise _Malformed
        return steps.Pass(bool(by or found[1]))

    def _take(self, rest: str, by: str) -> Step:
        if _MONEY.fullmatch(rest):
            raise Unreadable("Money and prestige come by themselves. Leave this line out.")
        at, rest = "", re.sub(r" (?:from|off) (?:the |a )?(?:conveyor )?belts?$", "", rest)
        if found := _SLOT.search(rest):
            at, rest = found[1] + found[2], rest[: found.start()]
        tiles = self.tiles.many(rest)
        if len(tiles) > 1:
            raise Unreadable(f"Take one thing a line, as in 'take {tiles[0]}; take {tiles[1]}'.")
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
        rest, layout = _split_layout(rest)
        return steps.Build(self._some(rest), layout, by=by)

    def _layout(self, rest: str, by: str) -> Step:
        return steps.Lay(int(_matched(r"(?:number )?([1-9]\d{0,3})", rest)[1]))

    def _add(self, rest: str, by: str) -> Step:
        rest, layout = _split_layout(rest)
        if new := _ADD_TO_NEW.fullmatch(rest):
            return self._on_new(steps.Add(self.tiles.one(new[1]), 0, layout, by=by), new)
        found = _matched(_ADD, rest)
        return steps.Add(self.tiles.one(found[1]), int(found[2]), layout, by=by)

    def _activate(self, rest: str, by: str) -> Step:
        if new := _NEW_SPACE.fullmatch(rest):
            return self._on_new(steps.Activate(f"0{new['letter'] or ''}", by=by), new)
        return steps.Activate(_space(rest), by=by)

    def _on_new(self, step: steps.Use | steps.Activate | steps.Add, new: re.Match[str]) -> Step:
        return steps.OnNew(step, self.tiles.one(new["tile"]) if new["tile"] else "")

    def _pay(self, rest: str, by: str) -> Step:
        money = _matched(rf"(\d{{1,3}}|{'|'.join(NUMBERS)})(?: pounds?| quid)?", rest)[1]
        return steps.Pay(NUMBERS.get(money) or int(money), by=by)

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
    return _AGES[_matched(_STACK, text)[1]]


def _split_layout(text: str) -> tuple[str, int]:
    if (found := _LAYOUT.search(text)) is None:
        return text, 0
    return text[: found.start()], steps.ASK if found[2] else int(found[1])
