"""What a seat held in secret as a phase opened, for the replay of a finished race."""

from games.engines.steampunk_rally.content.box import Content
from games.engines.steampunk_rally.rules.state import State, TurnState
from games.presenters.core.view_model import ViewModel
from games.presenters.steampunk_rally.faces import face


class Secrets(ViewModel):
    def __init__(self, content: Content, state: State, turn_state: TurnState) -> None:
        hand, racer = state.hands[turn_state.seat], state.racers[turn_state.seat]
        # A solo player takes the whole hand, so there a mark on the kept card would say nothing.
        kept = (*(() if state.solo else turn_state.picks), turn_state.racer.project)
        self.hand = [(face(content.cards[card]), card in kept) for card in hand]
        self.choosing = state.wait == "prepare"  # the hand is of secret projects
        self.stash = [face(content.cards[card]) for card in racer.stash]
        self.pool = sorted(racer.pool) if state.racing else []
        self.project = face(content.cards[racer.project]) if racer.project else None
        self.level = racer.level
