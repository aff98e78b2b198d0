"""What a host does to the seats before the start: empty one, change their number, or start now."""

from datetime import datetime

from accounts.models import Player
from games.announcements import Announcement, Kind
from games.engines import registry
from games.engines.core.errors import OptionError
from games.engines.core.phrases import count
from games.errors import RequestError
from games.lobby import creation, joining
from games.models import Game, Seat, new_key
from games.notices import invitees, notify
from games.packs.uploads import PackCards
from games.play import chat
from games.play.locking import locked


def remove(game: Game, host: Player, number: int, player_id: int | None, now: datetime) -> str:
    """Open a seat that has a person, a bot or an invitation. `player_id` is whom the host saw."""
    with locked(game.pk) as game:
        joining.check_host(game, host)
        seat = game.seats.filter(number=number, player=player_id).first()
        if seat is None or not (seat.filled or seat.invited):
            raise RequestError("That seat has changed meanwhile. Look at the table again.")
        if (player := seat.player) is None:
            invitees.tell(game, seat, Announcement(Kind.INVITATION_WITHDRAWN, game=game.name))
            joining.vacate(seat)
            return "The seat is open again."
        if player == host:
            raise RequestError("That seat is your own. You can give it up, or call the game off.")
        cause = f"removed:{seat.key}"
        joining.vacate(seat)
        game.removals.create(player=player)
        # Or they could come back by the same link, as a guest of another name.
        game.key = new_key()
        game.save(update_fields=["key"])
        notify.notice(player, game, cause, Announcement(Kind.YOU_WERE_REMOVED, game=game.name))
        chat.announce(game, news := Announcement(Kind.REMOVED, host, player), now)
        notify.notice_to_others(game, host, cause, news)
    return f"{player.name} is removed from {game}, and told. The old link no longer works."


def start_now(game: Game, host: Player, now: datetime, *, bot: str = "") -> str:
    """Without waiting for the empty seats, which are dropped or, with `bot`, given to bots."""
    with locked(game.pk) as game:
        joining.check_host(game, host)
        empty = list(game.seats.filter(player=None, bot=""))
        if not bot and (why := why_no_start(game)):
            raise RequestError(f"{why} Start now with bots, or wait for the others.")
        for seat in empty:
            invitees.tell(game, seat, Announcement(Kind.STARTED_WITHOUT_YOU, game=game.name))
            joining.vacate(seat, bot)
        if not bot:
            _drop(game, empty)
        joining.start_if_full(game, now)
    return f"{game} has started, with {count(game.seats.count(), 'player')}."


def why_no_start(game: Game) -> str:
    """Why the game could not start with only the seats that are filled, if it could not."""
    title, seats = registry.find(game.title), game.seats.exclude(player=None, bot="").count()
    if seats < title.seats[0]:
        return f"A game needs at least {title.seats[0]} players."
    try:
        cards = PackCards.used_in(game)
        creation.checked_options_and_content(title, game.options, cards, seats, game.seed)
    except OptionError as error:
        return f"It cannot start with {seats} players. {error}"
    return ""


def resize(game: Game, seats: int) -> None:
    """Only open seats are taken away. The caller holds the lock."""
    present = list(game.seats.all())
    spare = [seat for seat in reversed(present) if not (seat.filled or seat.invited)]
    if seats < (taken := len(present) - len(spare)):
        raise RequestError(
            f"{taken} seats are taken or kept for someone invited. To have fewer, remove someone."
        )
    for number in range(len(present), seats):
        game.seats.create(number=number)
    _drop(game, spare[: max(len(present) - seats, 0)])


def _drop(game: Game, empty: list[Seat]) -> None:
    """The engine counts seats from 0 with no gaps, so the others close up."""
    kept = [seat for seat in game.seats.all() if seat not in empty]
    # What someone said before they left stays in the chat, under their own name.
    game.remarks.filter(seat__in=empty).update(seat=kept[0])
    game.seats.filter(pk__in=[seat.pk for seat in empty]).delete()
    for number, seat in enumerate(kept):
        game.seats.filter(pk=seat.pk).update(number=number)
