"""What seats' cards do to each other when a wait resolves, and who gets a last chance."""

from collections.abc import Callable, Iterable, Sequence

from games.engines.steampunk_rally.effects import STRIKING
from games.engines.steampunk_rally.rules.actor import Actor
from games.engines.steampunk_rally.rules.state import Strike, TurnState


def land_all(turn_states: Sequence[TurnState], actor_at: Callable[[int], Actor]) -> None:
    """The turn states come in play order. Only an earlier one sets off a shield held ready."""
    strikes: list[tuple[int, Strike]] = []
    for turn_state in turn_states:
        actor = actor_at(turn_state.seat)
        harmed = any(
            _is_boost(actor, strike) and _harms(strike, turn_state) for _, strike in strikes
        )
        if turn_state.if_needed and harmed and not actor.racer.shielded:
            actor.racer.shielded = True
            actor.play_from_stash(turn_state.if_needed)
        strikes += [(turn_state.seat, strike) for strike in turn_state.strikes]
    for firer, strike in strikes:
        for target in strike.targets:
            _land(firer, strike, actor_at(target))


def last_chances(struck: Iterable[Actor]) -> list[int]:
    """The seats that are about to explode, and hold a card that they could still play."""
    return sorted(actor.turn_state.seat for actor in struck if actor.doomed() and _can_act(actor))


def _can_act(actor: Actor) -> bool:
    held = [*(actor.content.cards[card] for card in actor.racer.stash), actor.project_with_a_tier()]
    return any(card and card.timing == "any" for card in held)


def _is_boost(actor: Actor, strike: Strike) -> bool:
    return actor.content.cards[strike.card].is_boost


def _harms(strike: Strike, turn_state: TurnState) -> bool:
    return turn_state.seat in strike.targets and STRIKING[strike.kind].would_harm(turn_state.racer)


def _land(firer: int, strike: Strike, victim: Actor) -> None:
    card_name = victim.content.cards[strike.card].name
    if victim.racer.shielded and _is_boost(victim, strike):
        victim.note("shielded", firer, card_name)
    else:
        STRIKING[strike.kind].land(victim, firer, card_name, strike.amount)
