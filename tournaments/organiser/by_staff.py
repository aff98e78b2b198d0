"""What staff can do to a tournament. The caller checks who they are, and tells its organisers."""

from datetime import datetime

from django.db.models import Q

from accounts import players
from accounts.models import Player
from games.announcements import Announcement, Kind
from games.engines import registry
from games.engines.core.phrases import phrase
from games.errors import RequestError
from games.models import Seat, new_key
from games.play import refereeing, tournament_labels
from mailroom import notes, readdressing
from notifications import groups
from notifications.models import Notification
from tournaments import channel, log, notices
from tournaments.locking import locked
from tournaments.log import Action
from tournaments.models import Table, Tournament
from tournaments.organiser import cancellation

# Stored in place of its name, so that no page or mail has to check before showing one.
REMOVED_NAME = "Removed event"


def take_down(tournament: Tournament, now: datetime) -> None:
    """Call it off, even if it has finished, and erase its organisers' words for good."""
    with locked(tournament) as tournament:
        if tournament.taken_down_at:
            raise RequestError("That event is taken down already.")
        cancellation.stop(tournament)
        tournament.taken_down_at = now
        tournament.save(update_fields=["taken_down_at"])
        replace_words(tournament, name=REMOVED_NAME, slug=new_key(), about="")
        tournament_labels.erase(
            tournament.games(), name=REMOVED_NAME, url=tournament.get_absolute_url()
        )
        erase_messages(tournament)
        _drop_unsent_notices(tournament)
        _erase_imported_names(tournament)
        _undo_own_rulings(tournament, now)
        _tell_entrants(tournament, "taken-down", title=registry.find(tournament.title).name)
        _remove_organisers(tournament)


def take_over(tournament: Tournament, by: Player, now: datetime) -> None:
    """`by` becomes its only organiser. Like any organiser, they see no hand."""
    with locked(tournament) as tournament:
        if tournament.taken_down_at:
            raise RequestError("That event is taken down, so it needs no organiser.")
        if list(tournament.organisers.values_list("player", flat=True)) == [by.pk]:
            raise RequestError(f"You are the only organiser of {tournament} already.")
        logged = log.record(
            Action(tournament, by, "", now), phrase("taken-over"), for_everyone=True
        )
        _tell_entrants(tournament, "taken-over", cause=str(logged.pk), by=by.pk)
        _remove_organisers(tournament)
        tournament.organisers.create(player=by)


def plain_name(tournament: Tournament) -> str:
    return f"Event {tournament.pk}"


def replace_words(tournament: Tournament, **words: str) -> None:
    """Any of `name`, `slug` and `about`. Its entrants, games and standings stay."""
    with locked(tournament) as tournament:
        for field, text in words.items():
            setattr(tournament, field, text)
        tournament.save(update_fields=words)
        tournament_labels.rename(tournament.games(), tournament.name)
        tournament_labels.readdress(tournament.games(), tournament.get_absolute_url())


def erase_messages(tournament: Tournament, by: Player | None = None) -> None:
    """The announcements and reasons of one organiser, or of all. The log keeps what was done."""
    with locked(tournament) as tournament:
        theirs = tournament.log.filter(by=by) if by else tournament.log.all()
        theirs.update(why="")
        tournament_labels.erase_reasons(tournament.games(), by)
        _drop_unsent_messages(tournament, by)


def _undo_own_rulings(tournament: Tournament, now: datetime) -> None:
    """They move ratings, and no page will be left on which to put them right."""
    kinds = Q(what_phrase__kind="corrected") | Q(what_phrase__kind="voided")
    newest_first = list(tournament.log.filter(kinds))
    tables = Table.objects.filter(round__tournament=tournament)
    for table in tables.select_related("round", "game").order_by("game"):
        its = (act for act in newest_first if act.what_phrase["arguments"]["table"] == table.name)
        last, game = next(its, None), table.game
        if last and last.own_table and game and (game.void or game.corrected_places):
            table.assignments.update(corrected_place=None)
            # One that was settled without finishing has no result to go back to.
            if not (table.settled and table.assignments.filter(place=None).exists()):
                Table.objects.filter(pk=table.pk).update(void=False)
            refereeing.rule(game)
            refereeing.announce(game, Announcement(Kind.RULING_UNDONE), now)


def _erase_imported_names(tournament: Tournament) -> None:
    named = tournament.entrants.exclude(invited_name="")
    for entrant in named.exclude(player=None).select_related("player").order_by("player"):
        if entrant.player:
            players.drop_given_name(entrant.player, entrant.invited_name)
    named.update(invited_name="")


def _drop_unsent_messages(tournament: Tournament, by: Player | None) -> None:
    """An answer and a nudge hold an organiser's words themselves."""
    seats = set(Seat.objects.filter(game__in=tournament.games()).values_list("pk", flat=True))
    for rows in (readdressing.may_yet_leave(), Notification.objects.all()):
        for nudge in rows.filter(kind="nudge", facts__has_key="words"):
            if nudge.facts["seat"] in seats and (by is None or nudge.facts.get("by") == by.pk):
                del nudge.facts["words"]
                nudge.save(update_fields=["facts"])
    answers = {"facts__notices__0__arguments__by": by.pk} if by else {}
    _drop_unsent_notices(tournament, facts__notices__0__kind="answer", **answers)


def _drop_unsent_notices(tournament: Tournament, **which: object) -> None:
    mail = readdressing.may_yet_leave()
    unsent = mail.filter(kind=notices.NOTICE, facts__event=tournament.pk, **which)
    unsent.filter(returnable=True).update(returnable=False, facts={})
    readdressing.drop(unsent, notes.Note(notes.Kind.OBSOLETE))


def _tell_entrants(tournament: Tournament, kind: str, cause: str = "", **blanks: str | int) -> None:
    entrants = tournament.entered_or_waiting()
    notices.to_entrants(tournament, entrants, f"{kind}:{cause}", phrase(kind, **blanks))


def _remove_organisers(tournament: Tournament) -> None:
    tournament.organisers.all().delete()
    groups.disconnect(channel.group(tournament))  # One of them chose that chat.
