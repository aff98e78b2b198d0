"""Parse the words after `new`: who plays, at what pace, and with which options."""

import re
from dataclasses import dataclass, field
from itertools import dropwhile

from games import bot_levels
from games.engines import registry
from games.engines.core.contract import Title
from games.engines.core.lines import tidy
from games.errors import RequestError
from games.pace import USUAL_HOURS, Pace

_ADDRESS = re.compile(r"(?:mailto:)?([^\s<>,;:()]+@[^\s<>,;:()]+)")
_WORDS = "one two three four five six seven eight nine ten"
NUMBERS = {"a": 1} | {word: n for n, word in enumerate(_WORDS.split(), 1)}
LEVEL = "|".join(bot_levels.DESCRIPTIONS)
_BOTS = re.compile(rf"\b(?:(\d|{'|'.join(NUMBERS)}) )?(?:({LEVEL}) )?bots?\b")
_HOURS = re.compile(r"\b(\d{1,3}) ?(?:h|hrs?|hours?|(d|days?))\b(?: a (?:phase|turn))?")
_SOLO = r"\b(?:solo|solitaire|alone)\b"
_NO_DEADLINES, _WEEKENDS_OFF = r"\bno deadlines?\b", r"\bweekends off\b"
_FILLERS = {"a", "against", "and", "game", "me", "of", "on", "the", "w", "with"}
_FILLERS |= {"edition", "preset"}
_SWITCH_FORMS = {"{}": "on", "no {}": "off", "without {}": "off", "{} off": "off"}


@dataclass
class GameRequest:
    title: Title
    addresses: list[str] = field(default_factory=list)
    bots: list[str] = field(default_factory=list)
    solo: bool = False
    options: dict[str, str] = field(default_factory=dict)
    pace: Pace = field(default_factory=Pace)


def asks_for_a_game(words: str) -> bool:
    """Whether "new ..." asks for a game, even badly. "New York" does not."""
    try:
        read(words)
    except RequestError:
        if re.search(r"\bbots?\b|^solo\b|^(?:with )?\S+@", words, re.IGNORECASE):
            return True
        first, *later = tidy(_ADDRESS.sub(" ", words)).replace(",", " ").split() or [""]
        if any(re.match(_name(title), tidy(words)) for title in registry.TITLES.values()):
            return len(later) < 5 or "with" in later[:4]
        if first == "with" and 0 < len(later) < 12:  # They may be friends' names.
            return True
        # Another title's options count only after its name: "New deal" is prose.
        return _starts_with_an_option(registry.DEFAULT, [first, *later])
    return True


def _starts_with_an_option(title: Title, words: list[str]) -> bool:
    """Words as common as "short" count only before another option: "New short story" is prose."""
    common = {value for option in title.options if option.beside_presets for value in option.values}
    names = {value for option in title.options for value in option.values} - common - {"on", "off"}
    names |= {tidy(kind.name) for option in title.options for kind in option.kinds.values()}
    rest = " ".join(dropwhile(common.__contains__, words)) + " "
    return any(
        rest.startswith(f"{name} ") and len(rest.removeprefix(name).split()) < 4 for name in names
    )


def read(words: str, about: Title = registry.DEFAULT) -> GameRequest:
    """If no title is named, try that of the mail's game (`about`), and then the default one."""
    rest = _plain(_ADDRESS.sub(" ", words))
    rest, alone = re.subn(_SOLO, " ", rest)
    named, rest = take_title(rest)
    unnamed = [title for title in (about, registry.DEFAULT) if title.solo or not alone]
    for title in [named] if named else unnamed or [about]:
        request = GameRequest(title, addresses(words), solo=bool(alone))
        left = _take_options(request, _take_pace(request, _take_bots(request, rest)))
        if not (unknown := [word for word in left.split() if word not in _FILLERS]):
            return request
    raise RequestError(
        f"No game was made: '{unknown[0]}' is not known. Write it like '{example(named or about)}'."
    )


def is_readable(words: str) -> bool:
    try:
        read(words)
    except RequestError:
        return False
    return True


def known_words(prose: str, about: Title = registry.DEFAULT) -> str:
    """What a sentence says of a game, as the words to follow `new`. The rest is dropped."""
    named, rest = take_title(_plain(_ADDRESS.sub(" ", prose)))
    phrases = sorted(_phrases(named or about), key=len, reverse=True)

    def found(*patterns: str) -> list[str]:
        return [match[0] for match in re.finditer("|".join(patterns), rest)]

    kind = found(_SOLO, *(rf"\b{phrase}\b" for phrase in phrases))
    rivals = " and ".join([*addresses(prose), *found(_BOTS.pattern)])
    game = [named.name.lower() if named else "", *kind, rivals and f"with {rivals}"]
    pace = found(_HOURS.pattern, _NO_DEADLINES, _WEEKENDS_OFF)
    return ", ".join(filter(None, [" ".join(filter(None, game)), *pace]))


def example(title: Title) -> str:
    return f"new {title.name.lower()} with bea@example.org and 2 bots, 48 hours"


def addresses(words: str) -> list[str]:
    return list(dict.fromkeys(found.lower().rstrip(".") for found in _ADDRESS.findall(words)))


def level(words: str) -> str:
    """The bot level in words such as "a master bot", if any."""
    return (found[2] or "") if (found := _BOTS.search(words.lower())) else ""


def is_a_bot(words: str) -> bool:
    return bool(re.fullmatch(rf"(?:an? )?(?:(?:{LEVEL}) )?bots?", words.lower()))


def take_title(tidied: str) -> tuple[Title | None, str]:
    """The title that the words name, and the words that are left."""
    titles = registry.TITLES.values()
    names = [(title, rf"\b{nickname}\b") for title in titles for nickname in title.nicknames]
    found = None
    for title, name in [*((title, _name(title)) for title in titles), *names]:
        tidied, named = re.subn(name, " ", tidied)
        found = found or (title if named else None)
    return found, tidied.strip()


def _plain(words: str) -> str:
    return " ".join(re.split(r"[\s,:]+", tidy(words)))


def _name(title: Title) -> str:
    return rf"\b{' ?'.join(tidy(title.name).split())}\b"


def _take_bots(request: GameRequest, rest: str) -> str:
    for number, kind in _BOTS.findall(rest):
        request.bots += [kind or bot_levels.DEFAULT] * (NUMBERS.get(number or "a") or int(number))
    return _BOTS.sub(" ", rest)


def _take_pace(request: GameRequest, rest: str) -> str:
    span = _HOURS.search(rest)
    hours = int(span[1]) * (24 if span[2] else 1) if span else USUAL_HOURS
    rest, untimed = re.subn(_NO_DEADLINES, " ", _HOURS.sub(" ", rest))
    rest, weekdays = re.subn(_WEEKENDS_OFF, " ", rest)
    request.pace = Pace() if untimed else Pace(hours, skip_weekends=bool(weekdays))
    return rest


def _take_options(request: GameRequest, rest: str) -> str:
    """Returns the words that are left. Longer phrases go first, since one may hold another."""
    phrases = _phrases(request.title)
    lists = {option.name for option in request.title.options if option.most}
    for phrase in sorted(phrases, key=len, reverse=True):
        rest, named = re.subn(rf"\b{phrase}\b", " ", rest)
        if named:
            name, value = phrases[phrase]
            values = [value] * (named if name in lists else 1)
            request.options[name] = ",".join(filter(None, (request.options.get(name), *values)))
    return rest


def _phrases(title: Title) -> dict[str, tuple[str, str]]:
    phrases = {tidy(words): ("preset", p.id) for p in title.presets for words in (p.id, p.name)}
    for option in title.options:
        if option.is_switch:
            for words in (tidy(option.name), tidy(option.label)):
                for form, value in _SWITCH_FORMS.items():
                    phrases[form.format(words)] = (option.name, value)
        else:
            for value, label in option.values.items():
                forms = (value, label, f"{option.name} {value}", f"{value} {option.name}")
                phrases |= dict.fromkeys(map(_plain, forms), (option.name, value))
        for value in option.copies:  # "three crowds"
            for word, number in NUMBERS.items():
                for times in (word, number):
                    counted = (f"{times} {value}", f"{times} {value}s")
                    phrases |= dict.fromkeys(counted, (option.name, ",".join([value] * number)))
        phrases |= {tidy(kind.name): (option.name, value) for value, kind in option.kinds.items()}
    return phrases
