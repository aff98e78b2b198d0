"""What a seat held in secret as a phase opened, for the replay of a finished race."""

from dataclasses import dataclass

from games.engines.steampunk_rally.content.box import Content
from games.engines.steampunk_rally.content.dice import Die
from games.engines.steampunk_rally.rules.state import State, TurnState
from games.presenters.core.view_model import ViewModel
from games.presenters.steampunk_rally.faces import CardFace, face


@dataclass(frozen=True)
class Secrets(ViewModel):
    hand: list[tuple[CardFace, bool]]  # and whether it is the one card that was kept
    stash: list[CardFace]
    pool: list[Die]  # only in a Race
    project: CardFace | None
    level: int
    choosing: bool  # the hand is of secret projects


def secrets(content: Content, state: State, turn_state: TurnState) -> Secrets:
    hand, racer = state.hands[turn_state.seat], state.racers[turn_state.seat]
    # A solo player takes the whole hand, so there a mark would say nothing.
    picked = (*(() if state.solo else turn_state.picks), turn_state.racer.project)
    return Secrets(
        hand=[(face(content.cards[card]), card in picked) for card in hand],
        stash=[face(content.cards[card]) for card in racer.stash],
        pool=sorted(racer.pool) if state.racing else [],
        project=face(content.cards[racer.project]) if racer.project else None,
        level=racer.level,
        choosing=state.wait == "prepare",
    )
