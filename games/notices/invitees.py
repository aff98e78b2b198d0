"""Tell someone who is invited that their invitation has ended."""

from accounts import players
from games.announcements import Announcement
from games.models import Game, Seat
from games.notices import notify
from games.queries import access
from mailroom.models import OutgoingMail
from mailroom.outbound import allowance, outbox


def tell(game: Game, seat: Seat, news: Announcement) -> None:
    """Before the seat is changed. A stranger hears only if the invitation's own mail has left."""
    if player := access.invitee_of(seat):
        notify.notice(player, game, f"uninvited:{seat.key}", news)
    elif seat.invited and not players.find(seat.invited) and _was_mailed(seat):
        cause = allowance.charge_to(f"uninvited:{seat.key}", "inviter", game.host_id or 0)
        facts = {"game": game.name, "announcement": news.as_json()}
        outbox.post(kind="uninvited", cause=cause, to=seat.invited, facts=facts)


def _was_mailed(seat: Seat) -> bool:
    sent = OutgoingMail.objects.filter(to=seat.invited, status=OutgoingMail.Status.SENT)
    return sent.filter(cause__startswith=f"invitation:{seat.key}").exists()
