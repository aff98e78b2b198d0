"""Inviting people, and writing to them again, within limits that keep the site from spamming."""

from collections import Counter
from collections.abc import Collection, Sequence
from datetime import datetime

from allauth.account.models import EmailAddress
from django.db.models import F

from accounts import blocks, limits, names
from accounts.models import Player
from games.engines.core.phrases import phrase
from games.errors import RequestError
from games.pace import DAY
from mailroom.consent import opt_outs
from tournaments import entries, log, notices
from tournaments.entrant_list import Listed
from tournaments.locking import locked
from tournaments.log import Action
from tournaments.models import Entrant, LoggedAction, Tournament

Status = Entrant.Status
INVITATIONS_A_DAY = 2000
MAILS_TO_ONE, MAILS_TO_ONE_A_DAY = 10, 3
TOO_SOON = "Was written to in the last 24 hours. Try tomorrow."
_MAILED_ACTIONS = ("announcement", "invited-again")
# One sentence for an opt-out and a block, so that the organiser cannot tell which it is.
_UNREACHABLE = "Cannot be invited by mail."


def reasons_to_skip(
    tournament: Tournament, by: Player, listed: Sequence[Listed], now: datetime
) -> dict[str, str]:
    """Why each of these addresses would not be invited."""
    known, addresses = _by_address(tournament), [entry.email for entry in listed]
    again = [known[a] for a in addresses if a in known and known[a].barred]
    refused = refusals(Action(tournament, by, "", now), again, inviting=True)
    reasons = dict.fromkeys(_unreachable(by, addresses), _UNREACHABLE)
    for address in known.keys() & addresses:
        if not (entrant := known[address]).barred:
            reasons[address] = "Already on this event's list."
        elif entrant.pk in refused:
            reasons[address] = refused[entrant.pk]
    return reasons


def invite(tournament: Tournament, by: Player, listed: Sequence[Listed], now: datetime) -> int:
    """The mail waits its turn within the site's daily allowance."""
    with locked(tournament) as tournament:
        if not entries.takes_entries(tournament):
            raise RequestError(f"{tournament} takes no more entries.")
        skipped, known = reasons_to_skip(tournament, by, listed, now), _by_address(tournament)
        wanted = [entry for entry in listed if entry.email not in skipped]
        new = [entry for entry in wanted if entry.email not in known]
        _spend(by, len(new))
        made = Entrant.objects.bulk_create(
            Entrant(
                tournament=tournament,
                invited=entry.email,
                invited_name=names.tidy(entry.name) or names.guess(entry.email),
                status=Status.INVITED,
            )
            for entry in new
        )
        notices.invite(made, by)
        if again := {known[entry.email] for entry in wanted if entry.email in known}:
            invite_again(Action(tournament, by, "", now), list(again))
        return len(made) + len(again)


def refusals(action: Action, entrants: Sequence[Entrant], *, inviting: bool) -> dict[int, str]:
    """By id, why each cannot be sent their invitation again or, if not `inviting`, a message."""
    tournament, by, now = action.tournament, action.by, action.now
    is_open = entries.takes_entries(tournament)
    unreachable = _unreachable(by, [entrant.address for entrant in entrants])
    seated = tournament.rounds.exclude(status="draft").values_list("assignments__entrant")
    played = {pk for (pk,) in seated} if inviting else set()
    mailed = tournament.log.filter(
        at__gt=now - DAY, for_everyone=False, what_phrase__kind__in=_MAILED_ACTIONS
    )
    mails_today = Counter(mailed.values_list("affected", flat=True))

    def refusal(entrant: Entrant) -> str:
        if entrant.barred and not inviting:
            return "Was taken out. Invite them again first."
        if entrant.status == Status.DECLINED and not entrant.barred:
            return "Has declined, and was promised no more mail."
        if entrant.status in (Status.ENTERED, Status.WAITING):
            return "Has entered already."
        if entrant.pk in played or not (entrant.barred or entrant.status == Status.INVITED):
            return "Has been in the event. Admit them instead."
        if not is_open:
            return "The event takes no more entries."
        if entrant.address in unreachable or (entrant.player and not entrant.player.is_active):
            return _UNREACHABLE
        if entrant.reminders + 1 >= MAILS_TO_ONE:
            return f"Has had {MAILS_TO_ONE} mails, which is the most that an invitee gets."
        if inviting and not entrant.barred and was_mailed_today(entrant, now):
            return TOO_SOON
        if mails_today[entrant.pk] >= MAILS_TO_ONE_A_DAY:
            return f"Was written to {MAILS_TO_ONE_A_DAY} times in the last 24 hours. Try tomorrow."
        return ""

    return {entrant.pk: reason for entrant in entrants if (reason := refusal(entrant))}


def was_mailed_today(entrant: Entrant, now: datetime) -> bool:
    return entrant.mailed_at is not None and now - entrant.mailed_at < DAY


def invite_again(action: Action, entrants: Sequence[Entrant]) -> None:
    """For those whom `refusals` allows. The mail carries the action's words, if it has any."""
    what = phrase("invited-again")
    logged = log.record(action, what, entrants, mail=bool(action.why), own_table=False)
    _count_mail(action, entrants)
    rows = Entrant.objects.filter(pk__in=[entrant.pk for entrant in entrants])
    rows.update(status=Status.INVITED, barred=False, checked_in=False)
    words = {"action": logged.pk} if logged.why else {}
    by_address = [entrant for entrant in entrants if not entrant.player]
    notices.invite([e for e in by_address if e.barred], action.by, **words)
    notices.invite([e for e in by_address if not e.barred], action.by, reminder=1, **words)
    for entrant in entrants:
        cause = f"invited:{entrant.reminders}"
        notices.to_entrants(action.tournament, [entrant], cause, phrase("invited"))


def send_message(action: Action, entrants: Sequence[Entrant], logged: LoggedAction) -> None:
    """For those whom `refusals` allows. `log.record` has mailed those who have a player."""
    _count_mail(action, entrants)
    notices.invite([e for e in entrants if not e.player], action.by, action=logged.pk)


def _count_mail(action: Action, entrants: Sequence[Entrant]) -> None:
    _spend(action.by, len(entrants))
    rows = Entrant.objects.filter(pk__in=[entrant.pk for entrant in entrants])
    rows.update(reminders=F("reminders") + 1, mailed_at=action.now)
    for entrant in entrants:
        entrant.reminders += 1


def _spend(by: Player, uses: int) -> None:
    if uses and not limits.allow(f"event:{by.pk}", limit=INVITATIONS_A_DAY, per=DAY, uses=uses):
        raise RequestError(
            f"That would pass {INVITATIONS_A_DAY:,} invitations today, so none was sent. "
            "Send fewer, or share the link."
        )


def _by_address(tournament: Tournament) -> dict[str, Entrant]:
    entrants = tournament.entrants.select_related("player")
    return {address: e for e in entrants for address in (e.invited, e.address) if address}


def _unreachable(by: Player, addresses: Collection[str]) -> set[str]:
    kept_apart = EmailAddress.objects.filter(user__in=blocks.kept_apart_ids(by), verified=True)
    blocked = set(kept_apart.values_list("email", flat=True)).intersection(addresses)
    return blocked | opt_outs.stopped_among(addresses, "invitations")
