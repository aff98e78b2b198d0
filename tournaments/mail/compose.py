"""Mail about a tournament, composed when it is sent."""

from functools import partial
from typing import Any

from django.urls import reverse
from django.utils import timezone

from accounts import players
from accounts.models import Player
from games.engines import registry
from games.engines.core.phrases import count
from games.notices import mail_parts
from mailroom import tokens
from mailroom.models import OutgoingMail
from mailroom.outbound.letters import Letter
from notifications import policy
from tournaments import entries
from tournaments.models import Organiser, Tournament
from tournaments.news import texts
from tournaments.organiser.overview import Overview
from tournaments.results import Results
from tournaments.schedule import date_in_words

CONCERNS_LISTED = 30


def invitation(row: OutgoingMail) -> Letter | None:
    if (entrant := entries.still_invited(row.facts["entrant"], row.facts["by"])) is None:
        return None
    player = players.find(entrant.invited)
    if player and not policy.admits_mail(row, player, timezone.now()):
        return None
    tournament, results = entrant.tournament, Results(entrant.tournament)
    start = date_in_words(tournament, tournament.starts_at)
    end = date_in_words(tournament, results.promised_end)
    by, pace = mail_parts.inviter(row.facts["by"]), tournament.pace.in_words()
    title = registry.find(tournament.title)
    text = (
        f"{by} invites you to {tournament}, a slow {title.name} "
        f"tournament at {pace}. It runs from {start} to {end}. A turn takes a "
        "couple of minutes, and you can play it all by replying to mail.\n\n"
        + (f"{kind.sentence}\n\n" if (kind := title.kind(tournament.options)) else "")
        + (f"{tournament.about}\n\n" if tournament.about else "")
        + 'Reply "join" to enter, or "decline". Reply "never" to get no more invitations.'
    )
    subject = f"{by} still hopes you will play" if "reminder" in row.facts else f"{by} invites you"
    if "action" in row.facts and (words := tournament.log.get(pk=row.facts["action"]).why):
        subject, text = f"a message from {by}", f"{by} writes: “{words}”\n\n{text}"
    context, facts = {"text": text, "offers": ["join", "decline"]}, {"invited": entrant.invited}
    return _letter(tournament, subject, context, facts, "invitation", "invitations")


def notice(row: OutgoingMail) -> Letter | None:
    """One notice, or the answer to a reply, which has one for each thing asked."""
    tournament, facts = Tournament.objects.get(pk=row.facts["event"]), row.facts
    player = Player.objects.filter(pk=facts.get("player", 0)).first()
    is_answer = "token_facts" in facts
    # An organiser's answer is shown nowhere else.
    first = facts["notices"][0]
    is_from_organiser = isinstance(first, dict) and first["kind"] == "answer"
    is_asked_for = is_answer or is_from_organiser
    if player and not is_asked_for and not policy.admits_mail(row, player, timezone.now()):
        return None
    invited = facts.get("token_facts", {}).get("invited", "")
    reader = player or (players.find(invited) if invited else None)
    worded = (texts.notice(tournament, n, reader, invited=invited) for n in facts["notices"])
    if not (parts := [part for part in worded if part]):
        return None
    context = {
        "text": "\n\n".join(part.text for part in parts),
        "offers": [button for part in parts for button in part.buttons],
        "others": mail_parts.other_games(player, [], timezone.now()) if player else [],
    }
    subject = parts[0].subject[0].lower() + parts[0].subject[1:]
    token_facts = facts.get("token_facts") or {"player": facts["player"]}
    if is_from_organiser:
        token_facts["conversation"] = True
    kind, topic = ("receipt", "") if is_answer else ("event", "games")
    return _letter(tournament, subject, context, token_facts, kind, topic)


def summary(row: OutgoingMail) -> Letter | None:
    unbarred = Organiser.objects.filter(player__is_active=True)
    if (organiser := unbarred.filter(pk=row.facts["organiser"]).first()) is None:
        return None
    tournament, weekly = organiser.tournament, row.facts["weekly"]
    overview = Overview(Results(tournament), timezone.now())
    if not (weekly or overview.concerns):
        return None
    things = count(len(overview.concerns), "thing") if overview.concerns else "nothing"
    subject = f"{things} need{'s' * (len(overview.concerns) < 2)} you"
    lines = [f"{c.table}: {c.text}" if c.table else c.text for c in overview.concerns]
    context = {
        "text": _week(overview) if weekly else "",
        "points": lines[:CONCERNS_LISTED],
        "link": reverse("event_dashboard", args=[tournament.slug]),
    }
    subject = f"this week, {subject}" if weekly else subject
    return _letter(
        tournament, subject, context, {"player": organiser.player_id}, "organiser", "games"
    )


def _week(overview: Overview) -> str:
    results, day = overview.results, partial(date_in_words, overview.tournament)
    leaders = ", ".join(results.entrants[row.entrant].name for row in results.standings[:3])
    text = f"The event ends by {day(results.promised_end)}."
    if (projected := overview.projected_end) and (hard := overview.hard_end):
        text += (
            f" {overview.finished} of {count(len(overview.tables), 'table')} have finished. "
            f"The round should end about {day(projected)}, and its hard end is {day(hard)}."
        )
    return text + (f" In the lead: {leaders}." if any(r.lines for r in results.standings) else "")


def _letter(
    tournament: Tournament,
    subject: str,
    context: dict[str, Any],
    token_facts: dict[str, Any],
    kind: str,
    topic: str,
) -> Letter:
    token = tokens.issue(kind="event", target=f"event:{tournament.pk}", facts=token_facts)
    base = {
        "tournament": tournament.name,
        "headline": subject,
        "link": tournament.get_absolute_url(),
    }
    empty = dict.fromkeys(("points", "offers", "others", "chat_elsewhere", "tips"), ())
    return Letter(
        subject=f"{tournament}: {subject}",
        template="mail/tournament",
        context=base | empty | context | {"reply_to": tokens.address(token)},
        kind=kind,
        reply_token=token,
        headers={"X-Rally-Event": tournament.slug},
        topic=topic,
    )
