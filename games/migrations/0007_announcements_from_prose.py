"""Read each announcement that was stored as a sentence back into its kind and arguments.

One whose sentence is unknown, or whose name could be either of two people's, is kept as it is.
"""

import re
from collections import defaultdict
from typing import Any

from django.db import migrations

# Frozen as release 0.1.0 wrote them. `about` and `other` are names.
DAYS = r"(?P<days>\d+) days?"
SENTENCES = {
    "resigned": r"(?P<about>.+) resigned, and a bot plays the seat\.",
    "back": r"(?P<about>.+) is back\.",
    "took-over": r"(?P<about>.+) takes over from (?P<other>.+)\.",
    "minded": r"A bot minds (?P<about>.+)'s seat for now\.",
    "missed": r"(?P<about>.+) missed (?P<phase>.+), and a bot stood in\.",
    "lost-seat": r"(?P<about>.+) missed (?P<turns>\d+) turns in a row, so a bot plays the seat\.",
    "last-call": r"After a week's wait, (?P<about>.+) has three days to move\.",
    "pause-asked": rf"(?P<about>.+) asks to pause for {DAYS}\.",
    "pause-refused": r"(?P<about>.+) would rather play on\.",
    "paused": rf"Everyone has agreed to pause for {DAYS}\.",
    "resumed": r"(?P<about>.+) ended the pause\.",
    "vacation": rf"(?P<about>.+) is on vacation for {DAYS}\.",
    "returned": r"(?P<about>.+) is back from vacation\.",
    "void": r"The game is void, so bots play it out\.",
    "time-up": r"The round's time is up, so bots play the game out\.",
    "event-off": r"The event is called off\. Play on for fun, or resign\.",
}
ACT = re.compile(r"((?:Final|Round \d+, table \d+): [^,]+), by (.+)")
BY = {"act": "{}.", "act-at-own-table": "{}, who plays here too."}

People = dict[str, int | None]


def read_announcements(apps: Any, schema_editor: Any) -> None:
    remarks = apps.get_model("games", "Remark").objects
    prose = remarks.filter(seat=None, kind="")
    for game_id in list(prose.values_list("game", flat=True).distinct()):
        people = people_by_name(apps, game_id)
        for pk, text in list(prose.filter(game=game_id).values_list("pk", "text")):
            if fields := read_act(text, people) or read_sentence(text, people):
                remarks.filter(pk=pk).update(text="", **fields)


def people_by_name(apps: Any, game_id: int) -> People:
    """The id behind each name that only one of the game's people has ever had."""
    seats = apps.get_model("games", "Seat").objects.filter(game=game_id)
    former = apps.get_model("games", "FormerSeat").objects.filter(seat__game=game_id)
    acts = apps.get_model("tournaments", "Act").objects
    ids = {pk for row in seats.values_list("player", "owner", "starter") for pk in row}
    ids.update(former.values_list("player", flat=True))
    ids.update(acts.filter(tournament__rounds__tables__game=game_id).values_list("by", flat=True))
    players = apps.get_model("accounts", "Player").objects.filter(pk__in=ids - {None})
    holders = defaultdict(set)
    for pk, name, former_names in players.values_list("pk", "name", "former_names"):
        for used in (name, *former_names):
            holders[used].add(pk)
    return {"Former player": None} | {
        name: min(pks) for name, pks in holders.items() if len(pks) == 1
    }


def read_sentence(text: str, people: People) -> dict[str, Any] | None:
    for kind, sentence in SENTENCES.items():
        if found := re.fullmatch(sentence, text):
            blanks = found.groupdict()
            names = {role: blanks.pop(role) for role in ("about", "other") if role in blanks}
            if all(name in people for name in names.values()):
                arguments = {k: v if k == "phase" else int(v) for k, v in blanks.items()}
                ids = {f"{role}_id": people[name] for role, name in names.items()}
                return {"kind": kind, "arguments": arguments, **ids}
    return None


def read_act(text: str, people: People) -> dict[str, Any] | None:
    if found := ACT.fullmatch(text):
        # A name can hold a full stop, and so can the reason that follows it.
        for name in sorted(people, key=len, reverse=True):
            for kind, by in BY.items():
                if f"{found[2]} ".startswith(start := f"{by.format(name)} "):
                    arguments = {"what": found[1], "why": found[2][len(start) :]}
                    return {"kind": kind, "arguments": arguments, "about_id": people[name]}
    return None


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0006_announcements"),
        ("tournaments", "0001_initial"),
    ]

    operations = [migrations.RunPython(read_announcements)]
