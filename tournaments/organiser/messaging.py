"""What an organiser writes to entrants and invitees."""

from collections.abc import Sequence

from accounts import limits
from accounts.models import Player
from games.engines.core.phrases import phrase
from games.errors import RequestError
from games.pace import DAY
from tournaments import entries, invitations, log, notices
from tournaments.log import Action
from tournaments.models import Entrant, LoggedAction, OrganiserMessage, Table

ANNOUNCEMENTS_A_DAY = 20
_ANSWERS_SHOWN = 3


def announce(action: Action, audience: Sequence[Entrant], *, to_all: bool) -> LoggedAction:
    if not limits.allow(f"announce:{action.tournament.pk}", limit=ANNOUNCEMENTS_A_DAY, per=DAY):
        raise RequestError(f"An event can send {ANNOUNCEMENTS_A_DAY} announcements a day.")
    what = phrase("announcement")
    return log.record(action, what, audience, for_everyone=to_all, own_table=False)


def message(action: Action, chosen: Sequence[Entrant]) -> tuple[int, dict[int, str]]:
    """Returns how many it was sent to and, by id, why not to each of the others."""
    unentered = (Entrant.Status.INVITED, Entrant.Status.DECLINED)
    invitees = [entrant for entrant in chosen if entrant.status in unentered]
    refused = invitations.refusals(action, invitees, inviting=False)
    refused |= {entrant.pk: "That is you." for entrant in chosen if entrant.player == action.by}
    if audience := [entrant for entrant in chosen if entrant.pk not in refused]:
        logged = announce(action, audience, to_all=False)
        invitations.send_message(action, [e for e in invitees if e.pk not in refused], logged)
    return len(audience), refused


def message_tables(action: Action, tables: Sequence[Table]) -> int:
    """To their entrants and substitutes. Returns how many people that is."""
    seated = Entrant.objects.filter(assignments__table__in=tables).distinct()
    entrants = list(seated.select_related("player"))
    logged = announce(action, entrants, to_all=False)
    told = {entrant.player_id for entrant in entrants} | {action.by.pk}
    playing = Player.objects.filter(seats__game__table_record__in=tables, is_active=True)
    substitutes = [player for player in playing.distinct() if player.pk not in told]
    for player in substitutes:
        notice = phrase("action", action=logged.pk)
        notices.to_player(action.tournament, player, f"act:{logged.pk}", notice)
    return len(told) - 1 + len(substitutes)


def chase(action: Action, chosen: Sequence[Entrant]) -> tuple[int, dict[int, str]]:
    """Ask again for an entry or a check-in, or invite back someone who was taken out.

    Returns as `message` does.
    """
    entered = (Entrant.Status.ENTERED, Entrant.Status.WAITING)
    asked = [e for e in chosen if e.status in entered and action.tournament.check_in_open]
    refused = {e.pk: reason for e in asked if (reason := _not_to_remind(action, e))}
    if absent := [entrant for entrant in asked if entrant.pk not in refused]:
        what = phrase("check-in-chased")
        log.record(action, what, absent, mail=bool(action.why), own_table=False)
        entries.remind_to_check_in(action.tournament, absent, action.now)
    others = list(set(chosen).difference(asked))
    refused |= invitations.refusals(action, others, inviting=True)
    if invitees := [entrant for entrant in others if entrant.pk not in refused]:
        invitations.invite_again(action, invitees)
    return len(absent) + len(invitees), dict(sorted(refused.items()))


def _not_to_remind(action: Action, entrant: Entrant) -> str:
    if entrant.checked_in:
        return "Has checked in already."
    return invitations.TOO_SOON if invitations.was_mailed_today(entrant, action.now) else ""


def answer(action: Action, message: OrganiserMessage) -> None:
    if not OrganiserMessage.objects.filter(pk=message.pk, answered=False).update(answered=True):
        raise RequestError(f"Not sent, as that message has been dealt with already: {action.why}")
    notice = phrase("answer", question=message.text, by=action.by.pk, answer=action.why)
    notices.to_player(action.tournament, message.player, f"answer:{message.pk}", notice)
    entrants = list(action.tournament.entrants.filter(player=message.player))
    log.record(action, phrase("message-answered"), entrants, mail=False, own_table=False)


def latest_answers(entrant: Entrant | None) -> list[LoggedAction]:
    """To their own messages, oldest first."""
    if entrant is None:
        return []
    answers = entrant.log.filter(what_phrase__kind="message-answered").exclude(why="")
    return list(answers.select_related("by")[:_ANSWERS_SHOWN])[::-1]
