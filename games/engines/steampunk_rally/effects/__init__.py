"""What cards do. Each kind of effect is one subclass of `kind.Kind`, and one line of `KINDS`."""

from collections.abc import Iterable

from games.engines.steampunk_rally.content.cards import Effect, Group
from games.engines.steampunk_rally.effects import cogs, gauge, motion, parts, pool, rivals
from games.engines.steampunk_rally.effects.kind import Asking, Kind, Striking, Tag

# In the order of the key to the icons.
KINDS: dict[str, Kind] = {
    kind.name: kind
    for kind in (
        motion.Motion(),
        motion.SmoothMotion(),
        pool.GainDice(),
        cogs.GainCogs(),
        gauge.Reinforce(),
        gauge.Damage(),
        parts.DiscardDie(),
        parts.Relight(),
        parts.Cool(),
        pool.Tune(),
        rivals.Hit(),
        rivals.Push(),
        rivals.Shield(),
        rivals.Weather(),
        motion.Glide(),
        motion.Retreat(),
        cogs.Forfeit(),
    )
}
ASKING = {name: kind for name, kind in KINDS.items() if isinstance(kind, Asking)}
STRIKING = {name: kind for name, kind in KINDS.items() if isinstance(kind, Striking)}


def has_tag(effect: Effect, tag: Tag) -> bool:
    return tag in KINDS[effect.kind].tags


def tags_of(effects: Iterable[Effect]) -> set[Tag]:
    return {tag for effect in effects for tag in KINDS[effect.kind].tags}


def word(effect: Effect) -> str:
    """What a player calls the effect when choosing a side of a slash."""
    return KINDS[effect.kind].word(effect)


def side_name(side: Group) -> str:
    """A side of a slash goes by its first effect."""
    return word(side[0])
