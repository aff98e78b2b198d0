"""One player reminds those whom the table is waiting for."""

from datetime import datetime

from accounts import limits
from accounts.models import Player
from games.announcements import Announcement, Kind
from games.engines.core.phrases import listed
from games.errors import RequestError
from games.models import Game, Hand
from games.notices import notify
from games.pace import DAY
from games.play import chat, control, deadlines
from games.play.locking import locked

# In a game with no deadlines, a nudge after this long gives the turn one.
IDLE_LIMIT = 7 * DAY


def nudge(game: Game, player: Player, now: datetime) -> str:
    with locked(game.pk) as game:
        control.seat_in_play(game, player)
        if game.is_paused(now):
            raise RequestError(f"{game} is paused, so nobody is late. Resume it first.")
        late = [
            (h, p) for h in control.awaited_people(game) if (p := h.seat.player) and p != player
        ]
        if not late:
            raise RequestError(f"{game} is not waiting for any other person.")
        results: dict[str, list[str]] = {}
        for hand, other in late:
            results.setdefault(_nudge(game, hand, other, player, now), []).append(other.name)
    return " ".join(result.format(listed(names)) for result, names in results.items())


def _nudge(game: Game, hand: Hand, other: Player, by: Player, now: datetime) -> str:
    if hand.seat.covered_until:
        return "Away, so left in peace: {}."
    if hand.seat.vacation_until and hand.seat.vacation_until > now:
        return "On vacation, so left in peace: {}."
    if not limits.allow(f"nudge:{hand.seat_id}", limit=1, per=DAY):
        return "Nudged in the last 24 hours, so not again yet: {}."
    notify.nudge(hand, other, by, now)
    if hand.deadline or now - hand.asked_at < IDLE_LIMIT:
        return "You nudged {}."
    deadlines.start_last_call(game, hand, now)
    chat.announce(game, Announcement(Kind.LAST_CALL, other), now)
    return "You nudged {}. It has been a week, so a bot will stand in after three more days."
