"""A playable state, guessed from what one seat can see."""

from operator import attrgetter
from random import Random

from games.engines.steampunk_rally.content.box import Content
from games.engines.steampunk_rally.content.cards import DECKS
from games.engines.steampunk_rally.rules.actions.preparing import PROJECTS_DEALT
from games.engines.steampunk_rally.rules.observation import Observation, OwnView, RacerView
from games.engines.steampunk_rally.rules.state import (
    Racer,
    State,
    TurnState,
    copy_parts,
)

_PUBLIC = [name for name in Racer.__struct_fields__ if name in RacerView.__struct_fields__]
_PUBLIC_OF = attrgetter(*_PUBLIC)


def imagine(content: Content, seen: Observation, rng: Random) -> tuple[State, TurnState]:
    own, me = seen.own, seen.seat
    assert own is not None
    assert me is not None
    unseen = _unseen(content, seen, own, rng)
    racers = [_racer(view) for view in seen.racers]
    hands = [[] if n != me else own.hand[:] for n in range(len(racers))]
    projects = unseen.pop("project")
    for number, (racer, view) in enumerate(zip(racers, seen.racers, strict=True)):
        if number == me:
            continue
        racer.stash = [unseen["boost"].pop() for _ in range(view.boosts)]
        if view.has_project:
            racer.project = projects.pop()
        elif seen.projects and (seen.wait == "prepare" or (seen.express and not seen.round)):
            hands[number] = [projects.pop() for _ in range(PROJECTS_DEALT)]
    piles = {deck: [unseen[deck].pop() for _ in range(seen.deck_sizes[deck])] for deck in DECKS}
    # What is neither seen, stashed nor in a deck is in the rivals' hands.
    passing = [card for cards in unseen.values() for card in cards]
    rng.shuffle(passing)
    if seen.express and seen.round:
        for number, size in enumerate(seen.hand_sizes):
            hands[number] += [passing.pop() for _ in range(size - len(hands[number]))]
    elif not seen.express:
        for index, card in enumerate(passing):
            hands[(me + 1 + index % (len(racers) - 1)) % len(racers)].append(card)
    state = State(
        **seen.public_fields(),
        seed=f"{rng.getrandbits(64):x}",
        racers=racers,
        hands=hands,
        decks=piles,
        discards={deck: cards[:] for deck, cards in seen.discards.items()},
        event_deck=_event_deck(content, seen, rng),
    )
    if seen.express:
        _add_express_secrets(state, me, own, passing)
        _deal_other_inventors(content, state, own, rng)
    return state, _own_turn_state(own, me, racers[me])


def sketch(seen: Observation) -> tuple[State, TurnState]:
    """A quicker `imagine` with no hidden cards. It serves for any step unless a deck is short."""
    own, me = seen.own, seen.seat
    assert own is not None
    assert me is not None
    racers = [
        _racer(view) if n == me else Racer(view.inventor, space=view.space)
        for n, view in enumerate(seen.racers)
    ]
    hands = [own.hand[:] if n == me else [] for n in range(len(racers))]
    state = State(
        **seen.public_fields(), seed="", racers=racers, hands=hands, decks={}, discards={}
    )
    if seen.express:
        _add_express_secrets(state, me, own, [])
    return state, _own_turn_state(own, me, racers[me])


def _add_express_secrets(state: State, me: int, own: OwnView, unseen: list[str]) -> None:
    """The cards in `unseen` make up the next draft's hands that the seat has not seen."""
    seats = range(len(state.racers))
    state.missed = [own.missed[:] if n == me else [] for n in seats] if state.round else []
    state.inventors = [] if state.round else [own.inventors[:] if n == me else [] for n in seats]
    known = {hand.dealt_to: list(hand.cards.values()) for hand in own.coming}
    if known or unseen:
        others = [n for n in seats if n not in known]
        known |= {n: unseen[index :: len(others)] for index, n in enumerate(others)}
        state.next_hands = [known[n] for n in seats]


def _deal_other_inventors(content: Content, state: State, own: OwnView, rng: Random) -> None:
    others = [inventor for inventor in content.inventors if inventor not in own.inventors]
    rng.shuffle(others)
    for dealt in state.inventors:
        dealt += [others.pop() for _ in range(len(own.inventors) - len(dealt))]


def _own_turn_state(own: OwnView, me: int, mine: Racer) -> TurnState:
    """The seat's turn state. This also copies the seat's secrets into `mine`."""
    mine.stash, mine.scrap, mine.store = own.stash[:], own.scrap[:], own.store
    mine.project, mine.canal, mine.if_hit = own.project, own.canal, own.if_hit
    return own.turn_state.copy() if own.turn_state else TurnState(me, mine.copy())


def _event_deck(content: Content, seen: Observation, rng: Random) -> list[str]:
    cards = content.deck(content.event_deck(seen.route))
    since_the_shuffle = seen.drawn[len(seen.drawn) - (len(cards) - seen.events_left) :]
    for _, card in since_the_shuffle:
        cards.remove(card)
    rng.shuffle(cards)
    return cards


def _racer(view: RacerView) -> Racer:
    racer = Racer(**dict(zip(_PUBLIC, _PUBLIC_OF(view), strict=True)))
    racer.parts, racer.pool, racer.trail = copy_parts(view.parts), view.pool[:], view.trail[:]
    return racer


def _unseen(content: Content, seen: Observation, own: OwnView, rng: Random) -> dict[str, list[str]]:
    known = own.hand + own.stash + [part.card for racer in seen.racers for part in racer.parts]
    known += [card for hand in own.coming for card in hand.cards.values()]
    for pile in seen.discards.values():
        known += pile
    if own.turn_state:
        known += own.turn_state.discarded
        # A picked card shows twice: in the hand as dealt, and where it went.
        for card in own.turn_state.picks:
            if card in known:
                known.remove(card)
    known += [racer.revealed for racer in seen.racers]
    known += [own.project] * (own.project not in own.hand)
    unseen = {deck: content.deck(deck) for deck in (*DECKS, "project")}
    for name in known:
        if name and name in (cards := unseen.get(content.cards[name].deck, [])):
            cards.remove(name)
    for cards in unseen.values():
        rng.shuffle(cards)
    return unseen
