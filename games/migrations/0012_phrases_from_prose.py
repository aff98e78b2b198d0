"""Read stored labels, summaries and notes back into a kind and its arguments.

Text that matches no sentence is kept as it is, and is shown as it is.
"""

import re
from typing import Any

from django.db import migrations
from django.db.models import Case, JSONField, Q, Value, When

# Frozen as earlier releases wrote them. "#name" is a number, "*name" is any text, and "@name" is
# another of these sentences. The first that matches is taken.
SENTENCES = {
    "finished": "finished",
    "round": "Round #round",
    "round-ended": "The round ended before you had that turn.",
    "game-ended": "The game ended before you had that turn.",
    # Steampunk Rally
    "inventors": "inventors",
    "setup": "setup",
    "prepare": "R#round prepare",
    "short-deck": "R#round short deck",
    "pick": "R#round pick #pick",
    "draft": "R#round draft",
    "race": "R#round race",
    "last-chance": "R#round last chance",
    "to-go": "#spaces to go",
    "past-the-line": "#spaces past the line",
    "standing": "@position, #parts part(s)",
    "solo-won": "#points point(s), won in round #round (@position)",
    "solo-short": "#points point(s), short of the line (@position)",
    # Its packs
    "unchanged": "These are the cards of the built-in *set set, unchanged.",
    "borrowed": "Left out, so taken from the built-in set: *things.",
    "no-copies": "Row #row has 0 copies, so it was left out.",
    "edition-guessed": "No row names the edition, so its content decides: *set.",
    "fusion-in-classic": "The classic rules will not explain what *cards took from Fusion. For Fusion's rules, change the edition to atomic.",
    "long-loop": "A racer who had all of *cards might fire them without end. A turn stops at #steps steps.",
    "long-trial": "The trial by bots ran long, and stopped on *track. Games with this pack may be long, or end at the round limit.",
    "few-seats": "This pack is enough for #seats seats. Each seat needs an inventor, and #cards cards of every deck.",
    "no-solo": "A solo game needs over #cards cards in every deck.",
    "few-projects": "The secret projects are enough for #seats seat(s), at #each each.",
    "row-skipped": "Skipped as a title or a total: row #row.",
    "many-rows-skipped": "Skipped as a title or a total: rows *rows and #more more.",
    "rows-skipped": "Skipped as a title or a total: rows *rows.",
    "one-sheet": "A pack is one sheet, so only the sheet '*sheet' was read.",
    "column-guessed": "The column '*written' was read as *column.",
    "columns-ignored": "These columns were ignored: *columns.",
    "more-notes": "There are #more more notes.",
    # Steam Works
    "personas": "personas",
    "turn": "R#round turn #turn",
    "prestige": "#total prestige: #tiles in devices, #clocks clock(s) and #chips chip(s)",
    "prestige-without-clocks": "#total prestige: #tiles in devices and #chips chip(s)",
    "tied": "@prestige; #leftovers left over",
    # Tournaments
    "table": "Round #round, table #number",
    "final": "Final",
    "extended": "@table: deadline extended by #hours hour(s)",
    "paused": "@table: paused for #days day(s)",
    "resumed": "@table: resumed",
    "forced": "@table: phase forced",
    "substitute-invited": "@table: substitute invited to seat #seat",
    "corrected": "@table: result corrected",
    "restored": "@table: result restored",
    "voided": "@table: result voided",
}
LABELS_A_QUERY = 200


def pattern(sentence: str) -> str:
    escaped = re.escape(sentence).replace(r"\(s\)", "s?")
    numbered = re.sub(r"\\#([a-z]+)", r"(?P<\1>-?\\d+)", escaped)
    return re.sub(r"(?:\\\*|@)([a-z]+)", r"(?P<\1>.+)", numbered)


PATTERNS = {kind: re.compile(pattern(sentence)) for kind, sentence in SENTENCES.items()}


def read(text: str) -> Any:
    for kind, sentence in SENTENCES.items():
        if found := PATTERNS[kind].fullmatch(text):
            arguments: dict[str, Any] = found.groupdict()
            for mark, name in re.findall("([#@])([a-z]+)", sentence):
                arguments[name] = int(found[name]) if mark == "#" else read(found[name])
            return {"kind": kind, "arguments": arguments}
    return text


def each(rows: Any, *fields: str) -> Any:
    """Values with the key first. They come in batches, so rows can be updated on the way."""
    last = 0
    while batch := list(rows.filter(pk__gt=last).order_by("pk").values_list("pk", *fields)[:500]):
        yield from batch
        last = batch[-1][0]


def read_labels(apps: Any, schema_editor: Any) -> None:
    phases = apps.get_model("games", "Phase").objects
    labels = list(phases.values_list("label", flat=True).distinct())
    for start in range(0, len(labels), LABELS_A_QUERY):
        some = labels[start : start + LABELS_A_QUERY]
        cases = (When(label=label, then=Value(read(label), JSONField())) for label in some)
        phases.filter(label__in=some).update(label_phrase=Case(*cases))


def read_games(apps: Any, schema_editor: Any) -> None:
    games = apps.get_model("games", "Game").objects
    for pk, result in each(games.filter(result__has_key="standings"), "result"):
        for standing in result["standings"]:
            standing["summary"] = read(standing["summary"])
        games.filter(pk=pk).update(result=result)
    for pk, name in each(games.exclude(tournament_name=""), "tournament_name"):
        if found := re.fullmatch(r"(.+), (final|round \d+, table \d+)", name):
            table = read(found[2].capitalize())
            games.filter(pk=pk).update(tournament_name=found[1], tournament_table=table)


def read_queues(apps: Any, schema_editor: Any) -> None:
    seats = apps.get_model("games", "Seat").objects
    for pk, queue in each(seats.filter(queue__has_key="fates"), "queue"):
        for fate in queue["fates"]:
            fate["label"] = read(fate["label"])
            if fate.get("played") is None:
                fate["problems"] = [read_lapse(problem) for problem in fate["problems"]]
        seats.filter(pk=pk).update(queue=queue)


def read_lapse(problem: str) -> Any:
    """Any other problem is an engine's refusal of an order."""
    lapses = (SENTENCES["round-ended"], SENTENCES["game-ended"])
    return read(problem) if problem in lapses else problem


def read_packs(apps: Any, schema_editor: Any) -> None:
    packs = apps.get_model("games", "Pack").objects
    for pk, notes in each(packs.all(), "note_phrases"):
        packs.filter(pk=pk).update(note_phrases=[read(note) for note in notes])


def read_announcements(apps: Any, schema_editor: Any) -> None:
    remarks = apps.get_model("games", "Remark").objects
    for kind, blank in (("missed", "phase"), ("act", "what"), ("act-at-own-table", "what")):
        for pk, arguments in each(remarks.filter(kind=kind), "arguments"):
            remarks.filter(pk=pk).update(arguments=arguments | {blank: read(arguments[blank])})


def read_mail(apps: Any, schema_editor: Any) -> None:
    """Mail that may yet be sent. The facts of any other are empty."""
    mail = apps.get_model("mailroom", "OutgoingMail").objects
    signed = mail.filter(kind__in=("nudge", "invitation"), facts__has_key="by")
    for pk, facts in each(signed, "facts"):
        mail.filter(pk=pk).update(facts=facts | {"by": sender(apps, facts["seat"], facts["by"])})
    worded = mail.filter(kind__in=("notice", "answer"), facts__has_key="text")
    for pk, facts in each(worded, "facts"):
        if "subject" in facts:
            facts["game"], _, facts["news"] = facts.pop("subject").partition(": ")
        words = {"text": facts.pop("text"), "subject": facts.pop("news")}
        words["button"] = facts.pop("offer", "")
        facts["announcement"] = {"kind": "verbatim", "people": [None, None], "arguments": words}
        mail.filter(pk=pk).update(facts=facts)


def sender(apps: Any, seat: int, name: str) -> int | None:
    """Someone in the game who has had that name, or else an organiser, who could be anyone."""
    players = apps.get_model("accounts", "Player").objects.order_by("pk")
    in_game = players.filter(Q(hosted_games__seats=seat) | Q(seats__game__seats=seat))
    for pk, present, former in in_game.values_list("pk", "name", "former_names"):
        if name in (present, *former):
            return int(pk)
    found: int | None = players.filter(name=name).values_list("pk", flat=True).first()
    return found


class Migration(migrations.Migration):
    dependencies = [("games", "0011_phrase_fields")]

    operations = [
        migrations.RunPython(read_labels),
        migrations.RunPython(read_games),
        migrations.RunPython(read_queues),
        migrations.RunPython(read_packs),
        migrations.RunPython(read_announcements),
        migrations.RunPython(read_mail),
    ]
