"""What a card's words come to for one racer: whom it reaches, and what its "per" counts."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from games.engines.steampunk_rally.content.cards import Effect
from games.engines.steampunk_rally.content.reader import Content
from games.engines.steampunk_rally.content.track import Track
from games.engines.steampunk_rally.rules.state import Part


class Holdings(Protocol):
    """A racer, or the view of one."""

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
