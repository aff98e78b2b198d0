"""Steps that only an express turn has: rolling and ranking."""

from collections.abc import Sequence

from games.engines.core.contract import Done, Step
from games.engines.core.errors import Illegal
from games.engines.steampunk_rally.rules import steps
from games.engines.steampunk_rally.rules.actions import race_steps
from games.engines.steampunk_rally.rules.actor import Actor
from games.engines.steampunk_rally.rules.express import ranking
from games.engines.steampunk_rally.rules.express.ranking import LETTERS, ComingHand
from games.engines.steampunk_rally.rules.lookup import find_card


def roll(actor: Actor, step: steps.Roll) -> steps.Roll:
    actor.turn_state.stage = "race"
    race_steps.roll_pool(actor)
    return step


def end_stage(actor: Actor) -> Step:
    """`done` hands the turn in only once the seat has ranked, or been asked to."""
    turn_state, stage = actor.turn_state, actor.state.wait
    if stage == "pick":
        return roll(actor, steps.Roll())
    if stage == "rank" or not unranked(actor):
        turn_state.done = True
    else:
        turn_state.stage = "rank"
    return Done()


def unranked(actor: Actor) -> list[ComingHand]:
    hands = ranking.coming(actor.state, actor.turn_state.seat)
    return ranking.unfinished(hands, actor.turn_state.ranking)


def rank(actor: Actor, step: steps.Rank) -> steps.Rank:
    """The cards named go ahead of any that were ranked before."""
    turn_state = actor.turn_state
    if not (hands := ranking.coming(actor.state, turn_state.seat)):
        raise Illegal("There is no draft to rank this round. Leave that line out.")
    named = ranking.merged(hands, _named(step.cards, hands))
    turn_state.ranking = ranking.merged(hands, named, turn_state.ranking)
    for hand in hands:
        if hand.wishes(named):
            cards = (actor.content.cards[hand.cards[n]] for n in hand.wishes(turn_state.ranking))
            actor.note("ranked-hand", hand.picks[0], *(card.name for card in cards), secret=True)
    return steps.Rank(ranking.letters(named))


def _named(wishes: Sequence[str], hands: Sequence[ComingHand]) -> list[int]:
    """People go hand by hand. So a name that several hands hold is for the first with room."""
    named: list[int] = []
    for words in wishes:
        open_hands = ranking.unfinished(hands, named)
        fitting = [
            number
            for number in _numbers(words, hands)
            if number not in named and any(number in hand.cards for hand in open_hands)
        ]
        reached = next((min(hand.cards) for hand in hands if hand.wishes(named[-1:])), 0)
        named += ([number for number in fitting if number >= reached] or fitting)[:1]
    return named


def _numbers(words: str, hands: Sequence[ComingHand]) -> list[int]:
    """The cards that a letter or a name could stand for."""
    cards = {number: card for hand in hands for number, card in hand.cards.items()}
    if len(words) > 1 and not words.isdecimal():
        card = find_card(words, list(dict.fromkeys(cards.values())), "in the hands to rank")
        return [number for number in cards if cards[number] == card]
    if (number := LETTERS.find(words)) not in cards:
        example = " ".join(ranking.letters(ranking.completed(hands, ())))
        raise Illegal(
            f"There is no card {words} to rank. The next draft's cards are lettered "
            f"{LETTERS[0]} to {LETTERS[max(cards)]}, as in 'rank {example}'."
        )
    return [number]
