"""Labels, summaries and notes that were stored as prose become kinds, and read the same."""

import json
import sqlite3
from contextlib import closing

import pytest

from tests.support.sites import Site
from tests.upgrades.stored_site import SITES, StoredSite

LABELS = [
    *("setup", "R2 prepare", "R3 short deck", "R12 draft", "R4 last chance", "personas"),
    *("R1 turn 14", "R1 pick 2", "R1 race", "inventors"),
]
SUMMARIES = [
    "2 to go, 1 part",
    "6 past the line, 0 parts",
    "1 point, won in round 7 (3 past the line)",
    "-2 points, short of the line (11 to go)",
    "31 prestige: 20 in devices, 1 clock and 10 chips",
    "21 prestige: 20 in devices and 1 chip",
    "21 prestige: 20 in devices and 1 chip; 4 left over",
]
NOTES = [
    "These are the cards of the built-in Classic set, unchanged.",
    "Left out, so taken from the built-in set: Mars, the inventors and the artifacts.",
    "Row 7 has 0 copies, so it was left out.",
    "No row names the edition, so its content decides: Classic.",
    "The classic rules will not explain what Urn (row 3) took from Fusion. "
    "For Fusion's rules, change the edition to atomic.",
    "A racer who had all of {Urn} (row 3) and Fan (built in) might fire them without end. "
    "A turn stops at 200 steps.",
    "The trial by bots ran long, and stopped on Mars. "
    "Games with this pack may be long, or end at the round limit.",
    "This pack is enough for 3 seats. Each seat needs an inventor, and 5 cards of every deck.",
    "A solo game needs over 20 cards in every deck.",
    "The secret projects are enough for 1 seat, at 2 each.",
    "Skipped as a title or a total: row 2.",
    "Skipped as a title or a total: rows 2 and 9.",
    "Skipped as a title or a total: rows 2, 3 and 9 and 4 more.",
    "A pack is one sheet, so only the sheet 'Cards' was read.",
    "The column 'Efect' was read as Effect.",
    "These columns were ignored: 'Art' and 'Cost'.",
    "There are 3 more notes.",
]
UNKNOWN = "A note that no release wrote."
ACTS = [
    "Round 2, table 11: deadline extended by 1 hour",
    "Final: paused for 3 days",
    *(f"Final: {what}" for what in ("resumed", "phase forced", "substitute invited to seat 2")),
    *(f"Final: result {what}" for what in ("corrected", "restored", "voided")),
]
FATE = {"phase": 3, "label": "Round 2", "at": "2026-12-01T00:00:00Z", "options": [["pass"]]}
FATE |= {"problems": ["The round ended before you had that turn."], "played": None}
FATE |= {"finished": False}
READ = """
import json, msgspec
from games import stored
from games.engines import registry
from games.engines.core.phrases import in_words
from games.models import Game, Pack, Phase, Remark, Seat
from games.notices import short_mail
from mailroom.models import OutgoingMail

every_title = {k: s for t in registry.TITLES.values() for k, s in t.sentences.items()}
seat = Seat.objects.get(queue__has_key="fates")
results = [game.result for game in Game.objects.exclude(result=None)]
summaries = [standing["summary"] for result in results for standing in result["standings"]]
mail = {row.kind: row for row in OutgoingMail.objects.filter(cause__startswith="old:")}
letters = [short_mail.notice(mail["notice"]), short_mail.answer(mail["answer"])]
phases = list(Phase.objects.select_related("game").order_by("pk"))
remarks = list(Remark.objects.order_by("pk"))
[fate] = seat.queue["fates"]
print(json.dumps({
    "labels": [phase.label for phase in phases],
    "summaries": [in_words(every_title, summary) for summary in summaries],
    "notes": Pack.objects.get().notes,
    "holds": Pack.objects.get().summary,
    "tables": [game.tournament_label for game in Game.objects.order_by("pk")],
    "queue": msgspec.to_builtins(stored.queue_in_words(seat.game, seat)),
    "chat": [remark.in_words() for remark in remarks],
    "letters": [[one.subject, one.context["text"], one.context["offer"]] for one in letters],
    "by": mail["nudge"].facts["by"],
    "stored": [
        *(phase.label_phrase for phase in phases),
        *summaries,
        *Pack.objects.get().note_phrases,
        *Game.objects.exclude(tournament_name="").values_list("tournament_table", flat=True),
        *(remark.arguments.get("what") or remark.arguments["phase"] for remark in remarks),
        fate["label"],
        *fate["problems"],
    ],
}))
"""


@pytest.fixture(scope="module")
def before_and_after(tmp_path_factory, subprocesses):
    site = Site(tmp_path_factory.mktemp("phrases"))
    StoredSite(SITES / "0.1.0").load_into(site.folder / "data")
    with closing(sqlite3.connect(site.folder / "data" / "rally.sqlite3")) as database, database:
        before = add_old_rows(database.execute)
    done = site.rally("migrate", "--skip-checks")
    assert done.returncode == 0, done.stderr
    done = site.rally("shell", "-c", READ)
    assert done.returncode == 0, done.stderr
    return before, json.loads(done.stdout.splitlines()[-1])


def add_old_rows(run):
    """Adds each sentence that the stored site lacks, and gives what the site would show."""

    def column(query):
        return [value for (value,) in run(query)]

    for label in LABELS:
        title = "steam-works" if label in ("personas", "R1 turn 14") else "steampunk-rally"
        run(
            "UPDATE games_phase SET label = ? WHERE id = (SELECT min(p.id) FROM games_phase p"
            " JOIN games_game g ON g.id = game_id WHERE title = ? AND label LIKE 'R5 %')",
            (label, title),
        )
    [result] = map(json.loads, column("SELECT result FROM games_game WHERE result IS NOT NULL"))
    more = enumerate(SUMMARIES, len(result["standings"]))
    result["standings"] += [{"seat": n, "place": n + 1, "summary": words} for n, words in more]
    run("UPDATE games_game SET result = ? WHERE result IS NOT NULL", (json.dumps(result),))
    run("UPDATE games_pack SET notes = ?", (json.dumps([*NOTES, UNKNOWN]),))
    game, seat, player, name = run(
        "SELECT game_id, s.id, player_id, p.name FROM games_seat s"
        " JOIN accounts_player p ON p.id = player_id JOIN games_game g ON g.id = game_id"
        " WHERE title = 'steam-works'"
    ).fetchone()
    run("UPDATE games_seat SET queue = ? WHERE id = ?", (json.dumps({"fates": [FATE]}), seat))
    chat = [f"{name} missed R2 turn 1, and a bot stood in.", *(f"{a}, by {name}." for a in ACTS)]
    run("DELETE FROM games_remark")
    for text in chat:
        run(
            "INSERT INTO games_remark (game_id, phase_number, text, said_at)"
            " VALUES (?, 1, ?, '2026-12-01')",
            (game, text),
        )
    notice = {"player": player, "game": "tin-yak", "news": "paused", "text": "{A}.", "offer": "go"}
    answer = {"subject": "tin-yak: declined", "text": "You have.", "token": "", "answers": ""}
    nudge = {"seat": seat, "player": player, "phase": 1, "by": name}
    for kind, facts in {"notice": notice, "answer": answer, "nudge": nudge}.items():
        columns = ", ".join(
            f'"{row[1]}"' for row in run("PRAGMA table_info(mailroom_outgoingmail)")
        )
        copied = columns.replace('"id"', "NULL").replace('"cause"', f"'old:{kind}'")
        run(f"INSERT INTO mailroom_outgoingmail SELECT {copied} FROM mailroom_outgoingmail LIMIT 1")
        change = "UPDATE mailroom_outgoingmail SET kind = ?, facts = ? WHERE cause = ?"
        run(change, (kind, json.dumps(facts), f"old:{kind}"))
    return {
        "labels": column("SELECT label FROM games_phase ORDER BY id"),
        "summaries": [standing["summary"] for standing in result["standings"]],
        "notes": [*NOTES, UNKNOWN],
        "holds": json.loads(column("SELECT summary FROM games_pack")[0]),
        "tables": column("SELECT event_name FROM games_game ORDER BY id"),
        "queue": {"fates": [FATE]},
        "chat": chat,
        "letters": [["tin-yak: paused", "{A}.", "go"], ["tin-yak: declined", "You have.", ""]],
        "by": player,
    }


def test_everything_reads_as_it_did(before_and_after):
    before, after = before_and_after
    assert set(LABELS) <= set(before["labels"])
    assert {name: after[name] for name in before} == before


def test_only_an_unknown_sentence_stays_as_prose(before_and_after):
    stored = before_and_after[1]["stored"]
    assert [words for words in stored if not isinstance(words, dict)] == [UNKNOWN]
