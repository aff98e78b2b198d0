"""A game as one viewer sees it now."""

from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property

from django.urls import reverse
from django.utils import timezone

from games import bot_levels, stored
from games.engines import registry
from games.engines.core import lines
from games.engines.core.contract import AnyEngine, Step, Title
from games.engines.core.options import Kind, Options, described
from games.models import Channel, Game, Hand, Phase, Seat
from games.pace import Pace
from games.presenters.core.contract import Board
from games.presenters.registry import presenter
from games.queries import hints, queues, solo
from games.queries.hints import Advice
from games.queries.hosting import requests
from games.queries.hosting.requests import RequestView
from games.queries.queues import PlanView, QueuedTurn, QueueNews, QueueView
from games.queries.seats import SeatView, Standing, seat_views, standings
from games.queries.solo import Score
from games.queries.timing import is_sealed


@dataclass
class TableView:
    """Holds no row and no state, so that no template can reach a secret through it."""

    id: int
    name: str
    title: Title
    options: Options
    status: str
    set_aside: bool
    seed_hash: str
    seed: str  # empty until the game is over
    result: dict[str, object] | None
    seats: list[SeatView]
    seat: int | None  # the viewer's number
    phase: int
    pace: Pace
    paused_until: datetime | None
    request: RequestView | None
    void: bool
    tournament_label: str
    tournament_url: str
    aids: bool
    solo: bool
    pack_name: str
    score: Score | None  # of a finished solo game
    deadline: datetime | None = None  # the viewer's, while the game waits on them
    label: str = ""
    observation: object = None
    earlier: object = None  # what anyone could see at the viewer's last turn
    standings: list[Standing] = field(default_factory=list)
    revision: int = 0
    steps: list[str] = field(default_factory=list)
    made_by_bot: bool = False  # a bot handed in the viewer's turn, before they came back
    can_undo: bool = False
    can_hint: bool = False
    hint: Advice | None = None  # the viewer's own, if they have asked for one
    queueing: QueueView | None = None  # the viewer's own, in a title that has queues
    queue_version: str = ""
    _engine: AnyEngine | None = None
    _choices: list[Step] = field(default_factory=list)

    @property
    def url(self) -> str:
        return reverse("game", args=[self.name])

    @cached_property
    def names(self) -> list[str]:
        return [seat.short_name for seat in self.seats]

    @cached_property
    def awaited(self) -> list[SeatView]:
        return [seat for seat in self.seats if seat.awaited]

    @cached_property
    def waiting_on_me(self) -> bool:
        return any(seat.is_me and not seat.by_bot for seat in self.awaited)

    @property
    def expects_news_soon(self) -> bool:
        """Only bots, the resolver or a hint are awaited, so news is moments away."""
        hinting = self.hint is not None and self.hint.status == "thinking"
        live = self.status == Game.Status.RUNNING and bool(self.phase) and not self.set_aside
        return live and (hinting or all(seat.by_bot for seat in self.awaited))

    @cached_property
    def me(self) -> SeatView | None:
        return None if self.seat is None else self.seats[self.seat]

    @cached_property
    def nudgeable(self) -> list[str]:
        people = (seat for seat in self.awaited if not (seat.is_me or seat.by_bot))
        return [s.short_name for s in people if not (s.vacation_until or s.covered_until)]

    @property
    def is_only_person(self) -> bool:
        """The viewer has a seat, and every other seat has always been a bot's."""
        return self.me is not None and all(
            seat.is_me != (seat.by_bot and not (seat.left or seat.covered_until))
            for seat in self.seats
        )

    @property
    def kind(self) -> Kind | None:
        return None if self.solo else self.title.kind(self.options)

    @property
    def likely_length(self) -> str:
        waits = self.title.typical_waits(self.options, len(self.seats))
        bots = sum(seat.by_bot for seat in self.seats)
        return self.pace.length_in_words(waits, len(self.seats) - bots, bots)

    @property
    def submitted(self) -> bool:
        me = self.me
        return me is not None and me.must_act and not me.awaited and not me.by_bot

    @cached_property
    def choices(self) -> list[str]:
        return [self._engine.format(step) for step in self._choices] if self._engine else []

    @cached_property
    def board(self) -> Board | None:
        """The observation laid out for the title's templates."""
        if self._engine is None:
            return None
        return presenter(self.title, self._engine).board(
            self.observation, self._choices, self.names, self.earlier, aids=self.aids
        )

    @property
    def plan(self) -> PlanView | None:
        """The queued turn that the viewer is putting together."""
        return self.queueing.plan if self.queueing else None

    @cached_property
    def planned_board(self) -> Board | None:
        """The position that the plan has reached, as if it were the viewer's move."""
        if self._engine is None or self.plan is None:
            return None
        seen, choices = self.plan.rehearsal.observation, self.plan.rehearsal.choices
        return presenter(self.title, self._engine).board(seen, choices, self.names, aids=self.aids)

    @property
    def queue(self) -> list[QueuedTurn]:
        return self.queueing.turns if self.queueing else []

    @property
    def queue_news(self) -> list[str]:
        return [news.text for news in self.queueing.news] if self.queueing else []

    @property
    def queue_troubles(self) -> list[QueueNews]:
        """Why it is the viewer's move although they had queued it."""
        news = self.queueing.fresh_news if self.queueing and self.waiting_on_me else []
        return [each for each in news if each.needs_player]

    @property
    def listed(self) -> list[tuple[str, str]]:
        """The choices that a mail lists, so that a reply can ask for "the first one"."""
        return self.board.listed if self.aids and self.waiting_on_me and self.board else []

    @property
    def dangers(self) -> list[str]:
        """The harm that the turn will do as it was submitted."""
        return self.board.dangers if self.submitted and self.board else []

    @property
    def settings(self) -> list[tuple[str, str]]:
        return described(self.title.options, self.options)

    @property
    def bot_levels(self) -> list[bot_levels.Level]:
        return bot_levels.of(self.title)

    @property
    def has_bots(self) -> bool:
        return any(seat.by_bot and not seat.is_me for seat in self.seats)


def read_orders(game: Game, text: str) -> lines.Reading:
    return lines.read(text, stored.engine(game).parse)


def card_text(game: Game, name: str) -> str:
    return stored.engine(game).card(name)


def table(game: Game, viewer: Seat | None) -> TableView:
    if not game.has_board:
        return _without_state(game, viewer, list(game.seats.select_related("player")), [])
    return table_from_hands(game, viewer, stored.current_hands(game))


def table_from_hands(
    game: Game,
    viewer: Seat | None,
    hands: list[Hand],
    since: Phase | None = None,
    *,
    looked_at: int = 0,
) -> TableView:
    """Changes are marked from the phase `since`, and queued turns are told from `looked_at`."""
    phase = hands[0].phase
    view = _without_state(game, viewer, [hand.seat for hand in hands], hands)
    engine, state = stored.engine(game), stored.shared_state(game, phase)
    view.label, view._engine, turn_state = phase.label, engine, None
    if viewer and (hand := hands[viewer.number]).must_act and not hand.seat.bot:
        turn = stored.turn(game, state, hand)
        turn_state, view._choices = turn.turn_state, engine.choices(state, turn.turn_state)
        view.steps, view.revision = turn.steps, stored.revision(hand)
        view.made_by_bot = not hand.awaited and _is_a_bots(hand)
        view.deadline = hand.deadline if hand.awaited else None
        if hand.awaited and not hints.why_unavailable(game):
            view.can_hint, view.hint = True, hints.current_advice(game, viewer.pk, view.revision)
        sealed = not hand.awaited and is_sealed(hand, timezone.now())
        view.can_undo = len(turn.steps) > turn.fixed and not (phase.closed_at or sealed)
    view.observation = engine.observe(state, view.seat, turn_state)
    view.queue_version = queues.version_of(hands[viewer.number].seat.queue) if viewer else ""
    if viewer and view.title.foresee and (mine := hands[viewer.number].seat).person:
        running = game.status == Game.Status.RUNNING
        idle = running and not view.waiting_on_me and not view.is_only_person
        queue, planner = stored.queue_in_words(game, mine), queues.planner(game, mine)
        view.queueing = QueueView(queue, planner, view.observation, view.names, idle, looked_at)
    # Once a step is made, the viewer's own moves would blur what happened while they were away.
    if since and not view.revision:
        view.earlier = stored.public_view(game, since)
    return view


def _is_a_bots(hand: Hand) -> bool:
    order = getattr(hand, "order", None)
    return order is not None and order.channel not in Channel.of_own_turns()


def _without_state(
    game: Game, viewer: Seat | None, seats: list[Seat], hands: list[Hand]
) -> TableView:
    me, now = viewer.number if viewer else None, timezone.now()
    return TableView(
        id=game.pk,
        name=game.name,
        title=registry.find(game.title),
        options=game.options,
        status=game.status,
        set_aside=bool(game.fault),
        seed_hash=game.seed_hash,
        seed=game.seed if game.status == Game.Status.FINISHED else "",
        result=game.result_in_words(),
        seats=seat_views(game, seats, hands, me, now),
        seat=me,
        phase=game.phase_number if game.has_board else 0,
        pace=game.pace,
        tournament_label=game.tournament_label,
        tournament_url=game.tournament_url,
        aids=game.aids,
        solo=game.solo,
        pack_name=game.pack_name,
        score=solo.score(game, seats[0]),
        paused_until=game.paused_until if game.is_paused(now) else None,
        request=requests.view(game, seats, me, now),
        void=game.void,
        standings=standings(game, seats, me),
    )
