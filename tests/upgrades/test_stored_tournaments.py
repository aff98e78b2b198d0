"""A tournament's log, marks, unsent mail and ratings read the same after the migrations."""

import json
import sqlite3
from contextlib import closing

import pytest

from tests.support.sites import Site
from tests.upgrades.stored_site import SITES, StoredSite
from tournaments.wording import log, notices

UNKNOWN = "Something that no release wrote"
LOG = [
    *("Event started", "Event called off", "Check-in opened", "Settings changed", "Announcement"),
    *("Organiser added", "Organiser removed", "Entered in the event", "Checked in"),
    *("Taken out of the event", "A pair is kept apart", "A pair may meet again"),
    *("1 invitation sent", "Penalty of 0.5 points", "Refund of 2 points", "Message answered"),
    *("Round 2: drawn again", "Final: seating changed", "Round 1 published"),
    *("Rounds 1 to 3 published", "Hard end put back by 3 days", "Round 1, table 12: nudged"),
    *("Final: deadline extended by 1 hour", "Final: paused for 2 days", "Final: resumed"),
    *("Final: phase forced", "Final: substitute invited to seat 2", "Final: result corrected"),
    *("Final: result restored", "Final: result voided", UNKNOWN),
]
MARKS = ["resigned", "missed over a third", "substitute played", "played out by bots"]
CUP = "Ada won: a Cup"
ENTERED = f"You are entered in {CUP}. Your first turn comes by mail when your table starts."
ABSENT = f"You did not check in, so {CUP} starts without you."
STRANGER = "A reply came from x@example.org, so nothing was done."
RESEND = "If it was yours, send it again in reply to this mail."
DMARC = "It failed DMARC, the check that a mail comes from the address that it names."
CONFIRM = 'Withdrawing resigns your games in this event. If you mean it, reply "confirm".'
HELP = 'Reply "join", "check in" or "withdraw", or start a line with "organiser" to reach them.'
REFUSAL = f"{CUP} takes no more entries."
# Subject, text and buttons. The first two are about the first two entries of the log.
MAIL = [
    ["event started", "Event started, by Ada.\n\nIt is {time}.", []],
    ["event called off", "Event called off, by Ada, who plays here too.", []],
    [
        "you are invited",
        f'You are invited to {CUP}. Reply "join" to enter, or "decline".',
        ["join", "decline"],
    ],
    ["you are in", ENTERED, []],
    [
        "please check in",
        f'{CUP} is about to start. Reply "check in" to keep your place, or "withdraw".',
        ["check in", "withdraw"],
    ],
    ["started without you", ABSENT, []],
    ["started without you", f'{ABSENT} Reply "join" to enter late.', []],
    ["a bye", f"You have a bye in Round 2 of {CUP}. It counts as a win.", []],
    ["final standings", f"Ada and Bea won {CUP}. You came 3rd of 4, with 1.5 points.", []],
    ["final standings", f"Somebody Else won {CUP}.", []],
    ["an organiser answers", "You wrote: “When?”\n\nAda answers: Soon.\n\nVery soon.", []],
    ["you are an organiser", f"Ada has made you an organiser of {CUP}.", []],
    [
        "set aside",
        "Something went wrong, and the event waits for the site's staff. Its games go on.",
        [],
    ],
    ["was that you?", f"{STRANGER} {RESEND}", []],
    ["was that you?", f"{STRANGER} {DMARC} {RESEND}", []],
    ["about your reply", f"Sent to the organisers of {CUP}: Hi: all\n\n{CONFIRM}", ["confirm"]],
    *(
        ["about your reply", text, []]
        for text in (
            *(ENTERED, HELP, REFUSAL, f"You are checked in for {CUP}."),
            f"{CUP} is full, so you are number 2 on its waiting list.",
            f"You are not in {CUP}, and will hear no more of it.",
            f"You have withdrawn from {CUP}.",
        )
    ),
]
READ = """
import json
from accounts.models import Player
from mailroom.models import OutgoingMail
from mailroom.outbound import outbox
from ratings.models import RatedGame, Rating
from tournaments import presenters
from tournaments.models import Tournament
from tournaments.news import next_up
from tournaments.results import Results

def mail():
    letters = filter(None, map(outbox.compose, rows))
    return [[one.context[part] for part in ("headline", "text", "offers")] for one in letters]

tournament = Tournament.objects.get()
log = tournament.log.order_by("pk")
rows = OutgoingMail.objects.filter(kind="event", created_at__lt="2026-12-02T00:00Z").order_by("pk")
found = {
    "log": [logged.what for logged in log],
    "affected": [entrant.name for entrant in log[0].affected.all()],
    "marks": [m for row in presenters.standing_rows(Results(tournament)) for m in row.marks],
    "mail": mail(),
    "later": next_up.of(tournament.entrants.filter(player=2), Player.objects.get(pk=2))[0].later,
    "stored_log": [logged.what_phrase for logged in log],
    "stored_mail": [notice for row in rows for notice in row.facts["notices"]],
    "inviter": OutgoingMail.objects.get(kind="event-invitation").facts["by"],
    "ratings": [*Rating.objects.order_by("figure").values_list("figure", flat=True)],
    "rated": RatedGame.objects.count(),
}
Player.objects.filter(name="Ada").update(name="Augusta")
print(json.dumps(found | {"renamed": mail()}))
"""


def add_old_rows(run):
    run("UPDATE tournaments_tournament SET name = ?", (CUP,))
    run("UPDATE tournaments_chair SET marks = ? WHERE place = 2", (json.dumps(MARKS),))
    run("DELETE FROM tournaments_act")
    for pk, what in enumerate(LOG, 1):
        run(
            "INSERT INTO tournaments_act (id, what, why, for_everyone, own_table, penalty, at,"
            " by_id, tournament_id) VALUES (?, ?, ?, 1, ?, 0, '2026-12-01', 1, 1)",
            (pk, what, "It is {time}." if pk == 1 else "", pk == 2),
        )
    run("INSERT INTO tournaments_act_affected (act_id, entrant_id) VALUES (1, 2)")
    rows = [("event-invitation", "event-invitation:2", {"entrant": 2, "by": "Ada"})]
    for n, (news, text, offers) in enumerate(MAIL, 1):
        facts = {"event": 1, "player": 2, "news": news, "text": text, "offers": offers}
        rows.append(("event", f"event:1:2:{'act' if n < 3 else 'old'}:{n}", facts))
    for kind, cause, facts in rows:
        run(
            'INSERT INTO mailroom_outgoingmail (kind, cause, "to", facts, urgent, status,'
            " created_at, due_at, attempts, failures, backing_off, composer_failures, note)"
            " VALUES (?, ?, 'old@example.org', ?, 0, 'waiting', '2026-12-01', '2026-12-01',"
            " 0, 0, 0, 0, '')",
            (kind, cause, json.dumps(facts)),
        )


@pytest.fixture(scope="module", params=["sqlite", "a backup on postgresql"])
def upgraded(request, tmp_path_factory, subprocesses):
    site = Site(tmp_path_factory.mktemp("tournament"))
    StoredSite(SITES / "0.1.0").load_into(site.folder / "data")
    with closing(sqlite3.connect(site.folder / "data" / "rally.sqlite3")) as database, database:
        add_old_rows(database.execute)
    if request.param == "sqlite":
        done = site.rally("migrate", "--skip-checks")
    else:
        backup = site.folder / "site.gz"
        assert site.rally("backup", backup).returncode == 0
        url = request.getfixturevalue("postgres_server").new_database()
        site = Site(tmp_path_factory.mktemp("restored"), {"DATABASE_URL": url})
        done = site.rally("restore", backup)
    assert done.returncode == 0, done.stderr
    done = site.rally("shell", "-c", READ)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout.splitlines()[-1])


def test_everything_reads_as_it_did(upgraded):
    assert (upgraded["log"], upgraded["affected"]) == (LOG, ["Bea"])
    assert upgraded["marks"] == MARKS
    # Invitations and entries now also say which kind of race it is.
    kind = " The race is by the book: each round is five turns, four to pick cards and one to race."
    # Some notices now end with what is next or where a reply goes, and the help has one more word.
    where = "\n\nA reply goes to the organisers."
    more_help = ', "withdraw" or "status"', ' or "withdraw"'
    mail = [
        [subject, text.removesuffix(upgraded["later"]).rstrip().removesuffix(kind), offers]
        for subject, today, offers in upgraded["mail"]
        for text in [today.removesuffix(where).replace(*more_help)]
    ]
    # The event has started, so a call to check in is no longer sent.
    assert mail == [one for one in MAIL if one[0] != "please check in"]
    assert (upgraded["ratings"], upgraded["rated"]) == ([1450, 1550], 1)


def test_every_kind_is_read_and_only_unknown_text_stays_as_prose(upgraded):
    stored = upgraded["stored_log"] + upgraded["stored_mail"]
    assert [words for words in stored if isinstance(words, str)] == [UNKNOWN, REFUSAL]
    kinds = {words["kind"] for words in stored if not isinstance(words, str)}
    assert len(kinds) == 52  # All that there were while prose was stored.
    assert kinds <= {*log.LOG, *notices.NOTICES}


def test_people_are_stored_by_id(upgraded):
    assert upgraded["inviter"] == 1
    texts = " ".join(text for _, text, _ in upgraded["renamed"]).replace(CUP, "")
    assert ("Ada" in texts, texts.count("Augusta")) == (False, 5)
