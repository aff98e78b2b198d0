"""Which rivals an effect reaches, and how much a counted effect ("cog per part") gives."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from games.engines.steampunk_rally.content.box import Content
from games.engines.steampunk_rally.content.cards import PART_DECKS, Effect
from games.engines.steampunk_rally.content.track import Track
from games.engines.steampunk_rally.rules.state import Part

# The targets that a card can name. Fusion's "inflict" has three more.
NAMED = ("ahead", "behind", "alongside", "leader", "all")
IN_WORDS = {
    "ahead": "each rival ahead",
    "behind": "each rival behind",
    "alongside": "each rival on your space",
    "from here on": "each rival on your space or ahead",
    "from here back": "each rival on your space or behind",
    "in line": "each rival on your space, ahead or behind",
    "leader": "the leader, if ahead of you",
    "all": "every rival",
}
# What can follow "per", with the words for one and for several.
MEASURES = {
    "cog": ("cog you hold", "cogs you hold"),
    "part": ("part you have", "parts you have"),
    **{deck: (f"{deck} part you have", f"{deck} parts you have") for deck in PART_DECKS},
    "placed die": ("die on your invention", "dice on your invention"),
    "rival ahead": ("rival ahead", "rivals ahead"),
    "gauge": ("point of gauge above 0", "points of gauge above 0"),
}


class Holdings(Protocol):
    """What a "per" can count. A `Racer` and a `RacerView` both have it."""

    parts: list[Part]
    cogs: int
    gauge: int
    space: int


def reached(track: Track, here: int, rivals: Mapping[int, int], target: str) -> list[int]:
    """The seats that a target takes in, given the space of each rival."""
    ahead = [seat for seat, space in rivals.items() if track.is_ahead(space, here)]
    behind = [seat for seat, space in rivals.items() if track.is_ahead(here, space)]
    level = [seat for seat, space in rivals.items() if space == here]
    if target == "leader":
        return [i for i in ahead if not any(track.is_ahead(rivals[j], rivals[i]) for j in ahead)]
    found: dict[str, Sequence[int]] = {
        "ahead": ahead,
        "behind": behind,
        "alongside": level,
        "from here on": level + ahead,
        "from here back": level + behind,
        "in line": level + ahead + behind,
        "all": list(rivals),
    }
    return sorted(found[target])


def amount_of(
    content: Content, track: Track, racer: Holdings, rivals: Mapping[int, int], effect: Effect
) -> int:
    match effect.per:
        case "":
            return effect.amount
        case "cog":
            counted = racer.cogs
        case "part":
            counted = len(racer.parts)
        case "placed die":
            counted = sum(len(part.dice) for part in racer.parts)
        case "rival ahead":
            counted = len(reached(track, racer.space, rivals, "ahead"))
        case "gauge":
            counted = max(racer.gauge, 0)
        case deck:
            counted = sum(content.cards[part.card].deck == deck for part in racer.parts)
    amount = effect.amount * (counted // effect.every)
    return min(amount, effect.most or amount)
