"""Tell an order line from a near miss and from prose. docs/playing/orders.md lists the orders."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache

from games.engines.core.contract import Step
from games.engines.core.errors import Unreadable
from games.engines.core.lines import is_one_typo_from, without_intent
from games.engines.steampunk_rally.orders.arguments import DICE, DIE, PROJECT, TILES, ArgumentReader
from games.engines.steampunk_rally.orders.keywords import PROSE, Vocabulary
from games.engines.steampunk_rally.orders.plan_line import read_plan

_USUAL_LENGTH = 80
_PICK_WORDS = ("pick", "take", "draft", "build", "choose", "keep")
# These also start addresses and job titles, where any card's word may follow by chance.
_EVERYDAY = ("project", "place", "lower", "gear", "run", "reveal", "canal", "roll", "rank")
_OVERCHARGE = "Write 'overcharge' alone when asked, or 'use h4 on afterburner, overcharge'."

FORMS = {
    "inventor": "inventor curie",
    "project": "project a",
    "place": "place crowd on 12' or 'place none",
    "attach": "attach b",
    "sell": "sell b dice' or 'sell b cogs",
    "stash": "stash d",
    "vent": "vent h5' or 'vent h5 by 2",
    "play": "play weather machine",
    "bulb": "bulb' or 'bulb reinforce",
    "use": "use e4 e1 on ion thrusters",
    "raise": "raise e3",
    "lower": "lower e3",
    "reroll": "reroll e1",
    "gear": "gear up ramjet' or 'gear up ramjet, slot 2",
    "run": "run h3 s4 e5' or 'run longest",
    "reveal": "reveal",
    "canal": "canal h5' or 'canal none",
    "buy": "buy heat",
    "rails": "rails e3",
    "pony": "pony s2",
    "choose": "choose left",
    "discard": "discard thermocouple",
    "scrap": "scrap thermocouple, flywheel",
    "store": "store h5' or 'store none",
    "roll": "roll",
    "rank": "rank f i k p n m",
    "arrange": "arrange' or 'arrange 1:a1 2:b1",
}
_TILE = "|".join(TILES)
_ALIASES = re.compile(
    r"^(?:(?P<reroll>re roll)|(?P<bulb>(?:(?:use|flip) )?(?:the |my )?(?:light ?)?bulb)"
    r"|(?P<rails>(?:ride|use) (?:the )?rails)|(?P<pony>(?:use )?(?:the )?steam pony)"
    r"|(?P<choose>go(?= left$| right$))|(?P<attach>construct|atach)"
    r"|(?P<project>(?:(?:choose|keep|pick|take) (?:secret )?|secret )project)"
    rf"|(?P<reveal>(?:play|use|flip|fire|activate)(?= {PROJECT}(?:,| if | when |$)))"
    rf"|(?P<raise>increase(?= [hsef]\d))|(?P<lower>(?:decrease|reduce)(?= [hsef]\d))"
    rf"|(?P<place>(?:place|put)(?= (?:the |an? )?(?:{_TILE})))"
    rf"|(?P<use>(?:place|put)(?= {DIE})))\b"
)
# Answers that are orders without their "choose".
_BARE_ANSWER = re.compile(r"(?:(?:no|dont) )?overcharge|no pay|pay [hsef]\d")
_CONDITION_FIRST = re.compile(
    r"^(?:if|when) (?:(?:i am |im |i get )?(?:hit|attacked|pushed)|(?:any|some)(?:one|body) "
    r"(?:hits|attacks|pushes) me),? (?:(?:play|use) |(reveal)\b ?)([^,]*)$"
)


class Grammar:
    def __init__(
        self, cards: Iterable[str], inventors: Iterable[str], projects: Iterable[str] = ()
    ) -> None:
        self._words = Vocabulary(cards, inventors)
        self._projects = list(projects)
        self._step = ArgumentReader(self._words, self._projects).step
        # Most turns are made of the same few thousand lines, and a step never changes.
        self._known = lru_cache(maxsize=4096)(self._parse)

    def parse(self, line: str) -> Step | None:
        return self._known(line) if len(line) <= _USUAL_LENGTH else self._parse(line)

    def _parse(self, line: str) -> Step | None:
        if plan := read_plan(line):
            return plan
        verb, rest = _split(line)
        if verb in FORMS and (step := self._step(verb, rest)):
            return step
        # Not in `FORMS`, since these words start many a line that is not about the race.
        if verb in ("cancel", "dont", "withdraw") and (step := self._step("cancel", rest)):
            return step
        if hint := self._hint(verb, rest) or self._hint_from_intent(line):
            raise Unreadable(hint)
        return None

    def _hint(self, word: str, rest: str) -> str:
        """What to write instead, if a line that is no order was meant for one."""
        if word in _PICK_WORDS and (hint := self._hint_for_a_pick(rest)):
            return hint
        if word in FORMS:
            return f"Write it like '{FORMS[word]}'." if self._sounds_meant(word, rest) else ""
        if word == "overcharge" or is_one_typo_from(word, "overcharge"):
            meant = rest.isdecimal() or self._words.starts_name(rest) or _has_die(rest)
            return _OVERCHARGE if meant and word[-1] not in "ds" else ""
        for verb in FORMS:
            if self._is_slip(word, verb, rest) and self._step(verb, rest):
                return f"Did you mean '{f'{verb} {rest}'.strip()}'?"
        if re.match(r"[hsef]\d\b", word) and self._step("use", f"{word} {rest}"):
            return f"Did you mean 'use {word} {rest}'?"
        if re.search(r" on \d+$", f" {rest}") and self._step("place", f"{word} {rest}"):
            return f"Did you mean 'place {word} {rest}'?"
        return ""

    def _hint_for_a_pick(self, rest: str) -> str:
        if rest in self._projects:
            return f"Did you mean 'project {rest}'?"
        if re.fullmatch("[a-d1-4]", rest) or rest in self._words.cards:
            hint = f"Say what to do with it: 'attach {rest}' or 'sell {rest} dice'."
            may_be_a_project = self._projects and rest in ("a", "b")
            return f"{hint} For a project, write 'project {rest}'." if may_be_a_project else hint
        return f"Did you mean 'inventor {rest}'?" if self._words.is_inventor(rest) else ""

    def _is_slip(self, word: str, verb: str, rest: str) -> bool:
        if len(word) < 3 or word in PROSE or not is_one_typo_from(word, verb):
            return False
        # "Dear", "year", "tower" and "sun" are real words, not typing slips.
        if verb in _EVERYDAY and word[0] != verb[0]:
            return False
        alone = not rest and (set(word) == set(verb) or verb == "reveal")
        return alone or self._is_plain(verb, rest)

    def _hint_from_intent(self, line: str) -> str:
        meant = without_intent(line)
        verb, rest = _split(meant)
        if meant != line and verb in FORMS and self._is_plain(verb, rest):
            return f"If that is an order, write '{meant}'." if self._step(verb, rest) else ""
        return ""

    def _is_plain(self, verb: str, rest: str) -> bool:
        """Whether the words after a doubtful verb are surely about the game."""
        if verb == "inventor":
            return self._words.is_inventor(rest)
        if verb in _EVERYDAY:
            return self._suits(verb, rest)
        return bool(re.match(r"[hsef]\d\b", rest)) or self._words.known_share(rest) > 0.5

    def _suits(self, verb: str, rest: str) -> bool:
        """Whether the words are, or are close to, the kind of thing that an everyday verb takes."""
        if _has_die(rest) or re.fullmatch(r"\d\d?|(?:\d,? )+\d", rest):
            return True
        match verb:
            case "project":
                close = get_close_matches(rest, self._projects, cutoff=0.8)
                return bool(close or re.match(r"[ab](?:$|,| and\b| or\b)", rest))
            case "place":
                tile = re.sub(r"^(?:the|an?) | tile\b.*|(?: (?:on|at|space))* \d+$", "", rest)
                close = get_close_matches(tile, TILES, cutoff=0.8)
                return bool(close or re.fullmatch(r"(?:(?:a )?tile )?on \d+", rest))
            case "gear":
                name = re.sub(r"^up ?| up$", "", rest)
                return name.isdecimal() or not name or self._words.holds_name(name)
            case "roll":
                return False
            case "rank":
                return self._words.holds_name(rest) or bool(re.match(r"\d?[b-p]\b", rest))
            case "reveal":
                return not rest or "project" in rest or self._words.holds_name(rest)
        run = verb == "run" and (rest in ("all", "longest") or rest in "123456789")
        return run or (len(rest) > 2 and bool(re.fullmatch(DICE, rest)))

    def _sounds_meant(self, verb: str, rest: str) -> bool:
        length = len(rest.split())
        if verb in _EVERYDAY:
            return not rest or (length <= 14 and self._suits(verb, rest))
        # Other letters too: a player may name dice by the colours red and yellow.
        if re.search(r"\b[hsefry]\d\b|\d: ?[a-z]\d", rest) or self._words.holds_name(rest):
            return length <= 14 or verb in ("scrap", "arrange")
        if re.match(r"[b-d]\b", rest) and length <= 5:
            return True
        if verb in ("attach", "sell", "stash") and re.match(r"[1-4]\b|a (?:for|to)\b", rest):
            return length <= 5
        if verb in ("vent", "reroll", "store") and rest in ("all", "everything"):
            return True
        return not rest or (length <= 8 and self._is_plain(verb, rest))


def _has_die(text: str) -> bool:
    return bool(re.search(r"\b(?:[hsef]\d)+\b", text))


def _split(line: str) -> tuple[str, str]:
    line = re.sub(r"^over charge\b", "overcharge", line)
    line = _CONDITION_FIRST.sub(lambda m: f"{m[1] or 'play'} {m[2]}".strip() + " if hit", line)
    line = re.sub(r"^gearup\b", "gear up", line)
    if _BARE_ANSWER.fullmatch(answer := line.removesuffix(" it")):
        return "choose", answer
    if alias := _ALIASES.match(line):
        line = f"{alias.lastgroup}{line[alias.end() :]}"
    verb, _, rest = re.sub(r"^(\w+)[:,][:, ]*", r"\1 ", line).partition(" ")
    return verb, rest
