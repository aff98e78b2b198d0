"""Read a card's effect from the words in its data: "2 motion, discard heat / cog"."""

import re
from collections.abc import Iterator
from difflib import get_close_matches

from games.engines.core.errors import ContentError
from games.engines.steampunk_rally.content.cards import TOP_LEVEL, Effect, Gear, Group, Tier
from games.engines.steampunk_rally.content.dice import COLOURS, LETTERS

TARGETS = ("ahead", "behind", "alongside", "leader", "all")
# Inflicted damage always reaches the firer's own space, and its arrows carry it further.
ARROWS = {"": "alongside", "ahead": "from here on", "behind": "from here back", "both": "in line"}
MEASURES = ("cog", "part", "gold", "silver", "copper", "placed die", "rival ahead", "gauge")
LASTING = ("relight", "shield", "weather", "glide")

# How each word of an effect is used.
_EXAMPLES = {
    **{word: f"2 {word}" for word in (*LETTERS, "cogs", "reinforce", "motion", "smooth", "damage")},
    **{word: f"{word} 2" for word in ("cool", "tune", "retreat")},
    **{word: word for word in LASTING},
    "cog": "2 cogs",
    "discard": "discard 2 heat' or 'discard any",
    "hit": "hit 2 ahead', with behind, alongside, leader or all in place of 'ahead",
    "push": "push 1 ahead', with behind, alongside, leader or all in place of 'ahead",
    "inflict": "inflict 1', 'inflict 1 ahead', 'inflict 1 behind' or 'inflict 1 both",
    "forfeit": "forfeit 2 cogs",
}

# A verbose pattern drops the spaces that are not escaped.
_ANY_MEASURE = "|".join(map(re.escape, MEASURES))
_EFFECT = re.compile(
    rf"""(?:
        (?:(?P<amount>\d+)\ )?
        (?P<plain>heat|steam|electricity|fusion|cog|reinforce|motion|smooth|damage)s?
      | discard\ (?:(?P<discards>\d+)\ )?(?P<discard>heat|steam|electricity|any)
      | (?P<aimed>hit|push)\ (?P<strength>\d+)\ (?P<target>{"|".join(TARGETS)})
      | inflict\ (?P<inflicted>\d+)(?:\ (?P<arrows>ahead|behind|both))?
      | (?P<shift>cool|tune|retreat)\ (?P<pips>\d+)
      | forfeit\ (?P<forfeited>\d+)\ cogs?
      | (?P<lasting>{"|".join(LASTING)})
    )
    (?:\ per\ (?:(?P<every>[1-9]\d*)\ )?(?P<per>{_ANY_MEASURE})s?(?:\ max\ (?P<most>\d+))?)?
    """,
    re.VERBOSE,
)


def read_groups(text: str) -> tuple[Group, ...]:
    if not text.strip():
        return ()
    groups = tuple(tuple(_read(part) for part in group.split(",")) for group in text.split("/"))
    if len({label(group) for group in groups}) < len(groups):
        raise ContentError(
            f"Each side of a slash must start with a different effect: '{text}'. "
            "Players choose a side by that word, so put another effect first."
        )
    return groups


def read_group(text: str) -> Group:
    """For an overcharge or a bonus, which offers no choice."""
    groups = read_groups(text)
    if len(groups) > 1:
        raise ContentError(f"'{text}' cannot have a slash here. Keep one side of it.")
    return groups[0] if groups else ()


def read_gears(text: str) -> tuple[Gear, ...]:
    return tuple(Gear(cogs, read_group(bonus)) for cogs, bonus in _numbered(text, "cogs"))


def read_tiers(text: str) -> tuple[Tier, ...]:
    tiers = tuple(Tier(level, read_groups(words)) for level, words in _numbered(text, "level"))
    levels = [tier.level for tier in tiers]
    if levels != sorted(set(levels)) or max(levels, default=0) > TOP_LEVEL:
        raise ContentError(f"Tiers must rise from one to the next, to level {TOP_LEVEL} at most.")
    return tiers


def _numbered(text: str, what: str) -> Iterator[tuple[int, str]]:
    for item in filter(str.strip, re.split("[;\n]", text)):
        if not (found := re.fullmatch(r"\s*([1-9]\d?)\s*:(.*\w.*)", item, re.DOTALL)):
            how = f"Write the {what}, a colon and an effect, as in '3: motion; 5: 2 smooth'."
            raise ContentError(f"'{item.strip()}' cannot be read. {how}")
        yield int(found[1]), found[2]


def word(effect: Effect) -> str:
    """What a player calls the effect when choosing at a slash."""
    if effect.kind == "gain":
        return COLOURS[effect.colour]
    return "cogs" if effect.kind == "cog" else effect.kind


def label(group: Group) -> str:
    return word(group[0])


def _read(text: str) -> Effect:
    tidied = " ".join(text.lower().split())
    found = _EFFECT.fullmatch(
        tidied.replace("placed dice", "placed die").replace("rivals", "rival")
    )
    if not found:
        raise ContentError(f"'{tidied}' is not an effect. {_advice(tidied)}")
    name = found["plain"] or found["aimed"] or found["shift"] or found["lasting"] or "discard"
    amount = found["amount"] or found["discards"] or found["strength"] or found["pips"] or 1
    target = found["target"] or ""
    if found["inflicted"]:
        name, amount, target = "hit", found["inflicted"], ARROWS[found["arrows"] or ""]
    elif found["forfeited"]:
        name, amount = "forfeit", found["forfeited"]
    return Effect(
        kind="gain" if name in LETTERS else name,
        amount=int(amount),
        colour=LETTERS.get(found["discard"] or name, ""),
        target=target,
        per=found["per"] or "",
        every=int(found["every"] or 1),
        most=int(found["most"] or 0),
    )


def _advice(text: str) -> str:
    known = [*_EXAMPLES, *TARGETS, *" ".join(MEASURES).split(), "any", "both", "per", "max"]
    words = re.findall(r"[^\W\d]+", text.replace("shields", "shield"))
    for written in words:
        if written not in known and (close := get_close_matches(written, known, 1, 0.75)):
            meant = re.sub(rf"\b{written}\b", close[0], text)
            if _EFFECT.fullmatch(meant):
                return f"Did you mean '{meant}'?"
    if "per" in words:
        return f"Count like 'cog per 2 parts max 4', by one of: {', '.join(MEASURES)}."
    used = [written for written in words if written in _EXAMPLES]
    if used and used[0] == "shield":
        return "'shield' wards off rivals' boosts. To raise the gauge, write '2 reinforce'."
    if used:
        return f"Write it like '{_EXAMPLES[used[0]]}', and put a comma between effects."
    return f"Use these words: {', '.join(word for word in _EXAMPLES if word != 'cogs')}."
