"""Read the log, results' marks and unsent mail back from prose into kinds and arguments.

Text that matches no sentence, or a name that is nobody's, is kept and shown as it is.
"""

import re
from typing import Any

from django.db import migrations

# All frozen as earlier releases wrote them. "#name" is a number, "*name" is any text, and "@name"
# is another sentence of the log. The first that matches is taken.
LOG = {
    "table": "Round #round, table #number",
    "round": "Round #number",
    "final": "Final",
    "nudged": "@table: nudged",
    "extended": "@table: deadline extended by #hours hour(s)",
    "paused": "@table: paused for #days day(s)",
    "resumed": "@table: resumed",
    "forced": "@table: phase forced",
    "substitute-invited": "@table: substitute invited to seat #seat",
    "corrected": "@table: result corrected",
    "restored": "@table: result restored",
    "voided": "@table: result voided",
    "invitations-sent": "#invitations invitation(s) sent",
    "check-in-opened": "Check-in opened",
    "started": "Event started",
    "cancelled": "Event called off",
    "settings-changed": "Settings changed",
    "organiser-added": "Organiser added",
    "organiser-removed": "Organiser removed",
    "admitted": "Entered in the event",
    "checked-in": "Checked in",
    "removed": "Taken out of the event",
    "penalty": "Penalty of *points points",
    "refund": "Refund of *points points",
    "kept-apart": "A pair is kept apart",
    "reunited": "A pair may meet again",
    "redrawn": "@round: drawn again",
    "seating-changed": "@round: seating changed",
    "rounds-published": "Rounds #first to #last published",
    "published": "@round published",
    "hard-end-moved": "Hard end put back by #days day(s)",
    "announcement": "Announcement",
    "message-answered": "Message answered",
}
ENTERED = "You are entered in *name. Your first turn comes by mail when your table starts."
ABSENT = "You did not check in, so *name starts without you."
STRANGER = "A reply came from *sender, so nothing was done."
RESEND = "If it was yours, send it again in reply to this mail."
# By the mail's subject. "*name" is the tournament's, and is not stored.
NOTICES = {
    "you are invited": {
        "invited": 'You are invited to *name. Reply "join" to enter, or "decline".'
    },
    "you are in": {"promoted": ENTERED},
    "please check in": {
        "check-in": '*name is about to start. Reply "check in" to keep your place, or "withdraw".'
    },
    "started without you": {
        "absent-may-enter": f'{ABSENT} Reply "join" to enter late.',
        "absent": ABSENT,
    },
    "a bye": {"bye": "You have a bye in @round of *name. It counts as a win."},
    "final standings": {
        "placed": "*winners won *name. You came #rank*suffix of #entrants, with *points points.",
        "finished": "*winners won *name.",
    },
    "an organiser answers": {"answer": "You wrote: “*question”\n\n*by answers: *answer"},
    "you are an organiser": {"made-organiser": "*by has made you an organiser of *name."},
    "set aside": {
        "set-aside": "Something went wrong, and the event waits for the site's staff. Its games go on."
    },
    "was that you?": {
        "other-sender": f"{STRANGER} {RESEND}",
        "forged-sender": f"{STRANGER} It failed DMARC, the check that a mail comes from the address that it names. {RESEND}",
    },
}
ANSWERS = {
    "entered": ENTERED,
    "waiting": "*name is full, so you are number #number on its waiting list.",
    "checked-in": "You are checked in for *name.",
    "declined": "You are not in *name, and will hear no more of it.",
    "withdrawn": "You have withdrawn from *name.",
    "confirm-withdrawal": 'Withdrawing resigns your games in this event. If you mean it, reply "confirm".',
    "message-sent": "Sent to the organisers of *name: *text",
    "help": 'Reply "join", "check in" or "withdraw", or start a line with "organiser" to reach them.',
}
MARKS = {
    "missed over a third": "absent",
    "substitute played": "substitute",
    "played out by bots": "played-out",
}


def read(text: str, sentences: dict[str, str], tournament: str = "") -> Any:
    # The tournament's name may hold a sentence's own words, or may have changed since.
    for name in (re.escape(tournament), ".+?"):
        for kind, sentence in sentences.items():
            pattern = re.escape(sentence).replace(r"\(s\)", "s?").replace(r"\*suffix", "..")
            pattern = re.sub(r"\\#([a-z]+)", r"(?P<\1>\\d+)", pattern)
            pattern = re.sub(r"(?:\\\*|@)([a-z]+)", r"(?P<\1>.+?)", pattern)
            if found := re.fullmatch(pattern.replace("(?P<name>.+?)", name), text, re.DOTALL):
                arguments: dict[str, Any] = found.groupdict()
                for mark, blank in re.findall("([#@])([a-z]+)", sentence):
                    arguments[blank] = int(found[blank]) if mark == "#" else read(found[blank], LOG)
                return {"kind": kind, "arguments": arguments}
    return text


def read_log(apps: Any, schema_editor: Any) -> None:
    log = apps.get_model("tournaments", "LoggedAction").objects
    for what in set(log.values_list("what", flat=True)):
        log.filter(what=what).update(what_phrase=read(what, LOG))


def read_marks(apps: Any, schema_editor: Any) -> None:
    assignments = apps.get_model("tournaments", "Assignment").objects
    for pk, marks in list(assignments.exclude(marks=[]).values_list("pk", "marks")):
        assignments.filter(pk=pk).update(marks=[MARKS.get(mark, mark) for mark in marks])


def read_mail(apps: Any, schema_editor: Any) -> None:
    """Mail that may yet be sent. The facts of any other are empty."""
    mail = apps.get_model("mailroom", "OutgoingMail").objects
    tournaments = apps.get_model("tournaments", "Tournament").objects
    for pk, facts in list(
        mail.filter(kind="event-invitation", facts__has_key="by").values_list("pk", "facts")
    ):
        tournament = tournaments.filter(entrants=facts["entrant"]).first()
        by = organiser_named(apps, tournament, facts["by"]) if tournament else None
        mail.filter(pk=pk).update(facts=facts | {"by": by})
    for pk, cause, facts in list(
        mail.filter(kind="event", facts__has_key="text").values_list("pk", "cause", "facts")
    ):
        subject, text, _ = (facts.pop(key, "") for key in ("news", "text", "offers"))
        tournament = tournaments.filter(pk=facts["event"]).first()
        notices = read_notices(apps, tournament, cause, subject, text) if tournament else [text]
        mail.filter(pk=pk).update(facts=facts | {"notices": notices})


def read_notices(apps: Any, tournament: Any, cause: str, subject: str, text: str) -> list[Any]:
    if found := re.fullmatch(r"event:\d+:\d+:act:(\d+)", cause):
        own = tournament.log.filter(pk=found[1], own_table=True).exists()
        return [
            {
                "kind": "action-at-own-table" if own else "action",
                "arguments": {"action": int(found[1])},
            }
        ]
    if subject not in NOTICES:
        return [read(part, ANSWERS, tournament.name) for part in text.split("\n\n")]
    notice = read(text, NOTICES[subject], tournament.name)
    arguments = {} if isinstance(notice, str) else notice["arguments"]
    if "by" in arguments:
        arguments["by"] = organiser_named(apps, tournament, arguments["by"]) or arguments["by"]
    if "winners" in arguments:
        names = re.split(", | and ", arguments["winners"])
        named = [tournament.entrants.filter(player__name=name) for name in names]
        if all(len(entrants) == 1 for entrants in named):
            arguments["winners"] = [entrants[0].pk for entrants in named]
    return [notice]


def organiser_named(apps: Any, tournament: Any, name: str) -> int | None:
    ids = {
        *tournament.organisers.values_list("player", flat=True),
        *tournament.log.values_list("by", flat=True),
    }
    players = list(apps.get_model("accounts", "Player").objects.filter(pk__in=ids - {None}))
    named = [p for p in players if p.name == name] or [p for p in players if name in p.former_names]
    return int(named[0].pk) if named else None


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0004_plainer_names"), ("mailroom", "0001_initial")]

    operations = [
        migrations.RunPython(read_log),
        migrations.RunPython(read_marks),
        migrations.RunPython(read_mail),
    ]
