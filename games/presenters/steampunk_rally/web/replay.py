"""A finished race looked back on: what each seat held, and how far it had come."""

from dataclasses import dataclass

from games.engines.steampunk_rally.content.dice import Die
from games.engines.steampunk_rally.content.reader import Content
from games.engines.steampunk_rally.rules.state import State, TurnState
from games.presenters.core.view_model import ViewModel
from games.presenters.steampunk_rally.faces import Face, face


@dataclass(frozen=True)
class Held(ViewModel):
    """As the wait opened."""

    hand: list[tuple[Face, bool]]  # and whether it is the one card that was kept
    stash: list[Face]
    pool: list[Die]  # only in a Race
    project: Face | None
    level: int
    choosing: bool  # the hand is of secret projects


def held(content: Content, state: State, turn_state: TurnState) -> Held:
    hand, racer = state.hands[turn_state.seat], state.racers[turn_state.seat]
    # A solo player takes the whole hand, so there a mark would say nothing.
    picked = (*(() if state.solo else turn_state.picks), turn_state.racer.project)
    return Held(
        hand=[(face(content.cards[card]), card in picked) for card in hand],
        stash=[face(content.cards[card]) for card in racer.stash],
        pool=sorted(racer.pool) if state.racing else [],
        project=face(content.cards[racer.project]) if racer.project else None,
        level=racer.level,
        choosing=state.wait == "prepare",
    )
