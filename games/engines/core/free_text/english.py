"""Cut a sentence into clauses of plain words. Nothing here knows a game."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from games.engines.core.free_text.meaning import words
from games.engines.core.lines import tidy

# These add nothing to a move.
FILLERS = words(
    """the my i ill id im ive me we us lets let will would shall am be to for of with on onto in
    into at from by as it this that these those them him one ones some any an and then now next
    first please pls plz thanks thank thx ta cheers just also too only simply definitely actually
    instead so well ok okay alright right yes oh ooh um hmm ah go goes going gonna wanna like love
    want have do can think guess reckon suppose say prefer rather fancy up down there here both card
    option choice number turn round time move today finally lastly plus own but over out
    paying straight away ahead new via using through obviously really happy another having"""
)
# The rewriters leave these in place of "for later", "for when I am hit" and a count of dice.
POSTPONING = words("forlater forattack")
AMOUNTS = words(*(f"qty{number}" for number in range(1, 10)))
FILLERS |= POSTPONING | AMOUNTS | words("afterall")
PRONOUNS = words("it that this them him one")
# Asking for any move at all, these are no sign of one.
TAKING = words("take pick choose grab get select give gimme snag nab claim")
NEGATIONS = words("not dont didnt wont wouldnt never without cant")
# A move next to one of these is not to be played now.
CONDITIONS = words("if unless when until whether later maybe perhaps might should otherwise")
# A clause with one of these is no plain order, whatever else it holds.
HEDGES = NEGATIONS | CONDITIONS
HEDGES |= words("no none nothing or except almost nearly twice already other each back care avoid")
WITHDRAWING = words("cancel withdraw forget ignore stop quit")
HEDGES |= words("wait waits") | WITHDRAWING
# Ahead of any verb, these make a clause a remark.
REMARKING = words(
    """is isnt are arent was wasnt were been has had got did does doesnt could looks look sounds
    seems needs need makes gives its thats theres hes shes theyre youre you your he she they his her
    their what whats how why who wish hope took stole"""
)
SOCIABLE = words(
    """hi hello hey hiya dear morning afternoon evening sorry apologies thanks thank cheers luck gg
    regards wishes bye fun nice good great lovely well love haha ha lol wow oops ouch phew ugh argh
    crossed hopefully everyone guys folks we im ive here late delay busy game see soon yes no ok
    okay fine sure watch"""
)

_REASON = (
    r"because|since|cause|cos|which|hoping|hopefully|in case|before|while|where|(?<=, )the one\b"
    r"|(?<=, )i want (?=to keep it\b)"
    r"|that (?=has\b|makes\b|gives\b)"
    r"|so (?=that\b|i\s|we\s|it\s|the\b|my\b|they\b)"
    r"|(?<!much )(?<!far )(?<!many )(?<!fast )as (?=i\b|it\b|he\b|she\b|they\b|that\b|we\b)"
    r"|(?<!like )(?<!want )(?<!going )(?<!love )(?<!have )(?<!need )(?<!time )(?<!forget )"
    r"to (?=(?:get|gain|move|make|give|keep|stay|avoid|save|see|catch|help|be|go|try|stop|start"
    r"|set|cover|fix|score|earn|free|clear|protect|shore|bring|push|reach|generate|collect|cool)\b)"
)
_BREAK = re.compile(
    rf"(?=\b(?:instead of|rather than|(?P<reason>{_REASON}))\b)|(?=\bso\b(?! (?:far|much|many)))"
    r"|[,:;()\[\]—–…&→]|\+(?!\d)|\.{2,}|-+>|\s-+\s|\s/\s|\b(?:and|n|then|but|plus|followed by)\b",
    re.IGNORECASE,
)
_AFTER_A_LETTER = r"for|to|please|pls|thanks|is|it|as|side|on|in|with|or|looks|sounds|done|the"
_AFTER_A_LETTER += "|[b-d]"
_WOULD_YOU = r"(?:would|will) you(?! advise| suggest| say| rather)"
_POLITE = rf"(?:(?:can|could|may) (?:i|you|we)|{_WOULD_YOU})(?: please)? "
_ASKS = re.compile(r"(?:wh|how|should|shall|is|are|do|would|will|any)", re.IGNORECASE)
_ANYTHING = re.compile(r"(?i)\b(?:any|every|no(?=thing|ne|body)|all\b|wh\w+ever|either\b)")
_HYPOTHETICAL = re.compile(
    r"\b(?:id|wed|would|could|was (?:going|about) to|was gonna|wanted|tempted|thought)\b"
)
_A_NUMBER = re.compile(r"and an? \d\W*")
_NUMBERS = ("two", "three", "four", "five", "six", "seven", "eight", "nine")
_ORDINALS = {"first": "1st", "top": "1st", "second": "2nd", "third": "3rd", "fourth": "4th"}
_ORDINAL = "|".join(_ORDINALS)
_TURN = r"(?:my |the |this )?(?:turn|go|move|round)"
_GOOD = (
    r"good|great|fine|ok|okay|fun|best|better|right|handy|useful|perfect|lovely|nice|cool(?:er)?"
)


def rewriter(rules: Iterable[tuple[str, str]]) -> Callable[[str], str]:
    """Applies each pattern and its replacement in turn."""
    compiled = [(re.compile(pattern), replacement) for pattern, replacement in rules]

    def rewrite(text: str) -> str:
        for pattern, replacement in compiled:
            text = " ".join(pattern.sub(replacement, text).split())
        return text

    return rewrite


_rewrite = rewriter(
    [
        (rf"^(?:so )?{_POLITE}|\bdont forget to\b|\bwhy not\b|\bgo for it\b(?=.)", ""),
        (r"\bif (?:possible|i (?:can|may)|(?:that|it)s (?:ok|okay|alright|allowed|fine))\b", ""),
        (r"\bif (?:(?:he|she|it|they|that)(?:s|re| is| are)? )?(?:still )?(?:free|available)$", ""),
        (rf"\b(?:looks?|sounds?|seems?|is|are|would be|will be) (?:the )?(?:{_GOOD})\b", ""),
        (r"(\b(?:no|not|dont|wont) .+) (?:after all|any ?more)$", r"\1 afterall"),
        (r"\b(?:call(?:ing)? off|stand(?:ing)? down|never ?mind(?= \w))\b", "cancel"),
        (r"\bcall (.+) off$|\bstand (.+) down$", r"cancel \1\2"),
        (r"\b(?:it is|will do|thank you|as well|of course|after (?:that|all)|no wait)\b", ""),
        (r"\bstraight away\b", ""),
        (r"\bchanged? (?:my mind|my pick)\b|\b(?:scratch that|on second thoughts?)\b", ""),
        (r"\b(?:first of all|first off|all right|at all|right (?:now|away)|last round)\b", ""),
        (r"\b(?:instead of|rather than|no need to|do not|will not)\b", "not"),
        (r"\b(?:but|other than|apart from|aside from|besides|bar(?= the)|minus)\b", "except"),
        (r"\b(?:well|nicely) done\b|\bdone for$|\ball the best\b", "good"),
        (r"\bwh(?:ich|at)ever(?:s| is)\b|\b(?:sounds|looks) more \w+", ""),
        (r"\b(\w+) pocket\b", "pocket"),
        (r"\b\d+ ?(?:am|pm|minutes?|mins?|hours?|days?|weeks?)\b", ""),
        (r"\bfor when .*\b(?:hits?|attack\w*|push\w*|damaged?)\b.*", "forattack"),
        (r"\bfor (?:later|when .*|(?:the )?next (?:round|turn|time|race))\b", "forlater"),
        (r"\bnext (?:round|turn|time|pick)\b", "later"),
        (r"^(?:yeah|yep|yup|sure|aye|y|go on|go for it|go ahead|do it|correct)$", "yes"),
        (r"^(?:yeah|yep|yup)\b", "yes"),
        (r"^(?:nope|nah)\b", "no"),
        (rf"\bthat(?:s| is) (?:{_TURN}|it|all|me|everything|the lot)(?: done| over)?\b", "done"),
        (rf"\b(?:end|ends|ending|finish|submit|hand in)(?: of)? {_TURN}\b(?: in\b)?", "done"),
        (rf"\b(?:hand|turn|send|lock) (?:it|that|{_TURN}) in\b|\bturn(?:s| is)? over\b", "done"),
        (
            r"\b(?:all done|finished|submit|thatll do|im through)\b"
            r"|\bnothing (?:else|more)(?=$| this| thanks| for| to do)",
            "done",
        ),
        (
            r"\bover to you.*|\bleave it (?:at that|there)\b"
            r"|^(?:ill )?(?:end|finish|stop)( \w*here)?$",
            "done",
        ),
        (r"\b(?:let|have) (?:the|an) (?:bot|computer|site|ai) \w+(?: the rest)?\b", "auto"),
        (r"\b(?:you )?(?:play|choose|pick|decide|finish)(?: it| this \w+)? for me\b", "auto"),
        (r"\b(?:auto ?play|autopilot|surprise me|you (?:choose|pick|decide))\b", "auto"),
        (r"\btake (?:that|it) back\b", "undo"),
        (r"\bstart (?:over|again)\b|\bundo (?:all|everything|it all)\b", "undoall"),
        (r"\bany (?:hints?|suggestions?|advice)\b|\bwhat should i do\b", "hint"),
        (
            r"\bas (?:much|many|far) as (?:i can|possible|you can)\b|\beverything\b|\bthe lot\b",
            "all",
        ),
        (
            r"\b(?:one of(?! each)|either of|the other)(?: (?:my|the|those))?"
            r"\b(?! ones?$| way| dice|$| (?:two|three|[23])\b)",
            "single",
        ),
        (r"\b(?:sold|sells)\b", "sell"),
        (r"\bem\b", "them"),
    ]
)


class Clause(NamedTuple):
    start: int  # in the sentence
    end: int
    words: tuple[str, ...]
    is_reason: bool  # after a move, it says why, and so orders nothing
    is_question: bool
    joiner: str  # "then" or "but", if one leads into it


def clauses(sentence: str, spell: Callable[[str], str]) -> list[Clause]:
    found: list[Clause] = []
    start, is_reason = 0, False
    # "Right, sell B" has nothing to do with a fork.
    if opening := re.match(r"(?i)(?:right|first)\s*,(?!\s*(?:then|and)\b)", sentence):
        start = opening.end() * bool(words(tidy(sentence[opening.end() :])) - FILLERS)
    asked_from = _question_from(sentence)
    for cut in [*_BREAK.finditer(sentence, start), None]:
        if cut and cut[0].lower() == "but" and _ANYTHING.search(sentence, start, cut.start()):
            continue  # "Anything but the lathe" is one clause.
        end = cut.start() if cut else len(sentence)
        if text := sentence[start:end].strip():
            # The end of "which makes them a 3 and a 6" is still its reason.
            if found and found[-1].is_reason and _A_NUMBER.fullmatch(sentence, found[-1].end, end):
                start, is_reason = found.pop().start, True
                text = sentence[start:end]
            spelt = tuple(word for word in spell(plain(text)).split() if word != "single")
            between = words(tidy(sentence[found[-1].end : start])) if found else frozenset()
            joiner = min(between & {"but", "then"}, default="")
            found.append(Clause(start, end, spelt, is_reason, end > asked_from, joiner))
        if cut:
            start, is_reason = cut.end(), bool(cut["reason"]) or (is_reason and not text)
    return found


def is_hypothetical(clause: str) -> bool:
    """Whether a "but" after it would mean that the writer has decided against it."""
    return bool(_HYPOTHETICAL.search(tidy(clause)))


def _question_from(sentence: str) -> int:
    """Where its question begins, as after the comma of "build it, 2 points right?"."""
    if "?" not in sentence or re.search(rf"(?:^|, |please ){_POLITE}", tidy(sentence)):
        return len(sentence)  # "Can I have Tesla?" is only polite.
    tail = sentence.rfind(",") + 1
    is_tag = re.search(r"(?i)\b(?:right|yes|ok|okay|no)\W*$", sentence) or _ASKS.match(
        sentence[tail:].strip()
    )
    return tail if is_tag and not _ASKS.match(sentence) else 0


def plain(clause: str) -> str:
    marked = re.sub(r"(?<=\w )A\b", "card a", clause) if not clause.isupper() else clause
    marked = re.sub(r"[£$] ?(\d+)", r"\1 pounds", marked)
    marked = re.sub(r"(?i)#|\bno\.? ?(?=\d)", " number ", marked)
    text = re.sub(r"\d", lambda digit: str(int(digit[0])), tidy(marked))
    # Unless it stands where only a card's letter can, "a" is the article.
    text = re.sub(rf"(?<!card )(?<!side )\ba (?!(?:{_AFTER_A_LETTER})\b)", "an ", text)
    text = re.sub(
        rf"(?<=the )(?:{_ORDINAL})\b|^(?:{_ORDINAL})(?: please)?$"
        r"|(?<!an )\b(?:second|third|fourth)\b"
        rf"|\b(?:{_ORDINAL})(?= (?:one|card|option|plan|layout|picture|suggestion)\b)",
        lambda found: _ORDINALS[found[0].split()[0]],
        _rewrite(text),
    )
    for number, name in enumerate(_NUMBERS, 2):
        text = re.sub(rf"\b{name}(?:e?(s))?\b", rf"{number}\1", text)
    return re.sub(r"\b(plan|option|number|layout|part|device|by) one\b", r"\1 1", text)
