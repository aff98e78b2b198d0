"""Read the words after an order's verb into a step, if they make one."""

import re
from collections.abc import Callable, Sequence

from games.engines.core.contract import Step
from games.engines.steampunk_rally.content.dice import COLOURS, LETTERS
from games.engines.steampunk_rally.content.track import CHALLENGE_TILES
from games.engines.steampunk_rally.orders.keywords import ANSWERS, Vocabulary
from games.engines.steampunk_rally.rules import steps
from games.engines.steampunk_rally.rules.express.ranking import LETTERS as RANKING_LETTERS
from games.engines.steampunk_rally.rules.steps import Answer

_COLOUR = "heat|steam|electricity|electric|elec|fusion"
_PAINTS = {"red": "heat", "blue": "steam", "yellow": "electricity"}
_LOT = "hh+|ss+|ee+|ff+"  # as a button shows it
DIE = (
    rf"(?:(?:best|highest|lowest|worst|all) )?(?:{_COLOUR}|[hsef])(?: ?\d)?(?: die| dice)?(?![\w:])"
)
DICE = rf"{DIE}(?:(?:,| and|, and)? {DIE})*"
_ON = "(?:on|onto|in|into|to|from)"
_CELL = r"(\d{1,2}):([a-z])([1-9]\d?)"
_NAME = r"[^\W_]+(?: [^\W_]+){0,5}"
_FILLERS = re.compile(r"^(?:the|my|card|part|boost|number) ")
_SLOT = "(heat|steam|electricity|electric|elec)"
# Answers of several words that may follow a card's name with no comma.
_TRAILING = re.compile(
    rf"(.+?) ((?:(?:no|dont) |(?:and|with) )overcharge|(?:in )?(?:the |an? )?{_SLOT} slot"
    rf"|as {_SLOT})"
)
_IF_HIT = "(?:if|when) (?:i am |im |i get )?(?:hit|attacked)"
PROJECT = "(?:(?:my|the) )?(?:secret )?project"
TILES = [tile.replace("-", " ") for tile in (*CHALLENGE_TILES, "crowd")]


class _Mismatch(Exception):
    pass


class ArgumentReader:
    """`step` calls the method that is named after the verb, such as `_vent`."""

    def __init__(self, words: Vocabulary, projects: Sequence[str]) -> None:
        self._words, self._projects = words, projects

    def step(self, verb: str, rest: str) -> Step | None:
        reader: Callable[[str], Step] = getattr(self, f"_{verb}")
        try:
            return reader(rest)
        except _Mismatch:
            return None

    def _card(self, text: str, *, optional: bool = False) -> str:
        if text in self._words.cards or (optional and text in ("", "it")):
            return "" if text == "it" else text
        while (shorter := _FILLERS.sub("", text)) != text:
            text = shorter
        if not re.fullmatch(_NAME, text) or self._words.is_prose(text):
            raise _Mismatch
        # A short unknown name is an order for a missing card; a phrase needs a word of ours.
        phrase = len(text.split()) > 2 or text.startswith(("a ", "an "))
        if phrase and not (self._words.known_share(text) or self._words.is_inventor(text)):
            raise _Mismatch
        return text

    def _card_and_answers(self, text: str) -> tuple[str, tuple[Answer, ...]]:
        card, _, later = text.partition(", ")
        answers = self._answers(later)
        # The comma is easily left out: "play spare parts cogs".
        if (found := _TRAILING.fullmatch(card)) and card not in self._words.cards:
            card, answers = found[1], (*self._answer(found[2]), *answers)
        while " " in card and card.split()[-1] in ANSWERS and not self._words.starts_name(card):
            card, word = card.rsplit(" ", 1)
            card, answers = card.removesuffix(" for"), (Answer(ANSWERS[word]), *answers)
        return self._card(card), answers

    def _answers(self, text: str) -> tuple[Answer, ...]:
        pieces = self._words.split_list(text) if text else []
        return tuple(answer for piece in pieces for answer in self._answer(piece))

    def _answer(self, text: str) -> list[Answer]:
        text = re.sub(r"^(?:go|for|take|and|with|gain(?! first)) ", "", text)
        if found := re.fullmatch(rf"(pay|discard) ({DIE})(?: {_ON} (.+))?", text):
            return [Answer(found[1], _die(found[2]), self._card(found[3] or "", optional=True))]
        if found := re.fullmatch("lose (.+)", text):
            return [Answer("lose", card=self._card(found[1]))]
        if found := re.fullmatch(rf"(?:in )?(?:the |an? )?{_SLOT} slot|as {_SLOT}", text):
            return [Answer("slot", card=ANSWERS[found[1] or found[2]])]
        if found := re.fullmatch("(.+) first", text):
            return [Answer("first", card=ANSWERS.get(found[1]) or self._card(found[1]))]
        words = [text] if text in ANSWERS else text.split()
        if not words or not all(word in ANSWERS for word in words):
            raise _Mismatch
        return [Answer(ANSWERS[word]) for word in words]

    def _inventor(self, rest: str) -> Step:
        wishes = tuple(self._card(name) for name in re.split(",? or |, ", rest))
        if " " in rest and not any(map(self._words.is_inventor, rest.split())):
            raise _Mismatch
        return steps.ChooseInventor(wishes)

    def _project(self, rest: str) -> Step:
        # "Project manager" is a signature, so only a project's own name or letter is an order.
        name = re.sub(r"^[ab12] ", "", rest)
        if not (re.fullmatch("[a-d12]", rest) or _names_matching(name, self._projects)):
            raise _Mismatch
        return steps.ChooseProject(rest)

    def _place(self, rest: str) -> Step:
        if rest in ("none", "nothing", "no tile"):
            return steps.PlaceTile("")
        on = "((?:on|at|beside) )?(?:space )?"
        found = _match(rf"(?:the |an? )?(.+?)s?(?: tile)? {on}(\d{{1,3}})", rest)
        tiles = _names_matching(found[1], TILES)
        # "Place Station 5" is an address.
        if len(tiles) != 1 or not (found[2] or found[1] == tiles[0].removesuffix("s")):
            raise _Mismatch
        return steps.PlaceTile(tiles[0].replace(" ", "-"), int(found[3]))

    def _attach(self, rest: str) -> Step:
        return steps.Attach(self._card(rest, optional=True))

    def _stash(self, rest: str) -> Step:
        return steps.Stash(self._card(rest, optional=True))

    def _sell(self, rest: str) -> Step:
        card, _, last = rest.rpartition(" ")
        if card in self._words.cards and last in ("dice", "cogs"):
            return steps.Sell(card, last)  # whole, for a name that ends like a reward
        before = r"(?:(?:for |(?P<card>.+?),? (?:for )?)(?:(?P<count>\d) )?)??"
        colour = f"(?:{_COLOUR}|{'|'.join(_PAINTS)})(?: dic?e)?|{_LOT}"
        found = re.fullmatch(rf"{before}(?P<reward>cogs?|dice|die|{colour})", rest)
        if not found or rest in self._words.cards:
            return steps.Sell(self._card(rest, optional=True), "")
        word = found["reward"].split()[0]
        lot = COLOURS[word[0]] if re.fullmatch(_LOT, word) else "dice"
        reward = ANSWERS.get(word) or _PAINTS.get(word, lot)
        count = 0 if reward == "cogs" else int(found["count"] or 0)
        return steps.Sell(self._card(found["card"] or "", optional=True), reward, count)

    def _vent(self, rest: str) -> Step:
        # No "to" here: "vent h5 to 2" does not mean part 2.
        by = "(?: by ([1-6]))?"
        found = _match(rf"({DICE}){by}(?: (?:on|in|from|off) (.+?))?{by}", rest)
        part = self._card(found[3] or "", optional=True)
        return steps.Vent(_dice(found[1]), part, int(found[2] or found[4] or 0))

    def _play(self, rest: str) -> Step:
        if found := re.fullmatch("(.+?),? if (?:needed|necessary)", rest):
            return steps.Play(self._card(found[1]), if_needed=True)
        if found := re.fullmatch(rf"(.+?),? {_IF_HIT}(?:,? (.+))?", rest):
            card, answers = self._card_and_answers(found[1])
            return steps.IfHit(card, answers + self._answers(found[2]))
        card, answers = self._card_and_answers(rest)
        return steps.Play(card, answers=answers)

    def _cancel(self, rest: str) -> Step:
        card = _match(rf"(?:(?:play|use|reveal)(?:ing)? )?(.*?),? ?\b{_IF_HIT}", rest)[1]
        return steps.CancelIfHit("" if re.fullmatch(f"{PROJECT}|", card) else self._card(card))

    def _bulb(self, rest: str) -> Step:
        return steps.Bulb(self._answers(rest))

    def _use(self, rest: str) -> Step:
        found = _match(rf"({DICE}) {_ON} (.+)", rest)
        dice, (place, _, later) = _dice(found[1]), found[2].removeprefix("the ").partition(", ")
        if place in ("rails", "smooth rails") and len(dice) == 1:
            return steps.Rails(dice[0], self._answers(later))
        if place in ("pony", "steam pony") and len(dice) == 1 and not later:
            return steps.Pony(dice[0])
        if re.fullmatch(PROJECT, found[2]):
            return steps.Run(dice)
        return steps.Use(dice, *self._card_and_answers(found[2]))

    def _raise(self, rest: str) -> Step:
        return steps.Raise(*_turned(rest))

    def _lower(self, rest: str) -> Step:
        return steps.Lower(*_turned(rest))

    def _gear(self, rest: str) -> Step:
        found = _match(r"(up )?(?!up$|up for |for )(.+?)(?:,? slot ([1-9]))?", rest)
        # "Gear Street" is an address.
        if not (found[1] or found[2].isdecimal() or self._words.starts_name(found[2])):
            raise _Mismatch
        return steps.GearUp(self._card(found[2]), int(found[3] or 0))

    def _run(self, rest: str) -> Step:
        if re.fullmatch("(?:the )?(?:longest|best)(?: run)?", rest):
            return steps.Run(())
        found = _match(rf"(?:({DICE})|([1-9](?:,? [1-9])+))(?: {_ON} {PROJECT})?", rest)
        return steps.Run(_dice(found[1]) if found[1] else tuple(re.findall(r"\d", found[2])))

    def _reveal(self, rest: str) -> Step:
        rest = re.sub(rf"^(?:{PROJECT}|it)(?:,? |$)", "", rest)
        if found := re.fullmatch(rf"{_IF_HIT}(?:,? (.+))?", rest):
            return steps.IfHit("", self._answers(found[1]))
        name, _, later = rest.partition(", ")
        named = name not in ANSWERS and _names_matching(name, self._projects)
        return steps.Reveal(self._answers(later if named else rest))

    def _canal(self, rest: str) -> Step:
        if rest in ("none", "nothing"):
            return steps.Canal("")
        found = _match(rf"(?:discard )?({DIE})(?: (?:on|in|from|off) (.+))?", rest)
        return steps.Canal(_die(found[1]), self._card(found[2] or "", optional=True))

    def _reroll(self, rest: str) -> Step:
        return steps.Reroll(_dice(_match(DICE, rest)[0]))

    def _buy(self, rest: str) -> Step:
        found = _match(rf"(?:an? )?({_COLOUR})?(?: ?die)?", rest)
        return steps.Buy(ANSWERS.get(found[1], ""))

    def _rails(self, rest: str) -> Step:
        found = _match(rf"(?:with )?({DIE})?,? ?(.*)", rest)
        return steps.Rails(_die(found[1] or "lowest e"), self._answers(found[2]))

    def _pony(self, rest: str) -> Step:
        return steps.Pony(_die(_match(rf"(?:with )?({DIE})?", rest)[1] or "lowest s"))

    def _choose(self, rest: str) -> Step:
        if not rest:
            raise _Mismatch
        return steps.Choose(self._answers(rest))

    def _discard(self, rest: str) -> Step:
        if re.match(r"[hsef]\d\b", rest):
            return self._choose(f"discard {rest}")
        return steps.Discard(self._card(rest))

    def _scrap(self, rest: str) -> Step:
        numbers = re.fullmatch(r"\d+(?: \d+)*", rest)
        names = rest.split() if numbers else self._words.split_list(rest)
        return steps.Scrap(tuple(self._card(name) for name in names))

    def _store(self, rest: str) -> Step:
        return steps.Store(() if rest in ("none", "nothing") else _dice(_match(DICE, rest)[0]))

    def _roll(self, rest: str) -> Step:
        _match("(?:(?:the |my )?dice|them|em)?", rest)
        return steps.Roll()

    def _rank(self, rest: str) -> Step:
        # Letters, which may be run together, or set out by hand as in "1: f 2: i k".
        bare = re.sub(r"\b(?:(?:pick|hand) )?[1-3]:| (?:then|and|or|else)\b", " ", rest)
        letters = re.sub("[, ]", "", bare)
        spaced = all(len(word) == 1 for word in re.findall("[a-z]+", bare))
        if re.fullmatch("[a-z]{1,12}", letters) and (spaced or self._are_letters(letters)):
            return steps.Rank(tuple(letters))
        listed = self._words.split_list(rest)
        names = [name if len(name) == 1 else self._card(name) for name in listed]
        if not all(len(name) == 1 or self._words.starts_name(name) for name in names):
            raise _Mismatch
        return steps.Rank(tuple(names))

    def _are_letters(self, text: str) -> bool:
        """Whether these are the letters of a ranking, and not a word."""
        ranked = set(text) <= set(RANKING_LETTERS) and len(set(text)) == len(text)
        return ranked and not (self._words.starts_name(text) or self._words.is_prose(text))

    def _arrange(self, rest: str) -> Step:
        items = rest.replace(",", " ").split()
        cells = [_match(_CELL, item).groups() for item in items]
        return steps.Arrange(tuple((int(n), ord(x) - ord("a"), int(y) - 1) for n, x, y in cells))


def _match(pattern: str, text: str) -> re.Match[str]:
    if not (found := re.fullmatch(pattern, text)):
        raise _Mismatch
    return found


def _turned(text: str) -> tuple[str, int, int]:
    found = _match(rf"({DIE})(?: by ([1-9])| to [hsef]?([1-9]))?", text)
    return _die(found[1]), int(found[2] or 1), int(found[3] or 0)


def _dice(text: str) -> tuple[str, ...]:
    return tuple(_die(die) for die in re.findall(rf"\b{DIE}", text))


def _die(text: str) -> str:
    """A die's one spelling: "h5", "heat", "best heat", "lowest heat" or "all heat"."""
    found = _match(r"(?:(best|highest|lowest|worst|all) )?([hsef])[a-z]*(?: ?(\d))?.*", text)
    which = {"highest": "best", "worst": "lowest"}.get(found[1], found[1])
    if found[3]:
        return f"{found[2]}{found[3]}"
    colour = next(name for name, letter in LETTERS.items() if letter == found[2])
    return f"{which} {colour}" if which else colour


def _names_matching(words: str, names: Sequence[str]) -> list[str]:
    """The names that hold the words, from the start of one of theirs. Initials are too little."""
    if words in names:
        return [words]
    return [name for name in names if len(words) > 2 and f" {words}" in f" {name}"]
