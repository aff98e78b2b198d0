"""Bring a person's words for dice, parts and answers to one spelling, which `meanings` uses.

A die becomes "h5", "5" or "heat"; all dice of a kind, "all5" or "allheat"; and part 3, "#3".
"""

from games.engines.core.free_text.english import rewriter
from games.engines.steampunk_rally.content.dice import LETTERS
from games.engines.steampunk_rally.effects import KINDS

_MOVE = "(?:motion|move|moving)"
_DOING = "(?:(?:i|it|we|you|the|any|do|doing) )*"


def _first(effect: str) -> str:
    """The ways to say that an effect comes before the other."""
    other = _MOVE if effect == "reinforce" else "reinforce"
    return (
        rf"{effect} (?:first|1st)|(?:first|(?:start|begin) (?:with|by)) {_DOING}{effect}"
        rf"|{other} (?:last|after(?:wards)?$|after {_DOING}{effect})"
        rf"|after {_DOING}{effect}"
    )


# Before "for", these may be part of a card's name.
_ELEMENTS = {"steam": "water", "electricity": "lightning|sparks?", "heat": "fire|flames?"}
_SAME = {
    "heat": "red(?! weed)|hot",
    "steam": "blue",
    "electricity": "yellow(?! cake)|electric|electrical|elec|leccy|sparky",
    "electricitys": "yellows|electrics",
    "heats": "reds",
    "steams": "blues",
    "fusion": "green",
    "cogs": "cog|money|coins?",
    "cash": "cash(?= in| it| the| that)",
    **{name: kind.loose_words for name, kind in KINDS.items() if kind.loose_words},
    "bulb": "light ?bulb|lamp|(?<=the )light|(?<=my )light|lights? (?:me |it )?(?:up|on)",
    "paying": "^(?:use|spend) (?:them|those)$",
    "reroll": "re roll|roll again|rethrow",
    "best": "highest|higher|biggest|bigger|big|high",
    "lowest": "lower(?= one| dice)|(?<=my )lower|(?<=the )lower|smallest|smaller|small|low|worst",
    "rest": "remaining|leftover|left over|whats left|other(?= dice| ones?$| 2$|$)",
    "nopay": "(?:not|dont|wont|without|no) (?:pay(?:ing)?|toll)|take the (?:damage|hit)",
    "smooth": "smooth motion",
    "keepsmooth": "(?:keep|save|not|dont (?:use|spend)) (?:the |my )?smooth",
    "forterrain": "(?:on|for|over|across|avoid|cross) (?:the |that )?(?:terrain|rough(?: motion)?)",
    "reinforcefirst": _first("reinforce"),
    "motionfirst": _first(_MOVE),
    "cancel": "(?:stop|quit|cancel|forget(?: about)?) (?:using|playing|revealing)",
    "beforemotion": rf"before {_DOING}{_MOVE}",
    "beforereinforce": rf"before {_DOING}reinforce",
    "if hit": "(?:if|when|in case) (?:i (?:take|get|am)|im) (?:any |some )?(?:damaged?|hurt)",
    "set": "(?:set|let|fire) off",
    "overcharge": "over charge|(?:burn|blow)(?:ing)? (?:it|anything) (?:out|up)|burn it",
    "nooverch": "(?:not|dont|wont|without|no) (?:to )?overcharg(?:e|ing)(?: it)?",
    "novent": "(?:no|not|dont|wont|without|nothing to|skip(?: the)?) vent(?:ing)?(?: anything)?",
    "buildup": "build(?:ing)? ?up",
    "fast": "(?:full|top) (?:speed|steam|throttle)|flat out|all out|as fast as (?:i can|possible)",
    "it": "that dice|the result|whatever (?:i|it) (?:rolls?|gets?|gives)",
    "done": "ready to race",
}
_COLOUR = "|".join(LETTERS)
_PRICE = f"{_COLOUR}|dice|cogs"
_GETTING = "for|get|gain|take|like|have|want"
_DICE = f"(?:more )?(?:{_COLOUR})|dice"
_DIE = r"[hsef]?\d"
_MINE = r"(?: of)?(?: my| the| those)?"

spell = rewriter(
    [
        *(
            (rf"\b(for (?:the |some |\d )?)(?:{others})(?= dic?e\b| please|$)", rf"\1{colour}")
            for colour, others in _ELEMENTS.items()
        ),
        (r"\b(?:other|last|remaining) ([23])(?: cards)?(?= for )", r"rest\1"),
        (r"^sell an (?=\d )", "sell a "),
        (r"^no (?=(?:lose|scrap|sell|attach|stash|keep|take|use|play) .+ instead$)", ""),
        (r"\brepairing\b", "repair"),
        *((rf"\b(?:{others})\b", word) for word, others in _SAME.items()),
        (
            rf"(?<!for )(?<!get )(?<!take )\b(?:my|the) ({_COLOUR}) dice\b(?! \d| for| show)",
            r"my \1s",
        ),
        (r"\bdie\b", "dice"),
        (r"\b(?:dont|not) reinforcefirst\b", "motionfirst"),
        (r"\b(?:dont|not) motionfirst\b", "reinforcefirst"),
        (r"\b(clear|vent|empty|free)ing\b", r"\1"),
        (r"\bnumbered\b", "number"),
        (rf"\b(best|lowest) ({_COLOUR})\b(?! \d)", r"\1\2"),
        (r"\b(?<!for )roll (.+) again\b", r"reroll \1"),
        (r"(?<=for )(?:the )?cash\b", "cogs"),
        (rf"\b({_PRICE}) not (?:the |for )?(?:{_PRICE})(?: dice)?$", r"\1"),
        (r"\b(dice|cogs) not (?:the )?(?:dice|cogs)\b", r"\1"),
        (rf"^(\d) ({_COLOUR}|dice)(?: dice)? (?=for it)", r"sell qty\1 \2 "),
        # Amounts that the rules work out. A count of dice may tell one lot of a sale from another.
        (rf"\b({_GETTING}) (?:the |its )?one (?={_DICE})", r"\1 qty1 "),
        (rf"\b({_GETTING}) (?:the |its )?([1-9]) (?={_DICE})", r"\1 qty\2 "),
        (rf"^(sell .+)(?<!card)(?<!number)(?<!the) ([1-9]) (?={_DICE})", r"\1 qty\2 "),
        (r"\b(?:\d+|one) (?:more |extra )?(?=cogs|motion|smooth|spaces?|reinforce|damage)", ""),
        (r"\b\d (?:more|extra) |\blevel \d+|(?<=reinforce )\d\b|\b\d (?=on the reinforce)", ""),
        (
            rf"\b(?:take|get|have|like|want) (?:the )?"
            rf"(cogs|(?:qty\d )?(?:(?:{_COLOUR}) )?dice) (?=for)",
            r"sell \1 ",
        ),
        (rf"\b(?:spend|pay|use|using)(?:ing)?(?: all)?{_MINE}(?: an| last)? cogs\b", "paying"),
        (r"\bspend (?:\d|one)\b(?! (?:on|in|of))", "paying"),
        (r"\bby (\d)(?: pips?)?|\b(?:up |down )?(\d) pips?\b", r"by\1\2"),
        (
            r"\b(?:up )?(?:to|into) (?:an )?([1-9])\b(?= paying| with|$)|(?<=\d) an ([1-9])$",
            r" to\1\2",
        ),
        (r"\bmake it an ([1-9])$", r"make it to\1"),
        (r"\b(?:on|onto|in|into) (\d\d?)$|\b(?:part number|part|number) (\d\d?)\b", r"#\1\2"),
        (rf"\bsingle ({_COLOUR}) ones\b", r"\1 1"),
        (rf"\b({_COLOUR}) ones?\b", r"\1"),
        (rf"\b({_COLOUR})(?: dice)? (?:showing|with|of) (?:an |the )?(?=\d)", r"\1 "),
        *((rf"\b{name} (?:dice )?([1-9]s?)\b", rf"{letter}\1") for name, letter in LETTERS.items()),
        # With no "the", "2 heat" could as well be two heat dice.
        *(
            (
                rf"\b(?:(?:the|my|an) ([23])|([14-9]|\ds)) (?:of )?{name}\b(?(1)(?! dice))",
                rf"{letter}\1\2",
            )
            for name, letter in LETTERS.items()
        ),
        (rf"\bsingle ({_DIE}|{_COLOUR})s\b", r"\1"),
        (rf"\b(?:both{_MINE}|pair of|double|2)(?: 2)? ({_DIE})s\b", r"\1 \1"),
        (rf"\b3 ({_DIE})s\b", r"\1 \1 \1"),
        (rf"\b(?:all{_MINE} )?({_DIE})s\b", r"all\1"),
        (rf"\b(?:all|both){_MINE}(?: \d)?(?: rest)? ({_COLOUR})s?\b", r"all\1"),
        (rf"\b2 ({_COLOUR})(?:s| dice)\b", r"\1 \1"),
        (rf"\b3 ({_COLOUR})(?:s| dice)\b", r"\1 \1 \1"),
        (rf"\b({_COLOUR})s\b", r"all\1"),
        (
            rf"\b(?:all|both) (?:\d|of them|(?:of )?the rest)\b"
            rf"|\b(?:both|the pair)(?={_MINE} dice| on| in|$)",
            "all",
        ),
        (r"\brest\b", "all"),
    ]
)
