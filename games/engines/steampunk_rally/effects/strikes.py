"""What seats' cards do to each other when a wait resolves, and who gets a last chance."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from games.engines.steampunk_rally.effects import STRIKING
from games.engines.steampunk_rally.effects.kind import Aimed
from games.engines.steampunk_rally.effects.rivals import Weather
from games.engines.steampunk_rally.rules.actor import Actor
from games.engines.steampunk_rally.rules.state import Strike, TurnState

ActorAt = Callable[[int], Actor]


class Blow(NamedTuple):
    """A strike on one of its targets."""

    firer: int
    strike: Strike
    target: int
    later: TurnState | None  # the target's turn, if that comes after the firer's in play order


def blows(turn_states: Sequence[TurnState]) -> Iterator[Blow]:
    """The turn states come in play order."""
    for index, turn_state in enumerate(turn_states):
        for strike in turn_state.strikes:
            later = {other.seat: other for other in turn_states[index + 1 :]}
            for target in strike.targets:
                yield Blow(turn_state.seat, strike, target, later.get(target))


def needs_a_shield(blow: Blow, victim: Actor) -> bool:
    """Whether the blow would do harm, and a shield would stop it."""
    if victim.racer.shielded or not _is_boost(victim, blow.strike):
        return False
    return STRIKING[blow.strike.kind].would_harm(victim.racer) or _catches_out(blow, victim)


def raise_shields(coming: Iterable[Blow], actor_at: ActorAt) -> None:
    """Only an earlier seat's boost sets off a shield that was played `if needed`."""
    for blow in coming:
        if blow.later and (shield := blow.later.if_needed):
            victim = actor_at(blow.target)
            if needs_a_shield(blow, victim):
                victim.racer.shielded = True
                victim.play_from_stash(shield)


def land_all(coming: Iterable[Blow], actor_at: ActorAt) -> None:
    weathered = set()
    for blow in coming:
        victim, kind = actor_at(blow.target), STRIKING[blow.strike.kind]
        card_name = victim.content.cards[blow.strike.card].name
        if victim.racer.shielded and _is_boost(victim, blow.strike):
            victim.note("shielded", blow.firer, card_name)
            continue
        victim.racer.struck |= isinstance(kind, Aimed) and kind.would_harm(victim.racer)
        kind.land(victim, blow.firer, card_name, blow.strike.amount)
        if blow.later and _catches_out(blow, victim) and blow.target not in weathered:
            weathered.add(blow.target)
            _charge_for_weather(victim, blow.later, blow.firer, card_name)


def _charge_for_weather(victim: Actor, turn: TurnState, firer: int, card_name: str) -> None:
    """Reinforcement that overflowed into cogs after the move goes on the gauge after all."""
    racer = victim.racer
    racer.struck = True
    racer.owed += victim.lower_gauge(turn.exposed)
    victim.note("weathered", firer, card_name, turn.exposed, racer.gauge)
    if cogs := min(turn.spilled, racer.cogs):
        racer.cogs -= cogs
        victim.note("unspilled", cogs)
        victim.reinforce(cogs)


def last_chances(struck: Iterable[Actor]) -> list[int]:
    """The seats that are about to explode, and hold a card that they could still play."""
    return sorted(actor.turn_state.seat for actor in struck if actor.doomed() and _can_act(actor))


def _can_act(actor: Actor) -> bool:
    held = [*(actor.content.cards[card] for card in actor.racer.stash), actor.project_with_a_tier()]
    return any(card and card.timing == "any" for card in held)


def _is_boost(actor: Actor, strike: Strike) -> bool:
    return actor.content.cards[strike.card].is_boost


def _catches_out(blow: Blow, victim: Actor) -> bool:
    """Whether it is weather that a later seat has moved through, unaware, in this Vent Phase."""
    if blow.strike.kind != Weather.name or victim.state.express or victim.racer.exploded:
        return False
    return bool(blow.later and blow.later.exposed)
