"""From what people type in a cell to the words that content uses."""

import re
import unicodedata
from typing import Literal

from games.engines.core.errors import ContentError
from games.engines.steampunk_rally.content.cards import Timing
from games.engines.steampunk_rally.content.track import CHALLENGES
from games.engines.steampunk_rally.content.valves import SIDES
from games.engines.steampunk_rally.effects import KINDS
from games.engines.steampunk_rally.pack import limits
from games.engines.steampunk_rally.pack.columns import key

_QUOTES = str.maketrans("‘’‚´`“”„", "'''''\"\"\"")
_JOINERS = "\u200c\u200d"  # emoji and some scripts need them
_NOTHING = re.compile(r"[-–—]*|n/?a|#n/a|none|no|null|nan|false", re.IGNORECASE)
_FAILED_FORMULA = re.compile(r"#(?:NAME\?|REF!|VALUE!|DIV/0!|ERROR!|NUM!|SPILL!)|Err:\d+")
_DATE = re.compile(r"\d{4}-\d\d-\d\d.*|\d\d?[/.]\d\d?[/.]\d{2,4}|\d\d?:\d\d(?::\d\d)?(?: [AP]M)?")
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_SLASH = re.compile(r"[/|]|\bor\b")
_COLOUR = "heat|steam|electricity|fusion"
# The effects whose amount comes first, as in "2 motion".
_GIVEN = "|".join(
    word for kind in KINDS.values() for word, use in kind.examples.items() if use[:1].isdigit()
)
# In order: each may rely on those before it.
_SPELLINGS = [
    (re.compile(pattern), meant)
    for pattern, meant in (
        (r"(?<=\d)[.]0+\b", ""),
        (r"\b(?:x ?(?=\d)|an? )|(?<=\d) ?x\b|^\+|\.$|[()]", " "),
        (r"(?<=\d)(?=[a-z])|(?<=[a-z])(?=\d)", " "),
        (r"\s+", " "),
        (r"^ | $", ""),
        (r"\b(?:elec|electric|electrical|yellow)\b", "electricity"),
        (r"\b(?:red|fire)\b", "heat"),
        (r"\bblue\b", "steam"),
        (rf"\b({_COLOUR}|any)s?(?: dic?es?| slots?)?\b", r"\1"),
        (r"^(?:gain|get|take|add) ", ""),
        *(pair for kind in KINDS.values() for pair in kind.respellings.items()),
        (r"\bfor (?:each|every)\b", "per"),
        (r"\b(?:maximum|up to)\b|\bmax\.", "max"),
        (r"\b(gold|silver|copper) (?:part|card)s?\b", r"\1"),
        (rf"^({_GIVEN})(s?) (\d+)$", r"\3 \1\2"),
    )
]
_SIDES = {
    name: side
    for side, names in {
        "top": "t up u north n ↑",
        "right": "r east e →",
        "bottom": "b down d south s ↓",
        "left": "l west w ←",
    }.items()
    for name in (side, *names.split())
}
_NEEDS: dict[str, Literal["star", "bulb", "?"]] = {
    **dict.fromkeys(("star", "stars", "*", "★", "☆", "⭐", "✱", "✶", "∗"), "star"),
    **dict.fromkeys(("bulb", "bulbs", "light bulb", "lightbulb", "light-bulb", "💡"), "bulb"),
    **dict.fromkeys(("?", "❓", "parts"), "?"),
}
_TIMINGS: dict[str, Timing] = {"": "any", "any": "any", "vent": "vent", "race": "race"}
_CHALLENGES = {key(name): mark for mark, label in CHALLENGES.items() for name in (mark, label)}
_CHALLENGE = re.compile(
    "|".join(name.replace("-", "[ _-]?").removesuffix("s") + "s?" for name in CHALLENGES).replace(
        "artifacts?", "art[ie]facts?(?:[ _-]?zone)?"
    )
)


def plain(cell: str) -> str:
    """Without what a spreadsheet adds or hides. A dash or 'none' is an empty cell."""
    if len(cell) > limits.CELL:
        raise ContentError(f"A cell holds {limits.CELL} characters at most. Shorten it.")
    lines = cell.replace("_x000D_", "").translate(_QUOTES).splitlines()
    shown = (
        "".join(c for c in line if c.isprintable() or c.isspace() or c in _JOINERS)
        for line in lines
    )
    text = "\n".join(" ".join(line.split()) for line in shown if line.strip())
    text = re.sub(r"^'(?=[=+\-@＝＋－＠\d.(*?])", "", re.sub(r'^="(.*)"$', r"\1", text))
    if _FAILED_FORMULA.fullmatch(text) or _DATE.fullmatch(text):
        what = "a formula" if text[0] in "#E" else "a date or a time"
        raise ContentError(
            f"The spreadsheet took this for {what}, and left '{text}'. "
            "Format the cell as text, and type it again."
        )
    return "" if _NOTHING.fullmatch(text) else text


def words(text: str, most: int) -> str:
    text = " ".join(text.split())
    if len(text) > most:
        raise ContentError(f"That is {len(text)} characters, and the limit is {most}. Shorten it.")
    return text


def number(text: str, most: int) -> int:
    found = re.fullmatch(
        r"(?:x ?|\+)?(\d+)(?:[.,]0*)? ?(?:x|cogs?|pips?|cop(?:y|ies)|slots?|dic?e)?", _lower(text)
    )
    if not found:
        raise ContentError(f"'{text}' is not a whole number. Write one from 0 to {most}.")
    if int(found[1]) > most:
        raise ContentError(f"{text} is over the limit of {most}. Write a smaller number.")
    return int(found[1])


def needs(text: str) -> int | Literal["star", "bulb", "?", ""]:
    sign = _lower(text).replace("\ufe0f", "")
    if sign in _NEEDS:
        return _NEEDS[sign]
    if not re.match(r"\d", sign):
        raise ContentError(f"'{text}' cannot be read. Write a number of pips, star, bulb or ?.")
    return number(text, limits.NEEDS) or ""


def timing(text: str) -> Timing:
    name = re.sub(r" ?(?:phase|time|only)\b", "", _lower(text))
    if name not in _TIMINGS:
        raise ContentError(f"'{text}' is not a time to play it. Write any, vent or race.")
    return _TIMINGS[name]


def valves(text: str) -> str:
    names = re.findall(r"[^\W_]+|[↑→↓←]", re.sub(r"\b(?:and|sides?|valves?)\b", "", _lower(text)))
    if names in (["all"], ["4"], ["all", "4"]):
        return "all"
    if len(names) == 1 and re.fullmatch("[trbl]+|[udlr]+|[nesw]+", names[0]):
        names = list(names[0])
    if not names or not set(names) <= _SIDES.keys():
        return text  # for the card's reader to refuse
    sides = dict.fromkeys(_SIDES[name] for name in names)
    return "all" if len(sides) == len(SIDES) else " ".join(sides)


def dice(text: str) -> str:
    listing = re.sub(rf"({_COLOUR}|elec) (?=(?:\d+ ?)?(?:{_COLOUR}|elec))", r"\1, ", _lower(text))
    items = _phrases(listing)
    for item in items:
        if (found := re.match(r"\d+", item)) and not 0 < int(found[0]) <= limits.SALE_DICE:
            raise ContentError(f"'{item}' is too many or too few. Write 1 to {limits.SLOTS} dice.")
    return ", ".join(items)


def lots(text: str) -> str:
    """What a card sells for: one lot of dice, or several with slashes between them."""
    choice = re.sub(r"^(?:either|(?:a )?choice of) |[()]", " ", _lower(text)).strip()
    choice = re.sub(r"\b(?:of )?any (?:1 )?colou?r$", "heat / steam / electricity", choice)
    choice = re.sub(r"^([^\d]+[/|][^\d]+|[^\d]+ or [^\d]+) x ?(\d)$", r"\2 \1", choice)
    if re.fullmatch(r"[^,]+(?:,[^,]+)+,? or [^,]+", choice):  # "heat, steam or electricity"
        choice = choice.replace(",", "/")
    first, *others = [lot for side in _SLASH.split(choice) if (lot := dice(side))] or [""]
    # In "2 heat or steam" the number serves for both.
    if (counted := re.fullmatch(r"(\d+) \w+", first)) and all(map(str.isalpha, others)):
        others = [f"{counted[1]} {colour}" for colour in others]
    return " / ".join([first, *others])


def effect(text: str) -> str:
    sides = (", ".join(_phrases(side)) for side in _SLASH.split(_lower(text)))
    return " / ".join(filter(None, sides))


def numbered(text: str) -> str:
    """Gears or tiers: a number, a colon and an effect, several times over."""
    start = r"(?:(?:level|tier|lvl) ?)?(\d+)\+? ?(?:cogs? ?)?(?::|=>?|->|→|[-–—] )"
    first, *rest = re.split(rf"(?:^|[;,\n ])\s*{start}", _lower(text))
    if first.strip():
        return text
    pairs = zip(rest[::2], rest[1::2], strict=True)
    return "; ".join(f"{level}: {effect(gives)}" for level, gives in pairs)


def spaces(text: str) -> str:
    marks = re.sub(r"\bfinish(?:[ -]line)?\b", "finish", _lower(text))
    marks = _CHALLENGE.sub(lambda found: _CHALLENGES.get(key(found[0]), "artifact"), marks)
    marks = re.sub(r"\s*\+\s*", "+", marks.translate(str.maketrans("[]{}/¦·,;", "()()||.  ")))
    return " ".join("." if m == "0" else m for m in re.findall(r"[()|.]|[^\s()|.]+", marks))


def _lower(text: str) -> str:
    text = re.sub(f"[{_JOINERS}]", "", text)
    if re.fullmatch(r"\d(?:[.,]\d+)?[eE]\+?0?\d", text):  # a cell in scientific format
        text = f"{float(text.replace(',', '.')):g}"
    lower = unicodedata.normalize("NFKC", text).lower().replace("×", "x").strip("\"' ")
    return re.sub(rf"\b({'|'.join(_NUMBERS)})\b", lambda n: str(_NUMBERS.index(n[0]) + 1), lower)


def _phrases(text: str) -> list[str]:
    phrases = []
    for phrase in re.split(r"[;&\n+]|,(?! ?max)|\band\b", text):
        phrase = phrase.replace(",", " ").strip()
        for pattern, meant in _SPELLINGS:
            phrase = pattern.sub(meant, phrase)
        phrases.append(phrase)
    return [phrase for phrase in phrases if phrase not in ("", "0")]
