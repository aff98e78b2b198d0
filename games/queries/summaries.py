"""A game in a line or two, for lists."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet
from django.utils import timezone

from accounts.hours import Hours
from accounts.models import Player
from games.engines import registry
from games.engines.core.phrases import count, listed
from games.models import Game, Hand, Remark, Seat
from games.queries import absences, access, solo, wins
from games.queries.hosting import requests
from games.queries.names import names_with_levels, seat_names

CALLED_OFF_SHOWN_FOR = timedelta(days=7)
GONE_SHOWN = 10


@dataclass(frozen=True)
class Summary:
    name: str
    url: str
    title: str
    solo: bool
    finished: bool
    section: str
    state: str
    rivals: str
    awaited: str  # each with the end of any absence
    covered_until: datetime | None
    by_bot: bool
    since: datetime
    waiting_on_me: bool
    deadline: datetime | None
    paused_until: datetime | None
    request: str  # one that waits for this player's answer

    @property
    def standing(self) -> str:
        """For a list that has no sections."""
        if self.paused_until:
            return "paused"
        waits = self.awaited and not (self.by_bot or self.covered_until)
        return f"waiting for {self.awaited}" if waits else self.section.lower()


def games_for_summaries(player: Player) -> QuerySet[Game]:
    awaited = Exists(Hand.objects.filter(seat=OuterRef("pk"), awaited=True))
    seats = Prefetch("seats", Seat.objects.select_related("player").annotate(awaited=awaited))
    return access.games_of(player).prefetch_related(seats)


def lately_gone(player: Player, now: datetime) -> list[Game]:
    """Games that have left the player's list: just called off, or going on in another's hands."""
    own = Seat.objects.filter(Q(player=player) | Q(owner=player)).values("game")
    former = player.former_seats.values("seat__game")
    lately = Remark.objects.filter(game=OuterRef("pk"), said_at__gt=now - CALLED_OFF_SHOWN_FOR)
    remade = Game.objects.filter(rematch_of=OuterRef("pk"))
    called_off = Q(Exists(lately), ~Exists(remade), status=Game.Status.CANCELLED, pk__in=own)
    passed_on = Q(~Q(pk__in=own), ~Q(host=player), status=Game.Status.RUNNING)
    ids = own.order_by().union(former.order_by(), all=True)
    games = Game.objects.filter(called_off | passed_on, pk__in=ids, solo=False)
    return list(games.only("name", "status").order_by("-pk")[:GONE_SHOWN])


def summary(game: Any, player: Player) -> Summary:
    """`game` comes from `games_for_summaries`."""
    seats = list(game.seats.all())
    names, in_full = seat_names(seats), names_with_levels(seats)
    me = next((seat.number for seat in seats if seat.player_id == player.pk), None)
    if game.status == Game.Status.FINISHED and game.solo:
        section, state = "Finished", count(solo.points(game), "point")
    elif game.status == Game.Status.FINISHED:
        section, state = "Finished", wins.in_words(game, seats, None if me is None else seats[me])
    elif game.status == Game.Status.OPEN:
        section = "Invitations" if game.invited else "Waiting for others"
        state = f"{count(sum(not seat.filled for seat in seats), 'seat')} to fill"
    elif game.invited:
        section, state = "Invitations", "substitute wanted"
    elif game.covered:
        section, state = "While you are away", game.in_words(game.label)
    elif me is None or seats[me].bot:
        resigned = me is not None and seats[me].resigned
        section = "Playing on without you"
        state = "you are out of this game" if resigned else game.in_words(game.label)
    else:
        section = "Your move" if game.waiting_on_me else "Waiting for others"
        state = game.in_words(game.label)
    now = timezone.now()
    request = requests.view(game, seats, me, now)
    is_paused = game.status == Game.Status.RUNNING and game.is_paused(now)
    return Summary(
        name=game.name,
        url=game.get_absolute_url(),
        title=registry.find(game.title).name,
        solo=game.solo,
        finished=game.status == Game.Status.FINISHED,
        section=section,
        state=state,
        rivals=listed(in_full[s.number] for s in seats if s.filled and s.number != me),
        awaited=listed(
            absences.with_note(names[seat.number], seat, Hours.of(player))
            for seat in seats
            if seat.awaited and not seat.bot
        ),
        covered_until=None if me is None else seats[me].covered_until,
        by_bot=me is not None and bool(seats[me].bot),
        since=game.since or game.created_at,
        waiting_on_me=game.waiting_on_me,
        deadline=game.my_deadline,
        paused_until=game.paused_until if is_paused else None,
        request=request.words if request and request.waits_for_me else "",
    )
