"""The damage that `steady` expects from its rivals in a Race."""

from collections.abc import Sequence
from functools import lru_cache

from games.engines.steampunk_rally.content.box import Content
from games.engines.steampunk_rally.content.cards import Effect
from games.engines.steampunk_rally.content.track import Track
from games.engines.steampunk_rally.effects import has_tag, targets
from games.engines.steampunk_rally.rules.observation import RacerView

FIRED = 0.6  # the chance that a free slot, a bulb or an overcharge is used
OVERTAKEN = 0.6  # that a rival who aims backwards gets past before firing
STRAY = 0.1  # that any other rival moves into range
SECRET = 0.15  # points from a project, which is mostly revealed in the last round
_BACKWARDS = frozenset({"behind", "from here back", "in line"})


def incoming(
    content: Content, track: Track, me: RacerView, rivals: Sequence[RacerView], last_round: bool
) -> float:
    hits_by_card, points = _hits_by_card(content), 0.0
    for rival in rivals:
        if last_round and rival.has_project:
            points += SECRET
        for part in rival.parts:
            for effect, once in hits_by_card.get(part.card, ()):
                shots = 1 if once else len(content.cards[part.card].slots) - len(part.dice)
                points += FIRED * shots * effect.amount * _in_range(track, me, rival, effect.target)
    return points


def _in_range(track: Track, me: RacerView, rival: RacerView, target: str) -> float:
    if targets.reached(track, rival.space, {0: me.space}, target):
        return OVERTAKEN if target == "alongside" else 1
    return OVERTAKEN if target in _BACKWARDS else STRAY


@lru_cache(maxsize=16)
def _hits_by_card(content: Content) -> dict[str, list[tuple[Effect, bool]]]:
    """By card, each effect that hits, and whether it fires only once in a Race."""
    hits_by_card = {}
    for card in content.cards.values():
        effects = [(effect, card.bulb) for group in card.groups for effect in group]
        effects += [(effect, True) for effect in card.overcharge]
        if hits := [pair for pair in effects if has_tag(pair[0], "hits")]:
            hits_by_card[card.id] = hits
    return hits_by_card
