"""Each client's reply to a mail of ours that is full of lines which look like orders."""

from random import Random

import pytest

from mailroom.inbound import inbox
from mailroom.models import OutgoingMail, SentWording
from mailroom.outbound import letters, outbox, sent_records
from mailroom.parsing import quote_diff
from mailroom.parsing.reader import read
from tests.mailroom.clients import CLIENTS, FIELDS, prefixed
from tests.mailroom.mails import ADA, delivered, issue, post, raw_mail

ORDERS = "attach b\nuse h2 on ion"
HAND = [
    "A) Boiler. When you place heat on it, gain one steam, and then you may sell c",
    "sell a",
    "B) Flywheel. Spin it with any two dice to move three spaces, or else to be VENTED",
    "For example:",
    "attach b",
    "done",
]


def letter(lines=HAND, **options):
    return letters.Letter("Round 1", "test_mail/hand", {"lines": lines}, **options)


def ours(lines=HAND):
    message = letters.build(letter(lines), OutgoingMail(kind="note", cause="one", to=ADA))
    return message.body, message.alternatives[0].content


def lines_read(mail, sent=()):
    raw = mail if isinstance(mail, bytes) else mail.as_bytes()
    return [line for line in read(raw, sent).text.splitlines() if line]


@pytest.mark.parametrize("client", CLIENTS)
@pytest.mark.parametrize("place", ["above", "below"])
def test_orders_above_or_below_the_quote_are_all_that_is_read(client, place):
    mail = CLIENTS[client].reply(*ours(), **{place: ORDERS})
    assert (
        lines_read(mail)
        == lines_read(mail, quote_diff.sent_letters(*ours()))
        == ORDERS.splitlines()
    )


@pytest.mark.parametrize("client", [name for name in CLIENTS if name != "yahoo"])
@pytest.mark.parametrize("under", ["sell c", "VENTED"])
def test_orders_typed_inside_the_quote_are_read(client, under):
    mail = CLIENTS[client].reply(*ours(), between=(under, ORDERS))
    assert lines_read(mail, quote_diff.sent_letters(*ours())) == ORDERS.splitlines()


def test_the_html_part_shows_that_a_line_under_a_full_one_is_an_order():
    mail = CLIENTS["apple mail"].reply(*ours(), between=("VENTED", ORDERS))
    assert lines_read(mail) == ORDERS.splitlines()


@pytest.mark.parametrize("client", ["gmail", "thunderbird"])
def test_a_long_line_that_the_client_broke_is_one_line(client):
    chat = "say " + "what a fine race this is, " * 3 + "well done"
    assert lines_read(CLIENTS[client].reply(*ours(), above=chat)) == [chat]


@pytest.mark.parametrize("client", CLIENTS)
def test_a_reply_with_a_greeting_a_footer_and_a_photo_is_read(client):
    words = (
        f"Hi all\n\n{ORDERS}\n\nBest regards,\nAda Lovelace\nScrap Metals Ltd\n\n"
        "DISCLAIMER: this message is confidential.\nsell a"
    )
    mail = CLIENTS[client].reply(*ours(), above=words)
    mail.add_attachment(bytes(50_000), maintype="image", subtype="jpeg", disposition="inline")
    assert lines_read(mail) == ["Hi all", *ORDERS.splitlines()]


def test_answers_inside_an_earlier_reply_are_not_read_again():
    text, _ = ours()
    answered = text.replace("VENTED\n", "VENTED\nstash d\n")
    for history in (
        f"{FIELDS}\nstatus\n\n{FIELDS}\n{answered}",
        prefixed(prefixed(answered)),
        prefixed(prefixed(text).replace("VENTED\n", "VENTED\nstash d\n")),
    ):
        assert lines_read(raw_mail(f"undo\n\n{history}"), quote_diff.sent_letters(*ours())) == [
            "undo"
        ]


def test_lines_whose_order_is_in_doubt_are_not_read():
    mail = CLIENTS["outlook web"].reply(*ours(), between=("For example", ORDERS))
    assert lines_read(mail, quote_diff.sent_letters(*ours())) == []


def test_what_only_our_html_part_says_is_never_taken_for_typed():
    text, html = (
        "[RallyPost]\nHello\n[RallyPostEnd]",
        "[RallyPost]\nHello\ndone\nBye\n[RallyPostEnd]",
    )
    sent = quote_diff.sent_letters(text, f"<pre>{html}</pre>")
    assert lines_read(raw_mail(html.replace("Bye", "")), sent) == []


def test_a_link_in_a_players_chat_is_never_taken_for_typed():
    text, html = ours(["Bob: well <https://x done\nsell c > played"])
    rewrapped = prefixed(text.replace(" > played", "\n> played"))
    assert lines_read(raw_mail(rewrapped), quote_diff.sent_letters(text, html)) == []


def test_a_quote_of_some_other_mail_yields_nothing():
    text, _ = ours([*HAND[:2], "stash d", *HAND[3:]])
    assert lines_read(raw_mail(f"{FIELDS}\n{text}"), quote_diff.sent_letters(*ours())) == []


def test_the_wording_is_kept_at_sending_and_forgotten_later(worker, replies, sweep_after):
    outbox.register("note", lambda row: letter(reply_token=issue()))
    post()
    worker.run()
    (turn,) = delivered()
    parts = (turn.get_body([kind]).get_content() for kind in ("plain", "html"))
    mail = CLIENTS["outlook web"].reply(*parts, between=("VENTED", "stash d"))
    inbox.receive(mail.as_bytes(), recipients=[turn["Reply-To"]], sender=ADA)
    worker.run()
    assert [reply.text for reply in replies] == ["stash d"]
    sweep_after(days=sent_records.KEPT_FOR.days + 1)
    assert not SentWording.objects.exists()


PIECES = [
    *("done", "sell c", "attach b", "undo", "a", "--", ">", "> done", "From: Bob", "wrote:", "é"),
    *("<mailto:", "<https://x", "(mailto:", ")", "[RallyPost]", "[RallyPostEnd]", "x" * 60, "Ada"),
]


def check_random_mail(rng):
    lines = [" ".join(rng.choices(PIECES, k=rng.randrange(1, 25))) for _ in range(rng.randrange(8))]
    text, html = ours(lines)
    name = rng.choice(list(CLIENTS))
    mail = CLIENTS[name].reply(text, html, above="stash d")
    for sent in ([], quote_diff.sent_letters(text, html)):
        assert lines_read(mail, sent) == ["stash d"], (name, lines)


def test_nothing_in_our_mail_is_ever_read_from_any_clients_quote_of_it():
    rng = Random(0)
    for _ in range(150):
        check_random_mail(rng)
