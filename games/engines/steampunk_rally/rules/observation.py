"""What a viewer can see. Only listed fields are shown."""

import msgspec

from games.engines.steampunk_rally.content.box import Content
from games.engines.steampunk_rally.content.dice import Die
from games.engines.steampunk_rally.content.track import Space
from games.engines.steampunk_rally.effects import questions
from games.engines.steampunk_rally.rules import decks, invention
from games.engines.steampunk_rally.rules.actor import Actor
from games.engines.steampunk_rally.rules.express.ranking import ComingHand, coming
from games.engines.steampunk_rally.rules.express.stages import at_stage
from games.engines.steampunk_rally.rules.state import (
    Part,
    PublicState,
    Racer,
    StandingAnswer,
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
    struck: bool


class OwnView(msgspec.Struct):
    """What only the seat itself sees."""

    hand: list[str]
    stash: list[str]
    scrap: list[int]
    store: list[Die] | None
    canal: tuple[int, Die] | None
    project: str
    if_hit: tuple[StandingAnswer, ...]  # from earlier turns; `turn_state` has this one's
    # While an effect or an event waits on a choice: "slash", "fork", "toll", "canal",
    # "overcharge", "die" or "part", and what it is that waits.
    question: str
    asked: Task | None
    loss: invention.PartsLost | None  # what the Damage Phase would take as things stand
    give_back: dict[str, int]  # to a short deck
    turn_state: TurnState | None
    # In an express race:
    inventors: list[str]  # dealt to choose from
    coming: list[ComingHand]  # the next draft's hands, to be ranked
    missed: list[str]  # wishes that had gone in the last draft

    @property
    def ranking(self) -> tuple[int, ...]:
        return self.turn_state.ranking if self.turn_state else ()


class Observation(PublicState, kw_only=True):
    seat: int | None
    track: tuple[Space, ...]
    racers: list[RacerView]  # the viewer's with its own steps made, the others as the wait opened
    deck_sizes: dict[str, int]
    discards: dict[str, list[str]]
    events_left: int
    hand_sizes: list[int]  # by seat, in an express race
    own: OwnView | None

    @property
    def has_plans(self) -> bool:
        return self.venting or self.racing or (self.express and self.picking)


def observe(
    content: Content, state: State, seat: int | None, turn_state: TurnState | None
) -> Observation:
    track = content.track(state.route)
    racers = state.racers[:]
    if turn_state and seat is not None:
        racers[seat] = turn_state.racer
    if state.express and seat is not None:
        state = at_stage(content, state, turn_state or TurnState(seat, racers[seat]))
    return Observation(
        **state.public_fields(),
        seat=seat,
        track=track.spaces,
        racers=[_view(racer, track[racer.space].to_go) for racer in racers],
        deck_sizes={deck: len(cards) for deck, cards in state.decks.items()},
        discards={deck: cards[:] for deck, cards in state.discards.items()},
        events_left=len(state.event_deck),
        hand_sizes=[len(hand) for hand in state.hands] if state.express else [],
        own=None if seat is None else _own(content, state, seat, racers[seat], turn_state),
    )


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
        racer.struck,
    )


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
        if_hit=racer.if_hit,
        question=questions.subject(asked) if asked else "",
        asked=copy_task(asked) if asked else None,
        loss=invention.forecast(content, racer, racer.debt) if racer.debt else None,
        give_back=decks.excess(content, state, racer) if state.wait == "short-deck" else {},
        turn_state=turn_state.copy() if turn_state else None,
        inventors=state.inventors[seat][:] if state.inventors else [],
        coming=coming(state, seat) if state.next_hands else [],
        missed=state.missed[seat][:] if state.missed else [],
    )
