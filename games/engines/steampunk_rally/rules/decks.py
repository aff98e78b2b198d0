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


def size(state: State, deck: str) -> int:
    return len(state.decks[deck]) + len(state.discards[deck])


def draw(state: State, deck: str, reshuffled: list[str]) -> str:
    """The top card. A deck that has to be shuffled first is added to `reshuffled`."""
    if not state.decks[deck]:
        shuffle(state, deck)
        reshuffled += [deck] * (deck not in reshuffled)
    return state.decks[deck].pop()


def short(state: State) -> list[str]:
    return [deck for deck in state.dealt_decks if size(state, deck) < len(state.racers)]


def excess(content: Content, state: State, racer: Racer) -> dict[str, int]:
    """For each short deck, how many cards the racer must still give back."""
    if not (decks := state.short_decks if state.express else short(state)):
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
