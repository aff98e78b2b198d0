"""The four decks: shuffling, dealing, discarding, and what happens when one runs short."""

from collections.abc import Iterable

from games.engines.core.dice import shuffled
from games.engines.steampunk_rally.content.box import Content
from games.engines.steampunk_rally.content.cards import DECKS
from games.engines.steampunk_rally.rules.state import SHORT_DECK_KEEP, Racer, State


def shuffle(state: State, deck: str) -> None:
    """Make one deck of a deck and its discards, and turn up a card if the deal can spare it."""
    cards = state.decks[deck] + state.discards[deck]
    state.decks[deck] = shuffled(state.seed, f"{deck} deck, round {state.round}", cards)
    state.discards[deck] = [state.decks[deck].pop()] if len(cards) > len(state.racers) else []


def discard(content: Content, state: State, cards: Iterable[str]) -> None:
    for card in cards:
        # An inventor's own part has no pile: it leaves the game.
        if (deck := content.cards[card].deck) in DECKS:
            state.discards[deck].append(card)


def short(state: State) -> list[str]:
    seats = len(state.racers)
    return [d for d in state.dealt_decks if len(state.decks[d]) + len(state.discards[d]) < seats]


def excess(content: Content, state: State, racer: Racer) -> dict[str, int]:
    """For each short deck, how many cards the racer must still give back."""
    if not (decks := short(state)):
        return {}
    held = [content.cards[card].deck for card in (*racer.stash, *(p.card for p in racer.parts))]
    over = {deck: held.count(deck) - SHORT_DECK_KEEP for deck in decks}
    return {deck: number for deck, number in over.items() if number > 0}


def deal(state: State) -> list[str]:
    """Give each seat a card of each deck, and name the decks that had to be shuffled."""
    reshuffled = [deck for deck in state.dealt_decks if len(state.decks[deck]) < len(state.racers)]
    for deck in reshuffled:
        shuffle(state, deck)
    state.hands = [[state.decks[deck].pop() for deck in state.dealt_decks] for _ in state.racers]
    return reshuffled
