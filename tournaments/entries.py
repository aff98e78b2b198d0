"""Entering, the waiting list, check-in and withdrawal.

A `Phrase` that is returned is the answer for the player, of a kind in `wording.NOTICES`.
"""

from collections.abc import Sequence
from datetime import datetime

from django.db.models import Q, QuerySet

from accounts import blocks, limits, players
from accounts.models import Player
from games.engines.core.lines import MAX_SAY
from games.engines.core.phrases import Phrase, phrase
from games.errors import RequestError
from games.models import Game
from games.pace import DAY
from games.play import control
from games.queries import reliability
from tournaments import channel, draws, enqueue, notices
from tournaments.locking import locked
from tournaments.models import Entrant, Round, Table, Tournament
from tournaments.names import imported

Status = Entrant.Status
MESSAGES_A_DAY = 10


def of_player(player: Player) -> QuerySet[Entrant]:
    """In every event, with the invitations to their addresses that nobody has taken up."""
    invited = Q(player=None, invited__in=players.addresses(player))
    return Entrant.objects.filter(Q(player=player) | invited)


def entry_of(tournament: Tournament, player: Player) -> Entrant | None:
    return (tournament.entrants.all() & of_player(player)).order_by("status").first()


def takes_entries(tournament: Tournament) -> bool:
    if tournament.status != Tournament.Status.RUNNING:
        return tournament.status == Tournament.Status.ENTRY
    # Counted here, so that rounds which were fetched ahead cost no query.
    begun = sum(round.status != Round.Status.DRAFT for round in tournament.rounds.all())
    rounds = 1 if tournament.format == Tournament.Format.KNOCKOUT else tournament.round_count
    return tournament.late_entry and begun < rounds


def enter(tournament: Tournament, player: Player, now: datetime) -> Phrase:
    with locked(tournament) as tournament:
        entrant = tournament.entrants.filter(player=player).first() or entry_of(tournament, player)
        if entrant and entrant.status in (Status.ENTERED, Status.WAITING):
            if not tournament.check_in_open:
                return _entry_status(entrant)
            entrant.checked_in = True
            entrant.save(update_fields=["checked_in"])
            return phrase("checked-in")
        if entrant and entrant.barred:
            raise RequestError(
                f"An organiser has taken you out of {tournament}. To ask why, write to them on its "
                'page, or in a reply that starts with the word "organiser".'
            )
        if not takes_entries(tournament):
            raise RequestError(f"{tournament} takes no more entries.")
        # Someone whom an organiser invited is exempt from the reliability limit.
        if not (entrant and entrant.invited):
            reliability.require_reliability(player, tournament.least_reliability, tournament.name)
        entrant = entrant or Entrant(tournament=tournament)
        entrant.player = player
        entrant.entered_at = now
        entrant.checked_in = tournament.check_in_open
        entrant.status = Status.ENTERED if _free_places(tournament) > 0 else Status.WAITING
        entrant.save()
        _use_imported_name(player, imported(entrant))
        if entrant.status == Status.ENTERED:
            draws.mark_outdated(tournament)
        return _entry_status(entrant)


def _use_imported_name(player: Player, name: str) -> None:
    """It replaces only a guess, and is not their choice: they are still asked for a name."""
    if name and not any(imported(entry) == player.name for entry in player.entries.all()):
        Player.objects.filter(pk=player.pk, chose_name=False, name_locked=False).update(name=name)


def open_check_in(tournament: Tournament) -> None:
    """The caller holds the lock."""
    tournament.check_in_open = True
    tournament.save(update_fields=["check_in_open"])
    notices.to_entrants(tournament, tournament.entered_or_waiting(), "check-in", phrase("check-in"))
    channel.post(tournament, channel.CHECK_IN)


def remind_to_check_in(tournament: Tournament, entrants: Sequence[Entrant], now: datetime) -> None:
    notices.to_entrants(tournament, entrants, f"check-in:{now:%FT%T}", phrase("check-in"))
    tournament.entrants.filter(pk__in=[entrant.pk for entrant in entrants]).update(mailed_at=now)


def close_check_in(tournament: Tournament) -> None:
    """The caller holds the lock."""
    if not tournament.check_in_open:
        return
    tournament.check_in_open = False
    tournament.save(update_fields=["check_in_open"])
    absent = tournament.entered_or_waiting().filter(checked_in=False)
    notice = phrase("absent-may-enter" if tournament.late_entry else "absent")
    notices.to_entrants(tournament, absent, "absent", notice)
    absent.update(status=Status.WITHDRAWN)
    promote(tournament)


def withdraw(
    tournament: Tournament, entrant: Entrant, now: datetime, *, barred: bool = False
) -> Phrase:
    with locked(tournament) as tournament:
        entrant.refresh_from_db()
        is_disqualified = barred and tournament.status == Tournament.Status.FINISHED
        if not (tournament.is_live or is_disqualified):
            raise RequestError(f"{tournament} is over.")
        was = entrant.status
        entrant.status = (
            Status.DECLINED if was in (Status.INVITED, Status.DECLINED) else Status.WITHDRAWN
        )
        entrant.barred |= barred
        entrant.save(update_fields=["status", "barred"])
        if was != Status.ENTERED:
            return phrase("declined")
        playing = Table.objects.filter(
            assignments__entrant=entrant, game__status=Game.Status.RUNNING
        )
        for table in playing.select_related("game").order_by("game"):
            if table.game and entrant.player:
                control.resign_any_seat(table.game, entrant.player, now)
        promote(tournament)
        draws.mark_outdated(tournament)
        enqueue.sweep()
        return phrase("withdrawn")


def promote(tournament: Tournament) -> int:
    """Fill free places from the waiting list, and count them. The caller locks, and redraws."""
    if not takes_entries(tournament):
        return 0
    waiting = tournament.entrants.filter(status=Status.WAITING).select_related("player")
    promoted = list(waiting[: max(_free_places(tournament), 0)])
    waiting.filter(pk__in=[entrant.pk for entrant in promoted]).update(status=Status.ENTERED)
    for entrant in promoted:
        cause = f"promoted:{entrant.entered_at:%FT%T}"
        notices.to_entrants(tournament, [entrant], cause, phrase("promoted"))
    return len(promoted)


def still_invited(entrant_id: int, by: int) -> Entrant | None:
    """While the invitation stands, and no block has come between its reader and sender."""
    entrant = Entrant.objects.filter(pk=entrant_id, status=Status.INVITED).first()
    if entrant is None or not takes_entries(entrant.tournament):
        return None
    reader = entrant.player or players.find(entrant.invited)
    return None if reader and blocks.pairs_among([reader.pk, by]) else entrant


def message_organisers(
    tournament: Tournament, player: Player, text: str, now: datetime, game: Game | None = None
) -> Phrase:
    """`game` is where it was written, if anywhere."""
    if not 0 < len(text := text.replace("\0", "").strip()) <= MAX_SAY:
        raise RequestError(f"A message to the organisers has 1 to {MAX_SAY} characters.")
    if not limits.allow(f"call:{player.pk}", limit=MESSAGES_A_DAY, per=DAY):
        raise RequestError(
            f"Not sent: you have written {MESSAGES_A_DAY} times today. Try tomorrow."
        )
    table = Table.objects.filter(game=game).first() if game else None
    tournament.messages.create(player=player, table=table, text=text, at=now)
    enqueue.sweep()
    return phrase("message-sent", text=text)


def _free_places(tournament: Tournament) -> int:
    return tournament.capacity - tournament.entrants.filter(status=Status.ENTERED).count()


def _entry_status(entrant: Entrant) -> Phrase:
    if entrant.status == Status.ENTERED:
        return phrase("entered")
    waiting = entrant.tournament.entrants.filter(status=Status.WAITING)
    return phrase("waiting", number=waiting.filter(entered_at__lt=entrant.entered_at).count() + 1)
