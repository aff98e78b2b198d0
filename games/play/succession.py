"""Who becomes host when the host leaves."""

from datetime import datetime

from accounts.models import Player
from games.announcements import Announcement, Kind
from games.models import Game, Seat
from games.notices import notify
from games.play import chat


def hand_on(game: Game, leaver: Player, now: datetime) -> None:
    """If `leaver` is host, the first other person at the table takes over. With none, nobody does.

    The caller holds the lock.
    """
    if game.host_id != leaver.pk or game.tournament_name:
        return
    others = game.seats.filter(player__is_active=True, resigned=False).exclude(player=leaver)
    heir = others.exclude(Seat.LEFT).first() or others.first()
    if heir is None or heir.player is None:
        return
    game.host = heir.player
    game.save(update_fields=["host"])
    # A host sees only the addresses that they typed.
    game.seats.exclude(invited="").update(readdressed=True)
    chat.announce(game, Announcement(Kind.NEW_HOST, heir.player), now)
    news = Announcement(Kind.YOU_HOST, leaver)
    notify.notice(heir.player, game, f"host:{leaver.pk}:{now:%F}", news)
