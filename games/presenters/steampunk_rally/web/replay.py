"""What a seat held in secret as a phase opened, for the replay of a finished race."""

from games.engines.steampunk_rally.content.box import Content
from games.engines.steampunk_rally.rules.express import ranking
from games.engines.steampunk_rally.rules.state import State, TurnState
from games.presenters.core.view_model import ViewModel
from games.presenters.steampunk_rally.faces import face


class Secrets(ViewModel):
    def __init__(self, content: Content, state: State, turn_state: TurnState) -> None:
        hand, racer = state.hands[turn_state.seat], state.racers[turn_state.seat]
        # Where a seat takes the whole hand, a mark on the kept card would say nothing.
        kept = (*(() if state.whole_hand else turn_state.picks), turn_state.racer.project)
        self.hand = [(face(content.cards[card]), card in kept) for card in hand]
        self.choosing = not state.round  # the hand is of secret projects
        self.stash = [face(content.cards[card]) for card in racer.stash]
        self.pool = sorted(racer.pool) if state.racing else _rolled(turn_state)
        # In an express race, each card with its place in the seat's ranking, or 0.
        self.next_hands = [
            [(face(content.cards[card]), places.get(n, 0)) for n, card in coming.cards.items()]
            for coming in ranking.coming(state, turn_state.seat)
            for places in [coming.places(ranking.completed([coming], turn_state.ranking))]
        ]
        self.project = face(content.cards[racer.project]) if racer.project else None
        self.level = racer.level


def _rolled(turn_state: TurnState) -> list[str]:
    """The pool that an express turn rolled for its Race."""
    rolls = (event for event in turn_state.events if event.kind == "rolled")
    return next((sorted(str(event.facts[0]).split()) for event in rolls), [])
