"""Deal an express race's inventors and hands, and play a ranked draft out."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from games.engines.core.contract import EarlySteps
from games.engines.core.dice import shuffled
from games.engines.core.errors import OrderError
from games.engines.core.events import Event
from games.engines.steampunk_rally.content.box import Content
from games.engines.steampunk_rally.rules import decks, steps
from games.engines.steampunk_rally.rules.actions.draft_steps import find_inventor
from games.engines.steampunk_rally.rules.express import ranking
from games.engines.steampunk_rally.rules.state import State

INVENTORS_DEALT = 3


def deal_inventors(content: Content, state: State, early: EarlySteps) -> None:
    """Wishes come first: every first wish before any second, and then the earlier seat."""
    deck = shuffled(state.seed, "inventors", list(content.inventors))
    each = min(INVENTORS_DEALT, len(deck) // len(state.racers))
    state.inventors = [[] for _ in state.racers]
    wishes = [
        (place, seat, words)
        for seat, sent in early.items()
        for step in sent
        if isinstance(step, steps.ChooseInventor)
        for place, words in enumerate(step.wishes)
    ]
    for _, seat, words in sorted(wishes):
        # The seat is told of a wrong name when its order is played.
        with suppress(OrderError):
            if not state.inventors[seat] and (wish := find_inventor(content, words)) in deck:
                deck.remove(wish)
                state.inventors[seat].append(wish)
    for dealt in state.inventors:
        dealt += [deck.pop() for _ in range(each - len(dealt))]


def deal_hands(state: State) -> list[Event]:
    """Deal the next draft. What a short deck cannot give comes from the fullest deck."""
    seats, dealt = len(state.racers), state.dealt_decks
    events = []
    state.short_decks = tuple(decks.short(state))
    if state.short_decks:
        events.append(Event("short-deck", None, state.short_decks))
    size = min(len(dealt), sum(decks.size(state, deck) for deck in dealt) // seats)
    reshuffled: list[str] = []
    state.next_hands = [[] for _ in range(seats)]
    # Short decks go last, so that making up for them leaves no other deck short.
    for deck in sorted(dealt, key=lambda deck: deck in state.short_decks)[:size]:
        for seat in state.play_order():
            fullest = max(dealt, key=lambda other: decks.size(state, other))
            source = deck if decks.size(state, deck) else fullest
            state.next_hands[seat].append(decks.draw(state, source, reshuffled))
    return [*events, Event("reshuffled", None, tuple(reshuffled))] if reshuffled else events


def add_boosts(state: State) -> None:
    """Hands that were dealt on the on-ramp have no boost, so the round after it gives one each."""
    for seat in state.play_order():
        if decks.size(state, "boost"):
            state.hands[seat].append(decks.draw(state, "boost", []))


def draft(content: Content, state: State, rankings: Mapping[int, Sequence[int]]) -> list[Event]:
    """Pick by pick, each seat takes its highest wish that is still in the hand."""
    seats, size = range(len(state.racers)), len(state.next_hands[0])
    wishes: dict[tuple[int, int], list[int]] = {}  # by seat and hand, as places in that hand
    for seat in seats:
        hands = ranking.coming(state, seat)
        wished = ranking.completed(hands, rankings[seat])
        for hand in hands:
            wishes[seat, hand.dealt_to] = [number % size for number in hand.wishes(wished)]
    left = [dict(enumerate(hand)) for hand in state.next_hands]
    state.hands, state.missed = [[] for _ in seats], [[] for _ in seats]
    for pick in range(1, size + 1):
        for seat in seats:
            dealt_to = ranking.holder(state, seat, pick)
            wanted = wishes[seat, dealt_to] if pick < size else list(left[dealt_to])
            while (place := wanted.pop(0)) not in left[dealt_to]:
                state.missed[seat].append(state.next_hands[dealt_to][place])
            state.hands[seat].append(left[dealt_to].pop(place))
    state.next_hands = []
    return [
        Event(kind, seat, tuple(content.cards[card].name for card in cards), seat)
        for seat in seats
        for kind, cards in (("drafted", state.hands[seat]), ("missed", state.missed[seat]))
        if cards
    ]
