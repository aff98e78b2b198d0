"""What a viewer can see, and a playable state guessed from it. Only listed fields are shown."""

from operator import attrgetter
from random import Random

import msgspec

from games.engines.steampunk_rally.content.box import Content
from games.engines.steampunk_rally.content.cards import DECKS
from games.engines.steampunk_rally.content.dice import Die
from games.engines.steampunk_rally.content.track import Space
from games.engines.steampunk_rally.effects import questions
from games.engines.steampunk_rally.rules import decks, invention
from games.engines.steampunk_rally.rules.actions.preparing import PROJECTS_DEALT
from games.engines.steampunk_rally.rules.actor import Actor
from games.engines.steampunk_rally.rules.state import (
    Part,
    PublicState,
    Racer,
    State,
    Task,
    TurnState,
    copy_parts,
    copy_task,
)


class RacerView(msgspec.Struct, gc=False):
    inventor: str
    parts: list[Part]
    pool: list[Die]
    cogs: int
    gauge: int
    bulb: bool
    boosts: int
    space: int
    to_go: int
    trail: list[int]
    pony_used: bool
    crossed: bool
    exploded: bool
    owed: int
    has_project: bool  # that is still secret
    revealed: str
    level: int
    due: tuple[Task, ...]
    shielded: bool
    weather: bool
    glide: bool


_PUBLIC = [name for name in Racer.__struct_fields__ if name in RacerView.__struct_fields__]
_PUBLIC_OF = attrgetter(*_PUBLIC)


class OwnView(msgspec.Struct):
    """What only the seat itself sees."""

    hand: list[str]
    stash: list[str]
    scrap: list[int]
    store: list[Die] | None
    canal: tuple[int, Die] | None
    project: str
    # While an effect or an event waits on a choice: "slash", "fork", "toll", "overcharge",
    # "die" or "part", and what it is that waits.
    question: str
    asked: Task | None
    loss: invention.PartsLost | None  # what the Damage Phase would take as things stand
    give_back: dict[str, int]  # to a short deck
    turn_state: TurnState | None


class Observation(PublicState, kw_only=True):
    seat: int | None
    track: tuple[Space, ...]
    racers: list[RacerView]  # the viewer's with its own steps made, the others as the wait opened
    deck_sizes: dict[str, int]
    discards: dict[str, list[str]]
    events_left: int
    own: OwnView | None

    @property
    def has_plans(self) -> bool:
        return self.venting or self.racing


def observe(
    content: Content, state: State, seat: int | None, turn_state: TurnState | None
) -> Observation:
    track = content.track(state.route)
    racers = state.racers[:]
    if turn_state and seat is not None:
        racers[seat] = turn_state.racer
    return Observation(
        **state.public_fields(),
        seat=seat,
        track=track.spaces,
        racers=[_view(racer, track[racer.space].to_go) for racer in racers],
        deck_sizes={deck: len(cards) for deck, cards in state.decks.items()},
        discards={deck: cards[:] for deck, cards in state.discards.items()},
        events_left=len(state.event_deck),
        own=None if seat is None else _own(content, state, seat, racers[seat], turn_state),
    )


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
        elif seen.wait == "prepare" and seen.projects:
            hands[number] = [projects.pop() for _ in range(PROJECTS_DEALT)]
    piles = {deck: [unseen[deck].pop() for _ in range(seen.deck_sizes[deck])] for deck in DECKS}
    # What is neither seen, stashed nor in a deck is in the rivals' hands.
    passing = [card for cards in unseen.values() for card in cards]
    rng.shuffle(passing)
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
    return state, _own_turn_state(own, me, racers[me])


def _own_turn_state(own: OwnView, me: int, mine: Racer) -> TurnState:
    """The seat's turn state. This also copies the seat's secrets into `mine`."""
    mine.stash, mine.scrap, mine.store = own.stash[:], own.scrap[:], own.store
    mine.project, mine.canal = own.project, own.canal
    return own.turn_state.copy() if own.turn_state else TurnState(me, mine.copy())


def _event_deck(content: Content, seen: Observation, rng: Random) -> list[str]:
    cards = content.deck(content.event_deck(seen.route))
    since_the_shuffle = seen.drawn[len(seen.drawn) - (len(cards) - seen.events_left) :]
    for _, card in since_the_shuffle:
        cards.remove(card)
    rng.shuffle(cards)
    return cards


def _view(racer: Racer, to_go: int) -> RacerView:
    # In the order of the fields, as matching so many keywords would cost more than the copying.
    return RacerView(
        racer.inventor,
        copy_parts(racer.parts),
        racer.pool[:],
        racer.cogs,
        racer.gauge,
        racer.bulb,
        len(racer.stash),
        racer.space,
        to_go,
        racer.trail[:],
        racer.pony_used,
        racer.crossed,
        racer.exploded,
        racer.owed,
        bool(racer.project),
        racer.revealed,
        racer.level,
        racer.due,
        racer.shielded,
        racer.weather,
        racer.glide,
    )


def _racer(view: RacerView) -> Racer:
    racer = Racer(**dict(zip(_PUBLIC, _PUBLIC_OF(view), strict=True)))
    racer.parts, racer.pool, racer.trail = copy_parts(view.parts), view.pool[:], view.trail[:]
    return racer


def _own(
    content: Content, state: State, seat: int, racer: Racer, turn_state: TurnState | None
) -> OwnView:
    asked = None
    if racer.due or (turn_state and turn_state.queue):
        asked = questions.asked(Actor(content, state, turn_state or TurnState(seat, racer)))
    return OwnView(
        hand=state.hands[seat][:],
        stash=racer.stash[:],
        scrap=racer.scrap[:],
        store=None if racer.store is None else racer.store[:],
        canal=racer.canal,
        project=racer.project,
        question=questions.subject(asked) if asked else "",
        asked=copy_task(asked) if asked else None,
        loss=invention.forecast(content, racer, racer.debt) if racer.debt else None,
        give_back=decks.excess(content, state, racer) if state.wait == "short-deck" else {},
        turn_state=turn_state.copy() if turn_state else None,
    )


def _unseen(content: Content, seen: Observation, own: OwnView, rng: Random) -> dict[str, list[str]]:
    known = own.hand + own.stash + [part.card for racer in seen.racers for part in racer.parts]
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
