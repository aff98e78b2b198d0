"""Mail about an event, composed when it is sent."""

from functools import partial
from typing import Any

from django.urls import reverse
from django.utils import timezone

from accounts.models import Player
from games.engines import registry
from games.engines.core.phrases import count
from games.notices import mail_parts
from mailroom import tokens
from mailroom.models import OutgoingMail
from mailroom.outbound.letters import Letter
from tournaments import entries
from tournaments.models import Entrant, Organiser, Tournament
from tournaments.organiser.overview import Health
from tournaments.results import Results
from tournaments.schedule import date_in_words

CONCERNS_LISTED = 30


def invitation(row: OutgoingMail) -> Letter | None:
    invited = Entrant.objects.filter(pk=row.facts["entrant"], status=Entrant.Status.INVITED)
    if (entrant := invited.first()) is None or not entries.takes_entries(entrant.tournament):
        return None
    event, results = entrant.tournament, Results(entrant.tournament)
    start, end = (date_in_words(event, when) for when in (event.starts_at, results.promised_end))
    text = (
        f"{row.facts['by']} invites you to {event}, a slow {registry.find(event.title).name} "
        f"tournament at {event.pace.in_words()}. It runs from {start} to {end}. A turn takes a "
        "couple of minutes, and you can play it all by replying to mail.\n\n"
        + (f"{event.about}\n\n" if event.about else "")
        + 'Reply "join" to enter, or "decline". Reply "never" to get no more invitations.'
    )
    news, offers = f"{row.facts['by']} invites you", ["join", "decline"]
    facts = {"invited": entrant.invited}
    return _letter(
        event, news, {"text": text, "offers": offers}, facts, "invitation", "invitations"
    )


def notice(row: OutgoingMail) -> Letter | None:
    event, facts = Tournament.objects.get(pk=row.facts["event"]), row.facts
    player = Player.objects.filter(pk=facts.get("player", 0)).first()
    context = {"text": facts["text"], "offers": facts["offers"]}
    context["others"] = mail_parts.other_games(player, [], timezone.now()) if player else []
    who = facts.get("token_facts") or {"player": facts["player"]}
    answers = "token_facts" in facts
    kind, topic = ("receipt", "") if answers else ("event", "games")
    return _letter(event, facts["news"], context, who, kind, topic)


def round_up(row: OutgoingMail) -> Letter | None:
    if (organiser := Organiser.objects.filter(pk=row.facts["organiser"]).first()) is None:
        return None
    event, weekly = organiser.tournament, row.facts["weekly"]
    health = Health(Results(event), timezone.now())
    if not (weekly or health.concerns):
        return None
    things = count(len(health.concerns), "thing") if health.concerns else "nothing"
    news = f"{things} need{'s' * (len(health.concerns) < 2)} you"
    lines = [f"{c.table}: {c.text}" if c.table else c.text for c in health.concerns]
    context = {
        "text": _week(health) if weekly else "",
        "points": lines[:CONCERNS_LISTED],
        "link": reverse("event_dashboard", args=[event.slug]),
    }
    news = f"this week, {news}" if weekly else news
    return _letter(event, news, context, {"player": organiser.player_id}, "organiser", "games")


def _week(health: Health) -> str:
    results, day = health.results, partial(date_in_words, health.event)
    leaders = ", ".join(results.entrants[row.entrant].name for row in results.standings[:3])
    text = f"The event ends by {day(results.promised_end)}."
    if (projected := health.projected_end) and (hard := health.hard_end):
        text += (
            f" {health.finished} of {count(len(health.tables), 'table')} have finished. The round "
            f"should end about {day(projected)}, and its hard end is {day(hard)}."
        )
    return text + (f" In the lead: {leaders}." if any(r.lines for r in results.standings) else "")


def _letter(
    event: Tournament,
    news: str,
    context: dict[str, Any],
    who: dict[str, Any],
    kind: str,
    topic: str,
) -> Letter:
    token = tokens.issue(kind="event", target=f"event:{event.pk}", facts=who)
    base = {"event": event.name, "headline": news, "link": event.get_absolute_url()}
    empty = dict.fromkeys(("points", "offers", "others", "chat_elsewhere", "tips"), ())
    return Letter(
        subject=f"{event}: {news}",
        template="mail/event",
        context=base | empty | context | {"reply_to": tokens.address(token)},
        kind=kind,
        reply_token=token,
        headers={"X-Rally-Event": event.slug},
        topic=topic,
    )
