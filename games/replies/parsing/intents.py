"""Notice a sentence that says "I am away", "I am back" or "let us play", in the writer's words.

These readings are guesses, so `replies.proposals` offers each one and nothing is acted on.
"""

import re
from dataclasses import dataclass
from enum import Enum, auto

from games.replies.parsing import loose_dates, new_games


class Kind(Enum):
    AWAY = auto()
    COVER = auto()  # away, and asking for a bot
    BACK = auto()
    NEW_GAME = auto()


@dataclass(frozen=True)
class Intent:
    kind: Kind
    words: str = ""  # the dates, or what was said of the game


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text.replace("'", "['’]?"), re.IGNORECASE)


_I_AM = r"\b(?:i'm|i am|we're|we are)(?: (?:also|actually|still|now|currently))?"
_I_WILL_BE = rf"(?:\b(?:i'll|we'll|i will|we will|i shall)|{_I_AM} (?:going to|gonna)) be"
_HOLIDAY = r"(?:a |my |our )?(?:holidays?|vacation|hols|leave|trip)\b"
_PLACE = r"(?: (?:in|to|at) (?-i:[A-Z]\w+(?: [A-Z]\w+)?))?"
_REASON = r"(?: (?:on business|(?:for|with) work|from (?:home|my desk|e-?mail)|skiing|camping))?"
_GONE = r"(?:away|off|offline|abroad|travell?ing|out of town|unavailable|gone)\b"
_ON_HOLIDAY = rf"(?:{_I_AM}|{_I_WILL_BE}|\bi go)(?: going)?(?: away| off)? on {_HOLIDAY}"
# These mean an absence even with no dates. "I'm away!" may be said of a move.
_SURELY_AWAY = _pattern(
    rf"{_ON_HOLIDAY}|(?:{_I_WILL_BE}|{_I_AM} going) away(?= for a (?:while|bit)|\W*$)"
    rf"|{_I_AM} away(?= for a (?:while|bit))"
)
_BEFORE_DATES = _pattern(
    rf"(?:{_ON_HOLIDAY}|(?:{_I_AM}|{_I_WILL_BE})(?: going)? {_GONE}"
    rf"|(?:{_I_AM} not|\b(?:i|we) (?:won't|will not) be) (?:here|around|available|able to play)"
    r"|\bi (?:can't|cannot) play|^\W*(?:vacation|holiday|away)\b"
    rf"|\b(?:i have|i've got|i need|i'd like|(?:can|could) i (?:have|take|book)) {_HOLIDAY})"
    rf"{_REASON}{_PLACE}"
)
_DATES_FIRST = _pattern(rf",? (?:{_ON_HOLIDAY}|(?:{_I_AM}|{_I_WILL_BE}) away(?=\W*$|,))")
# "Let a bot play this turn" is the order `auto`.
_A_BOT_PLAYS = _pattern(
    r"(?:\b(?:so|and) )?(?:\b(?:can|could|would|will|please|you|i|let|have|get) ){0,4}"
    r"(?:\b(?:a|the) (?:bot|computer) (?:to |can |could )?"
    r"(?:play|cover|take over|stand in|fill in)|^\W*cover)\b"
    r"(?! (?:this|my|the) (?:turn|round|one|move)\b)"
    r"(?: (?:for me|my (?:turns|seat|games)))*"
)
_BACK = _pattern(
    rf"{_I_AM} back(?: (?:now|again|home|early|from {_HOLIDAY}))*(?: ?[,.!]| and\b| so\b|$)"
    rf"|^\W*(?:just )?(?:got )?back (?:now|from {_HOLIDAY})"
    r"|\b(?:i'll|i will|i can|let me|can i|like to) take (?:back )?"
    r"(?:over(?: again| now| from (?:here|the bot)|\W*$)|my (?:seat|games?)\b|it from here)"
    r"|\b(?:have|give me) my seat back"
)
_PROPOSING = (
    r"(?:(?:can|could|shall) (?:we|i|you)|let's|(?:i'd|i would) (?:like|love)|i want|please|fancy"
    r"|how about|(?:who's |anyone )?up for|^(?=start|set up|create))"
)
_NEW_GAME = _pattern(
    rf"\b{_PROPOSING}(?: (?:please|also|just|to))* ?"
    r"(?:(?:start|make|set up|create|play|have|try|do)(?: me| us)? )?"
    r"(?P<game>(?:another|an?) (?P<kind>(?:[\w-]+ ){0,5}?)(?:game|race)\b)"
    r"(?=\W*$|,| (?:of(?! it\b)|with|w|against|vs|please|on)\b)"
)
_PLAIN_ADJECTIVES = re.compile(r"\b(?:new|quick|fresh|second)\b")
_DOUBTFUL = re.compile(
    r"\b(?:not|never|if|when|whenever|unless|said|says|thought)\b|n['’]t\b", re.IGNORECASE
)
_NO = re.compile(r"(?:no|nope|neither|not now|never mind|cancel)(?:\W+(?:thanks|thank you))?\W*")
_NO_BECAUSE = re.compile(r"(?:no|nope)[,.!] (?!.*\b(?:agree|yes|fine|ok|okay|problem|mind)\b)")
_YES = re.compile(r"(?:yes|yeah|yep|ok|okay|sure|fine|agreed)(?:\W+(?:please|thanks|by me))?\W*")
_ASIDES = _pattern(
    r"\b(?:btw|by the way|fyi|ps|hi|hello|hey|oh|also|and|so|but|sorry|please|thanks|heads up"
    r"|just (?:so you know|to say|to let you know)|(?:in|for) all(?: my)? games)\b|\W"
)


def extract(sentence: str) -> tuple[Intent | None, str]:
    """The sentence's intent, and what is left of it, which may hold a move."""
    for find in (_absence, _new_game):
        if (found := find(sentence)) is None:
            continue
        intent, start, end = found
        if not _DOUBTFUL.search(sentence[:start].rpartition(",")[2]):
            return intent, _left(sentence[:start], sentence[end:])
    # From someone who is not away this is only chat, so all of it is left.
    is_back = (back := _BACK.search(sentence)) and not _DOUBTFUL.search(sentence[: back.start()])
    return Intent(Kind.BACK) if is_back else None, sentence


def declines(text: str) -> bool:
    """Whether the reply opens with a bare "no"."""
    return bool(_NO.fullmatch(text.partition("\n")[0].lower()))


def objects(text: str) -> bool:
    """Whether the reply opens with "no", perhaps with a reason: "No, I would rather play on"."""
    return declines(text) or bool(_NO_BECAUSE.match(text.lower()))


def accepts(text: str) -> bool:
    """Whether the reply opens with a bare "yes"."""
    return bool(_YES.fullmatch(text.partition("\n")[0].lower()))


def without_call_for_a_bot(text: str) -> str:
    """Beside an absence, "can a bot play for me?" is about that, and is not the order `auto`."""
    match = _A_BOT_PLAYS.search(text)
    return _left(text[: match.start()], text[match.end() :]) if match else text


def _left(*parts: str) -> str:
    return ", ".join(part.strip(" ,") for part in parts if _ASIDES.sub("", part))


def _absence(sentence: str) -> tuple[Intent, int, int] | None:
    for kind, pattern in ((Kind.AWAY, _BEFORE_DATES), (Kind.COVER, _A_BOT_PLAYS)):
        match = pattern.search(sentence)
        if match and (dates := loose_dates.at_start(sentence[match.end() :])):
            return Intent(kind, dates.strip(" ,")), match.start(), match.end() + len(dates)
    dates = loose_dates.at_start(sentence)
    if dates and (match := _DATES_FIRST.match(sentence, len(dates))):
        return Intent(Kind.AWAY, dates), 0, match.end()
    # To cover is to play for a time, even where the time is not given as a date.
    if (match := _A_BOT_PLAYS.search(sentence)) and re.search(r"\w cover", match[0], re.IGNORECASE):
        return Intent(Kind.COVER), *match.span()
    match = _SURELY_AWAY.search(sentence)
    return (Intent(Kind.AWAY), *match.span()) if match else None


def _new_game(sentence: str) -> tuple[Intent, int, int] | None:
    if (match := _NEW_GAME.search(sentence)) is None:
        return None
    # "Let's have a good game" asks for none.
    if not new_games.is_readable(_PLAIN_ADJECTIVES.sub("", match["kind"].lower())):
        return None
    first, *later = sentence[match.start("game") :].split(",")
    while later and new_games.known_words(later[0]):
        first += f",{later.pop(0)}"
    return Intent(Kind.NEW_GAME, first), match.start(), match.start("game") + len(first)
