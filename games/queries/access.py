"""Which games a player may see, and which wait on them."""

from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery

from accounts import players
from accounts.auth import api_tokens
from accounts.models import Player
from games.models import Channel, FormerSeat, Game, Hand, Order, Phase, Seat
from games.queries import sql
from games.queries.hosting import exclusions

# A seat that a person could take: empty before the start, or left to a bot after it.
VACANT = Q(game__status=Game.Status.OPEN, player=None, bot="") | (
    Q(game__status=Game.Status.RUNNING) & Seat.LEFT
)


def seat_of(game: Game, player: Player) -> Seat | None:
    return game.seats.filter(player=player).first()


def invitation_of(game: Game, player: Player) -> Seat | None:
    return _invitations(player).filter(VACANT, game=game).first()


def invitee_of(seat: Seat) -> Player | None:
    """The account that the seat is kept for, unless its invitation never reaches them."""
    player = players.find(seat.invited) if seat.invited else None
    return player if player and _invitations(player).filter(pk=seat.pk).exists() else None


def _invitations(player: Player) -> QuerySet[Seat]:
    """Without those that were accepted only so as to tell their sender nothing about an address."""
    seated = Seat.objects.filter(Q(player=player) | Q(owner=player), game=OuterRef("game"))
    shut = Game.objects.filter(exclusions.kept_from(player), pk=OuterRef("game"))
    removed = player.removals.filter(game=OuterRef("game"))
    invited = Seat.objects.filter(invited__in=players.addresses(player))
    return invited.filter(~Exists(seated), ~Exists(shut), ~Exists(removed))


def once_sat_at(game: Game, player: Player) -> bool:
    return FormerSeat.objects.filter(seat__game=game, player=player).exists()


def find(name: str, player: Player) -> tuple[Game, Seat | None] | None:
    """A game by name or id, and the player's seat in it. None if they may not see it."""
    key = _id_or_name(name)
    field = "pk" if isinstance(key, int) else "name"
    seats = Seat.objects.filter(player=player.pk, **{f"game__{field}": key})
    for seated in seats.select_related("game").order_by():
        return seated.game, seated
    game = Game.objects.filter(**{field: key}).first()
    if game is None:
        return None
    seat = seat_of(game, player)
    if seat or game.public or game.host_id == player.pk:
        return game, seat
    called_off = Q(game__status=Game.Status.CANCELLED)
    if _invitations(player).filter(VACANT | called_off, game=game).exists():
        return game, None
    owns = game.seats.filter(owner=player).exists()
    return (game, None) if owns or once_sat_at(game, player) else None


def seat_by_token(name: str, token: str) -> Seat | None:
    """With its game, so that one query both signs an API call in and finds what it is about."""
    return sql.seat_by_token(_id_or_name(name), api_tokens.digest(token))


def _id_or_name(name: str) -> int | str:
    if name.isascii() and name.isdigit() and len(name) < 18:
        return int(name)
    return name.lower().replace("\0", "")


def games_of(player: Player) -> QuerySet[Game]:
    """All the player's games, those that wait on them first and the most urgent at the top."""
    invited = _invitations(player).filter(VACANT)
    ids = (
        Seat.objects.filter(Q(player=player) | Q(owner=player))
        .values("game_id")
        .order_by()
        .union(
            invited.values("game_id").order_by(),
            Game.objects.filter(host=player).values("pk"),
            all=True,
        )
    )
    present = Phase.objects.filter(game=OuterRef("pk"), number=OuterRef("phase_number"))
    mine = awaited_hands(player).filter(seat__game=OuterRef("pk"))
    seated = Seat.objects.filter(game=OuterRef("pk"), player=player)
    playing = seated.exclude(Seat.LEFT)
    urgency = F("my_deadline").asc(nulls_last=True)
    return (
        Game.objects.filter(pk__in=ids)
        .exclude(status=Game.Status.CANCELLED)
        .annotate(
            waiting_on_me=Exists(mine),
            my_deadline=Subquery(mine.values("deadline")),
            left=Q(~Exists(playing), status=Game.Status.RUNNING),
            covered=Exists(seated.filter(covered_until__isnull=False)),
            invited=Exists(invited.filter(game=OuterRef("pk"))),
            over=Q(status=Game.Status.FINISHED),
            label=Subquery(present.values("label_phrase")),
            since=Subquery(present.values("opened_at")),
        )
        .order_by(
            *("-waiting_on_me", urgency, "-invited", "over", "left", "covered"),
            *("-finished_at", "since", "pk"),
        )
    )


def awaited_hands(player: Player | int) -> QuerySet[Hand]:
    """Without those of a covered seat, whose player is left in peace."""
    hands = Hand.objects.filter(awaited=True, seat__player=player)
    return hands.filter(seat__bot="", seat__covered_until=None)


def waiting_game_names(player: Player) -> list[str]:
    """The games that wait on the player, the most urgent first."""
    urgency = F("deadline").asc(nulls_last=True)
    hands = awaited_hands(player).order_by(urgency, "phase__opened_at", "seat__game_id")
    return list(hands.values_list("seat__game__name", flat=True))


def has_moved_and_plays_people(player: Player) -> bool:
    """Whether they have made a move in any game, and will have another person to wait for."""
    live = Game.objects.filter(status__in=Game.LIVE)
    rivals = Seat.objects.filter(game__in=live.filter(seats__player=player), bot="")
    moves = Order.objects.filter(hand__seat__player=player, submitted_at__isnull=False)
    own = moves.filter(channel__in=[Channel.PAGE, Channel.MAIL, Channel.API])
    return rivals.exclude(player=player).exists() and own.exists()


def by_key(key: str) -> Game | None:
    """The game that an invitation link is for: the game's own link, or one seat's."""
    return Game.objects.filter(key=key).first() or Game.objects.filter(seats__key=key).first()


def is_joinable(game: Game, key: str) -> bool:
    """Whether a link is still good: any before the start, and after it a substitute's."""
    return game.status == Game.Status.OPEN or game.seats.filter(VACANT, key=key).exists()
