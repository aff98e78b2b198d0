"""Work out ratings from the games that are marked stale, and from those that they then change.

Each rated seat stores the skill that its player brought to the game. Rating a game hands the new
skill on to that player's next game, which is stale if that changes it, or else to their rating.
So the work can stop after any batch, and ends as if every game were rated in order of finishing.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.db.models import Model, OuterRef, Q, Subquery
from openskill.models import BradleyTerryFull

from accounts.models import DELETED_DOMAIN, Player
from ratings.models import Lock, RatedGame, RatedSeat, Rating
from ratings.skill import NEWCOMER, Skill

GAMES_A_BATCH = 250

# Not the default, Plackett-Luce, in which a shared second place earns less than a lone fourth.
# `beta` is the luck in one game, and `tau` keeps an old rating able to move.
_MODEL = BradleyTerryFull(mu=NEWCOMER.mu, sigma=NEWCOMER.sigma, beta=200, tau=10)

Key = tuple[int, str]  # a player and a title


@contextmanager
def locked() -> Iterator[None]:
    """A transaction in which nothing else writes ratings."""
    with transaction.atomic():
        Lock.objects.select_for_update().get_or_create(pk=1)
        yield


def run_batch() -> None:
    """Start at the oldest stale game. The caller holds the lock."""
    in_order = RatedGame.objects.order_by("finished_at", "game_id")
    if (first := in_order.filter(stale=True).first()) is None:
        return
    later = in_order.filter(_after(first.finished_at, first.game_id))
    records = [first, *later[: GAMES_A_BATCH - 1]]
    rated_seats = RatedSeat.objects.filter(game__in=[record.game_id for record in records])
    by_game = defaultdict(list)
    for seat in rated_seats.order_by("player_id"):
        by_game[seat.game_id].append(seat)
    gone = Player.objects.filter(pk__in=rated_seats.values("player"))
    deleted = set(gone.filter(email__endswith=f"@{DELETED_DOMAIN}").values_list("pk", flat=True))

    leaving: dict[Key, tuple[RatedSeat, Skill]] = {}  # Not yet handed on.
    changed_seats, changed_records = [], []
    for record in records:
        seats = by_game[record.game_id]
        for seat in seats:
            if seat.key in leaving and seat.bring(leaving.pop(seat.key)[1]):
                changed_seats.append(seat)
                record.stale = True
        if record.stale:
            record.stale, record.changes = False, {}
            changed_records.append(record)
            for seat, skill in zip(seats, _rate(seats), strict=True):
                leaving[seat.key] = seat, skill
                if seat.rank is not None and seat.player_id not in deleted:
                    record.changes[str(seat.number)] = [seat.skill.figure, skill.figure]
    save_skills(changed_seats)
    _save(RatedGame, changed_records, ["stale", "changes"])
    _hand_on(dict(leaving.values()), deleted)


def next_seats(seats: Collection[RatedSeat]) -> dict[Key, RatedSeat]:
    """Each of these players' next rated seat at the same title, if they have one."""
    theirs = RatedSeat.objects.filter(player=OuterRef("player"), title=OuterRef("title"))
    later = theirs.filter(_after(OuterRef("finished_at"), OuterRef("game_id")))
    first = Subquery(later.order_by("finished_at", "game_id").values("pk")[:1])
    wanted = RatedSeat.objects.filter(pk__in=[seat.pk for seat in seats]).annotate(next=first)
    return {seat.key: seat for seat in RatedSeat.objects.filter(pk__in=wanted.values("next"))}


def save_skills(seats: list[RatedSeat]) -> None:
    _save(RatedSeat, seats, Skill._fields)


def _after(finished_at: object, game_id: object) -> Q:
    """Games that finished together go by id."""
    later = Q(finished_at__gt=finished_at) | Q(game_id__gt=game_id)
    return Q(finished_at__gte=finished_at) & later


def _rate(seats: Sequence[RatedSeat]) -> list[Skill]:
    ranks: list[float] = [seat.rank for seat in seats if seat.rank is not None]
    if not ranks:
        return [seat.skill for seat in seats]
    teams = _MODEL.rate([[_MODEL.rating(seat.mu, seat.sigma)] for seat in seats], ranks=ranks)
    return [
        Skill(new.mu, new.sigma, seat.games + 1) for seat, (new,) in zip(seats, teams, strict=True)
    ]


def _hand_on(skills: Mapping[RatedSeat, Skill], deleted: Collection[int]) -> None:
    following, changed, ratings = next_seats(skills), [], []
    for seat, skill in skills.items():
        if next_seat := following.get(seat.key):
            if next_seat.bring(skill):
                changed.append(next_seat)
        elif not skill.games:
            Rating.objects.filter(player=seat.player_id, title=seat.title).delete()
        elif seat.player_id not in deleted:
            held = {"player_id": seat.player_id, "title": seat.title, "figure": skill.figure}
            ratings.append(Rating(**held, **skill._asdict()))
    save_skills(changed)
    RatedGame.objects.filter(game__in={seat.game_id for seat in changed}).update(stale=True)
    _save(Rating, ratings, [*Skill._fields, "figure"], key=["player", "title"])


def _save(
    model: type[Model], rows: list[Any], fields: Sequence[str], key: Sequence[str] = ("id",)
) -> None:
    """As an upsert, which is several times quicker than `bulk_update`."""
    model._default_manager.bulk_create(
        rows, update_conflicts=True, update_fields=fields, unique_fields=key
    )
