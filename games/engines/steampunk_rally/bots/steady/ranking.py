"""How `steady` ranks the next draft of an express race."""

from msgspec.structs import replace

from games.engines.core.contract import Step
from games.engines.steampunk_rally.bots.steady import drafting
from games.engines.steampunk_rally.bots.valuation.outlook import Outlook
from games.engines.steampunk_rally.bots.valuation.styles import STEADY
from games.engines.steampunk_rally.content.box import Content
from games.engines.steampunk_rally.rules import damage, resolution, steps, turns
from games.engines.steampunk_rally.rules.actor import Actor
from games.engines.steampunk_rally.rules.choices import picks_of
from games.engines.steampunk_rally.rules.express import ranking
from games.engines.steampunk_rally.rules.guessing import sketch
from games.engines.steampunk_rally.rules.observation import Observation, observe
from games.engines.steampunk_rally.rules.state import TurnState


def suggested(content: Content, seen: Observation) -> tuple[int, ...]:
    """The seat's own wishes, filled up with the cards that its machine could use best.

    Each hand is judged as if the best wish for every hand before it had been granted.
    """
    assert seen.own is not None
    hands, wishes = seen.own.coming, seen.own.ranking
    if not (seen.racers[seen.seat or 0].inventor and ranking.unfinished(hands, wishes)):
        return ranking.completed(hands, wishes)
    actor = _next_round(content, seen)
    for hand in hands:
        cards = list(hand.cards.values())
        best = _best_uses(actor, cards, to_come=len(cards) - hand.picks[0])
        by_worth = sorted(hand.cards, key=lambda number: -best[hand.cards[number]][0])
        wishes = ranking.merged(hands, wishes, by_worth)
        actor = _after(actor, best[hand.cards[hand.wishes(wishes)[0]]][1])
    return wishes


def rank_a_hand(content: Content, seen: Observation) -> Step | None:
    """Its wishes for the first hand that lacks some."""
    assert seen.own is not None
    for hand in ranking.unfinished(seen.own.coming, seen.own.ranking):
        return steps.Rank(ranking.letters(hand.wishes(suggested(content, seen))))
    return None


def fill_in(content: Content, seen: Observation) -> Step | None:
    """The order that completes a ranking which is about to be handed in unfinished."""
    own = seen.own
    if not (own and seen.wait == "rank" and ranking.unfinished(own.coming, own.ranking)):
        return None
    return steps.Rank(ranking.letters(suggested(content, seen)))


def _next_round(content: Content, seen: Observation) -> Actor:
    """The seat at its next build, if no rival's card touches it."""
    state, turn_state = sketch(seen)
    turn_state.queue.clear()
    if seen.wait in ("race", "rank"):
        actor = Actor(content, replace(state, wait="race"), turn_state)
        damage.settle(actor)
        resolution.upkeep(actor)
    racer = replace(turn_state.racer, exploded=False, due=(), pool=[])
    last = state.final_round or (state.round + 1) * racer.crossed
    state = replace(state, wait="pick", pick=1, round=state.round + 1, final_round=last)
    return Actor(content, state, TurnState(turn_state.seat, racer))


def _best_uses(actor: Actor, cards: list[str], to_come: int) -> dict[str, tuple[float, Step]]:
    """For each card, the gain of its best use, and that use."""
    seat, uses = actor.turn_state.seat, picks_of(actor, cards)
    # The valuer counts the picks to come by the size of the hand.
    actor.state.hands[seat] = cards[: to_come + 1]
    seen = observe(actor.content, actor.state, seat, actor.turn_state)
    gain = drafting.pick_valuer(Outlook(actor.content, seen, STEADY))
    rising = sorted(((gain(step), step) for step in uses), key=lambda pair: pair[0])
    return {step.card: (worth, step) for worth, step in rising if isinstance(step, steps.PICKS)}


def _after(actor: Actor, pick: Step) -> Actor:
    assert isinstance(pick, steps.PICKS)
    actor.state.hands[actor.turn_state.seat] = [pick.card]
    turns.apply(actor, pick)
    return Actor(actor.content, actor.state, TurnState(actor.turn_state.seat, actor.racer))
