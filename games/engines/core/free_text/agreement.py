"""Tell a yes, in its usual wordings, from words that only begin like one."""

import re
from collections.abc import Collection

from games.engines.core.free_text import english
from games.engines.core.free_text.english import HEDGES, REMARKING, SOCIABLE
from games.engines.core.free_text.meaning import Lexicon, words
from games.engines.core.lines import tidy

SUGGESTED = words("suggest suggested suggestion recommended recommendation offered")
CHANGING = words("but instead then also without")
ENDINGS = words("done roll")
_YES = words("yes yeah yea yeh yep yup aye correct exactly indeed absolutely confirm confirmed")
# These also open a sentence that is about something else: "OK, sell the boiler".
_ASSENT = words("y ok okay sure fine agreed accept perfect definitely precisely bingo")
_GO_AHEAD = re.compile(
    r"\b(?:go (?:ahead|on|for it|with that)|do (?:it|that)|please do|spot on|that works"
    r"|(?:looks|sounds|thats|that is) (?:good|great|right)"
    # The choice is left to the site.
    r"|(?:whatever|whichever|what|as) you (?:think|like|say|want|reckon|recommend|suggest)s?"
    r"|(?:whatever|whichever)(?:s| is)? best|up to you|your call|i trust (?:you|the bot))\b"
)
# These agree to a question. With none open, "that's it" ends a turn.
_THAT_ONE = re.compile(
    r"\b(?:that(?:s| is| was) (?:it|the one|what i (?:meant|wanted|said))|(?:you )?got it"
    r"|^(?:that one|i did|right)$)"
)
_AFTER_A_YES = re.compile(r"(?i),| (?=(?:and|then|done|roll)\b)")
_POLITE = words(
    """hi hello please thanks thank you cheers great good all that thats it its is the your this
    one as with by to for me ill i go ahead do take looks sounds build ranking order best just
    oh ah right lovely thing"""
)


def takes_suggestion(text: str, writer: Collection[str]) -> bool:
    """Whether it agrees, and says nothing else."""
    return _only_agrees(text, [_GO_AHEAD], words(*map(tidy, writer)))


def is_yes(sentence: str, lexicon: Lexicon) -> bool:
    """Whether it answers "Did you mean this?", and asks for nothing more."""
    if _only_agrees(sentence, [_GO_AHEAD, _THAT_ONE], frozenset()):
        return True
    # A plain yes may run on into talk, so long as that has no word of the game and no reservation.
    said = set(_written(sentence))
    is_plain = said.isdisjoint(HEDGES | CHANGING) and not is_about_the_game(sentence, lexicon)
    is_talk = not (REMARKING | SOCIABLE).isdisjoint(said - _YES)
    return opens_with_yes(sentence) and is_plain and is_talk and "?" not in sentence


def apart(sentence: str, lexicon: Lexicon) -> list[str]:
    """The yes that opens it and the rest, as in "yes, and then the bulb". Or else all of it."""
    if opens_with_yes(sentence) and not is_yes(sentence, lexicon):
        for cut in reversed(list(_AFTER_A_YES.finditer(sentence))):
            if is_yes(head := sentence[: cut.start()], lexicon):
                return [head, sentence[cut.end() :].strip()]
    return [sentence]


def goes_on(sentence: str) -> bool:
    return _written(sentence)[:1] in (["and"], ["then"], ["also"])


def is_about_the_game(sentence: str, lexicon: Lexicon) -> bool:
    """Whether it has a number, a name or a verb of the game, and is more than a bare yes."""
    if _only_agrees(sentence, [_GO_AHEAD, _THAT_ONE], frozenset()):
        return False
    said = words(lexicon.spell(english.plain(_THAT_ONE.sub("", tidy(sentence)))))
    ours = words(*lexicon.names).union(lexicon.verbs, lexicon.openers, lexicon.gains, ENDINGS)
    return bool(said & ours - english.FILLERS) or any(map(str.isdigit, "".join(said)))


def opens_with_yes(sentence: str, *, or_ok: bool = False) -> bool:
    return not (_YES | _ASSENT if or_ok else _YES).isdisjoint(_written(sentence)[:1])


def _only_agrees(text: str, phrases: list[re.Pattern[str]], signed: frozenset[str]) -> bool:
    rest = " ".join(_written(text))
    for phrase in phrases:
        rest = phrase.sub(" yes ", rest)
    said, agreeing = words(rest.removesuffix(" then")), _YES | _ASSENT | SUGGESTED
    return bool(said & agreeing) and said <= agreeing | _POLITE | signed and "?" not in text


def _written(text: str) -> list[str]:
    return re.sub("[,:]", " ", tidy(text.replace("👍", " yes "))).split()
