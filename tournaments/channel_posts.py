"""The words of what an event's group chat hears. Its public pages show all of it."""

import textwrap
from collections.abc import Callable
from functools import partial

from django.urls import reverse
from django.utils import timezone

from games.engines.core.phrases import listed, ordinal
from notifications import group_pages, kinds
from notifications.messages import Line, Message, quoted
from notifications.models import Notification
from tournaments import channel, names, presenters, schedule
from tournaments.models import Round, Tournament
from tournaments.news import texts
from tournaments.results import Results

LEADERS_SHOWN = 8
TABLES_SHOWN = 12
_LONGEST_LINE = 170  # Characters. A chat app's text cuts a longer blank, in the widest script.

Wording = Callable[[Tournament, int], Message | None]


def register() -> None:
    wordings: dict[str, Wording] = {
        channel.GREETING: _greeting,
        channel.CHECK_IN: _check_in,
        channel.ACTION: _action,
        channel.ROUND: _round,
        channel.STANDINGS: _standings,
        channel.RESULT: _result,
        channel.CHAMPION: _champion,
    }
    for kind, word in wordings.items():
        kinds.register(kind, partial(_worded, word))
    group_pages.register("event", _page)


def _page(event_id: int) -> group_pages.GroupPage | None:
    if (tournament := Tournament.objects.filter(pk=event_id).first()) is None:
        return None
    path = reverse("event_settings", args=[tournament.slug], fragment="group-chat")
    return group_pages.GroupPage(tournament.name, path)


def _worded(word: Wording, notification: Notification) -> Message | None:
    tournament = Tournament.objects.filter(pk=notification.facts["event"]).first()
    return word(tournament, notification.facts.get("about", 0)) if tournament else None


def _greeting(tournament: Tournament, _: int) -> Message:
    line = Line("This chat will hear of each round, the standings and the organisers' news.")
    title = Line("{event} is connected", event=tournament.name)
    return Message(title, (line,), tournament.get_absolute_url())


def _check_in(tournament: Tournament, _: int) -> Message | None:
    if not (tournament.check_in_open and tournament.is_live):
        return None
    title = Line("{event}: check-in is open", event=tournament.name)
    line = Line("It is about to start. Check in to keep your place.")
    if tournament.starts_at > timezone.now():
        when = schedule.time_in_words(tournament.starts_at, tournament.time_zone)
        line = Line("Check in by {when} to keep your place.", when=when)
    return Message(title, (line,), tournament.get_absolute_url())


def _action(tournament: Tournament, pk: int) -> Message | None:
    if (logged := tournament.log.filter(pk=pk).first()) is None:
        return None
    title = Line("{event}: {what}", event=tournament.name, what=logged.what)
    paragraphs = texts.reason(logged).splitlines()
    lines = [quoted(text) for each in paragraphs for text in textwrap.wrap(each, _LONGEST_LINE)]
    if logged.penalty:
        named = names.in_events([tournament.pk])
        lines.insert(0, Line("For {who}.", who=listed(named[e.pk] for e in logged.affected.all())))
    return Message(title, tuple(lines), reverse("event_log", args=[tournament.slug]))


def _round(tournament: Tournament, pk: int) -> Message | None:
    round = tournament.rounds.filter(pk=pk, status=Round.Status.RUNNING).first()
    if round is None or not tournament.is_live:
        return None
    results = Results(tournament)
    view, named = presenters.round_view(results, round), results.entrants
    lines = [
        Line("Table {number}: {who}", number=table.number, who=who)
        for table, rows in view.tables[:TABLES_SHOWN]
        for who in [listed(named[row.assignment.entrant_id].name for row in rows)]
    ]
    if len(view.tables) > TABLES_SHOWN:
        lines.append(Line("The page has all {count} tables.", count=len(view.tables)))
    if view.byes:
        lines.append(Line("Bye: {who}", who=listed(named[a.entrant_id].name for a in view.byes)))
    title = Line("{event}: {round} has begun", event=tournament.name, round=round)
    return Message(title, tuple(lines), reverse("event_tables", args=[tournament.slug]))


def _standings(tournament: Tournament, pk: int) -> Message | None:
    round = tournament.rounds.filter(pk=pk).first()
    # With no round to come, the result says it all.
    to_come = tournament.redraw_at or tournament.rounds.exclude(status=Round.Status.FINISHED)
    if round is None or not tournament.is_live or not to_come:
        return None
    title = Line("{event}: {round} is over", event=tournament.name, round=round)
    return Message(title, _leaders(Results(tournament)), tournament.get_absolute_url())


def _result(tournament: Tournament, _: int) -> Message:
    results = Results(tournament)
    title = Line("{event} is over", event=tournament.name)
    if winners := listed(entrant.name for entrant in results.champions):
        title = Line("{event} is over: {winners} won", event=tournament.name, winners=winners)
    return Message(title, _leaders(results), tournament.get_absolute_url())


def _champion(tournament: Tournament, _: int) -> Message:
    results = Results(tournament)
    winners = listed(entrant.name for entrant in results.champions) or "nobody"
    title = Line(
        "{event}: the result has changed, and {winners} won", event=tournament.name, winners=winners
    )
    return Message(title, _leaders(results), tournament.get_absolute_url())


def _leaders(results: Results) -> tuple[Line, ...]:
    sentence = "{rank}: {who} ({points})"
    return tuple(
        Line(sentence, rank=ordinal(row.rank), who=row.entrant.name, points=row.points)
        for row in presenters.standing_rows(results)[:LEADERS_SHOWN]
    )
