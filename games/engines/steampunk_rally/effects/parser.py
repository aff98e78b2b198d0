"""Read a card's effect from the words in its data: "2 motion, discard heat / cog"."""

import re
from collections.abc import Iterator
from difflib import get_close_matches

from msgspec.structs import replace

from games.engines.core.errors import ContentError
from games.engines.steampunk_rally.content.cards import TOP_LEVEL, Effect, Gear, Group, Tier
from games.engines.steampunk_rally.effects import KINDS, side_name, targets

_KIND_BY_WORD = {word: kind for kind in KINDS.values() for word in kind.examples}
_COUNTED = re.compile(
    rf"(.*?)(?: per (?:([1-9]\d*) )?({'|'.join(targets.MEASURES)})s?(?: max (\d+))?)?"
)


def read_groups(text: str) -> tuple[Group, ...]:
    if not text.strip():
        return ()
    groups = tuple(tuple(_read(part) for part in group.split(",")) for group in text.split("/"))
    if len({side_name(group) for group in groups}) < len(groups):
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


def _read(text: str) -> Effect:
    tidied = " ".join(text.lower().split())
    effect = _parse(tidied.replace("placed dice", "placed die").replace("rivals", "rival"))
    if effect is None:
        raise ContentError(f"'{tidied}' is not an effect. {_advice(tidied)}")
    return effect


def _parse(text: str) -> Effect | None:
    found = _COUNTED.fullmatch(text)
    assert found  # the "per" is optional
    phrase, every, per, most = found.groups("")
    for kind in KINDS.values():
        if effect := kind.read(phrase):
            return replace(effect, per=per, every=int(every or 1), most=int(most or 0))
    return None


def _advice(text: str) -> str:
    measures = " ".join(targets.MEASURES).split()
    known = [*_KIND_BY_WORD, *targets.NAMED, *measures, "any", "both", "per", "max"]
    # Authors write "2 shields" for reinforcement, which no correction of spelling would mend.
    words = re.findall(r"[^\W\d]+", text.replace("shields", "shield"))
    for written in words:
        if written not in known and (close := get_close_matches(written, known, 1, 0.75)):
            meant = re.sub(rf"\b{written}\b", close[0], text)
            if _parse(meant):
                return f"Did you mean '{meant}'?"
    if "per" in words:
        return f"Count like 'cog per 2 parts max 4', by one of: {', '.join(targets.MEASURES)}."
    for written in words:
        if written in _KIND_BY_WORD:
            return _KIND_BY_WORD[written].advice(written)
    singular = [word for word in _KIND_BY_WORD if word[:-1] not in _KIND_BY_WORD]
    return f"Use these words: {', '.join(singular)}."
