"""The news in a mail about a game, with what a covering bot did in its reader's seat."""

from collections.abc import Sequence

from accounts.models import Player
from games.models import Seat
from games.notices import notify
from games.queries import history
from games.queries.history import CoveredTurn
from mailroom.models import OutgoingMail

COVERED_TURNS_QUOTED = 3


def since_last_turn(seat: Seat, player: Player, names: Sequence[str]) -> list[str]:
    game = seat.game
    first = history.last_turn(game, seat)
    covered = history.covered_turns(seat, range(first + 1, game.phase_number))
    # Cover can begin in mid-turn, after the turn's mail has told what led up to it.
    first = max(first, _last_mailed(seat, player, covered))
    quoted = [turn for turn in covered if turn.phase >= first][-COVERED_TURNS_QUOTED:]
    return [*history.recap(game, seat, names, first), *map(_in_words, quoted)]


def covered_now(seat: Seat) -> str:
    """What a covering bot has made of the current turn, if anything."""
    current = seat.game.phase_number
    return "".join(map(_in_words, history.covered_turns(seat, range(current, current + 1))))


def _last_mailed(seat: Seat, player: Player, turns: list[CoveredTurn]) -> int:
    phases = {notify.turn_cause(seat, player, turn.phase): turn.phase for turn in turns}
    sent = OutgoingMail.objects.filter(cause__in=phases, status=OutgoingMail.Status.SENT)
    return max((phases[cause] for cause in sent.values_list("cause", flat=True)), default=0)


def _in_words(turn: CoveredTurn) -> str:
    return f'A bot finished {turn.label} for you, as "{"; ".join(turn.steps)}".'
