"""Send each line of chat to each other player once, in their next mail of any kind."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from django.db import transaction
from django.db.models import QuerySet

from accounts import players
from accounts.models import Player
from games.announcements import Announcement
from games.models import Game, Remark, UnmailedRemark
from games.notices import tips
from games.queries import history
from games.queries.names import seat_names
from mailroom.models import OutgoingMail
from notifications import policy
from notifications.categories import Category

# Gmail clips a long mail. The chat of further games waits for the next one.
GAMES_A_MAIL = 4


@dataclass(frozen=True)
class Chat:
    game: str
    said: list[history.ChatLine]
    earlier: int  # lines before these, which only the site has room for


def add(game: Game, remarks: Iterable[Remark]) -> None:
    """Keep these lines for the next mail of everyone else at the table."""
    seated = game.seats.filter(player__isnull=False, resigned=False)
    listeners = list(seated.values_list("player", flat=True))
    UnmailedRemark.objects.bulk_create(
        (
            UnmailedRemark(player_id=listener, remark=remark)
            for remark in remarks
            for listener in listeners
            if listener != remark.speaker_id
        ),
        ignore_conflicts=True,
    )


def take(
    row: OutgoingMail,
    player: Player,
    about: Collection[str],
    announcement: Announcement | None = None,
) -> dict[str, Chat]:
    """The chat for this mail, by game. Announcements come only from the games that it is `about`.

    `announcement` is the mail's own, which is not repeated from the chat. If the mail fails to
    leave, the next one takes the same lines.
    """
    unmailed = player.unmailed_remarks
    if not unmailed.exists():
        return {}
    with transaction.atomic():
        players.lock(player)  # Two workers may each be composing a mail to the player.
        # Rows of an open game stay: its start adds the chat again for late joiners, not for all.
        sent = unmailed.filter(mail__status=OutgoingMail.Status.SENT)
        sent.exclude(remark__game__status=Game.Status.OPEN).delete()
        if not policy.is_mailed(player, Category.CHAT):
            unmailed.filter(remark__seat__isnull=False).delete()
        unmailed.exclude(remark__in=_visible(player)).delete()
        unmailed.filter(mail=row).update(mail=None)
        unclaimed = unmailed.exclude(pk__in=unmailed.filter(tips.mail_was_sent()))
        remarks = Remark.objects.filter(pk__in=unclaimed.values("remark")).order_by("pk")
        by_game: dict[Game, list[Remark]] = defaultdict(list)
        for remark in remarks.select_related("game", "seat", "speaker", "about", "other"):
            if announcement and (line := remark.announcement) and announcement.includes(line):
                unmailed.filter(remark=remark).update(mail=row)
            elif remark.seat or remark.game.name in about:
                by_game[remark.game].append(remark)
        games = sorted(by_game, key=lambda game: game.name not in about)[:GAMES_A_MAIL]
        unmailed.filter(remark__in=[r for game in games for r in by_game[game]]).update(mail=row)
    return {game.name: _chat(game, by_game[game], player) for game in games}


def _visible(player: Player) -> QuerySet[Remark]:
    waiting = Remark.objects.filter(pk__in=player.unmailed_remarks.values("remark"))
    return waiting.visible_to(player)


def _chat(game: Game, remarks: list[Remark], reader: Player) -> Chat:
    names = seat_names(list(game.seats.select_related("player")))
    said = [history.chat_line(remark, names, reader) for remark in remarks[-history.CHAT_SHOWN :]]
    return Chat(game.name, said, len(remarks) - len(said))
