"""Reactions, signed and encrypted mail, verdicts on the sender, and the cap on answers."""

import base64
import subprocess

import pytest

from mailroom import addresses, tokens
from mailroom.consent import bounce_status
from mailroom.inbound import answer_limit, inbox
from mailroom.notes import Kind
from mailroom.parsing import reader
from tests.mailroom.mails import ADA, delivered, issue, post, raw_mail, receive
from tests.support.replying import text_of

OUTLOOK_QUOTE = (
    "\r\n________________________________\r\nFrom: Rally Post\r\nSent: Monday\r\n\r\ndone"
)
UTF8 = "Content-Type: text/plain; charset=utf-8"


def in_parts(kind, *parts):
    body = "".join(f"--b\r\n{head}\r\n\r\n{text}\r\n" for head, text in parts) + "--b--\r\n"
    return raw_mail(body, Content_Type=f"multipart/{kind}; boundary=b")


REACTIONS = {
    "gmail": in_parts(
        "alternative",
        (UTF8, "🎉\r\n\r\nAda a réagi via Gmail"),
        ("Content-Type: text/vnd.google.email-reaction+json", '{"emoji": "🎉", "version": 1}'),
    ),
    "outlook": raw_mail(f"[like]      Lovelace, Ada reacted to your message:{OUTLOOK_QUOTE}"),
    "outlook in German": raw_mail(f"[heart] Ada hat auf Ihre Nachricht reagiert:{OUTLOOK_QUOTE}"),
    "outlook as HTML": raw_mail(
        "<table><tr><td><img alt=like></td><td><b>Ada</b> reacted to your message:</td></table>",
        Content_Type="text/html",
    ),
    "rfc 9078": raw_mail("👍", Content_Disposition="reaction"),
    "rfc 9078 as a part": in_parts("mixed", (f"{UTF8}\r\nContent-Disposition: Reaction", "👍")),
}


@pytest.mark.parametrize("raw", REACTIONS.values(), ids=REACTIONS)
def test_a_reaction_reaches_no_handler_and_gets_no_answer(worker, replies, raw):
    inbox.receive(raw, recipients=[tokens.address(issue())], sender=ADA)
    worker.run()
    assert (reader.read(raw).reaction, replies, delivered()) == (True, [], [])


@pytest.mark.parametrize(
    "raw",
    [
        in_parts("mixed", (f"{UTF8}\r\nContent-Disposition: reaction", "👍"), (UTF8, "attach b")),
        raw_mail("attach b\r\n\r\n> [like] Bea reacted to your message:"),
        raw_mail("attach b\r\nBea reacted to your message:\r\n> sell c"),
    ],
)
def test_an_order_beside_a_reaction_is_read(raw):
    reading = reader.read(raw)
    assert (reading.reaction, reading.text.splitlines()[0]) == (False, "attach b")


@pytest.fixture(scope="module")
def openssl(subprocesses, tmp_path_factory):
    folder = tmp_path_factory.mktemp("smime")

    def run(words, given=b""):
        command = ["openssl", *words.split()]
        return subprocess.check_output(command, input=given, cwd=folder)

    run("req -x509 -newkey rsa:2048 -nodes -subj /CN=Ada -keyout key -out cert")
    return run


ENTITY = f"{UTF8}\r\n\r\nattach b\r\nsay olé\r\n\r\n> sell c\r\n".encode()
FROM = f"From: {ADA}\n".encode()
SIGN = "cms -sign -signer cert -inkey key"


@pytest.mark.parametrize(
    "command",
    [
        f"{SIGN} -nodetach",
        f"{SIGN} -nodetach -stream",
        SIGN,
        f"{SIGN} -nodetach".replace("cms", "smime"),
    ],
)
def test_a_signed_reply_is_read(openssl, command):
    reading = reader.read(FROM + openssl(command, ENTITY))
    assert (reading.sender, reading.text, reading.problem) == (ADA, "attach b\nsay olé", None)


def test_a_reply_that_cannot_be_opened_names_the_cause(openssl):
    encrypted = openssl("cms -encrypt -aes256 cert", ENTITY)
    cut = base64.encodebytes(openssl(f"{SIGN} -nodetach -outform DER", ENTITY)[:90])
    wrapped = {"Content_Type": "application/pkcs7-mime", "Content_Transfer_Encoding": "base64"}
    for raw, problem in [
        (FROM + encrypted, Kind.ENCRYPTED),
        (FROM + openssl(f"{SIGN} -nodetach", encrypted), Kind.ENCRYPTED),
        (in_parts("encrypted", ("Content-Type: application/pgp-encrypted", "1")), Kind.ENCRYPTED),
        (raw_mail("-----BEGIN PGP MESSAGE-----\r\n\r\nhQEM"), Kind.ENCRYPTED),
        (raw_mail(cut, **wrapped), Kind.DAMAGED_SIGNATURE),
        (raw_mail("", **wrapped), Kind.DAMAGED_SIGNATURE),
    ]:
        assert reader.read(raw).problem.kind == problem


def test_the_writer_of_an_encrypted_reply_is_told_and_can_answer_that(openssl, worker, replies):
    token = issue()
    post(facts={"reply_token": token})
    worker.run()
    for sender in (ADA, "eve@example.net"):
        raw = f"From: {sender}\n".encode() + openssl("cms -encrypt -aes256 cert", ENTITY)
        inbox.receive(raw, recipients=[tokens.address(token)], sender=sender)
        worker.run()
    _, to_ada, to_eve = delivered()
    assert "It was encrypted" in text_of(to_ada)
    assert (replies, to_ada["Reply-To"], to_eve["Reply-To"]) == ([], tokens.address(token), None)


@pytest.mark.parametrize(
    ("results", "failed"),
    [
        (["mx.test;\r\n spf=pass;\r\n dmarc=fail (p=NONE) header.from=example.com"], True),
        (["spf=none (sender IP is 192.0.2.1); dkim=none;DMARC = Fail action=none"], True),
        (["mx.test; " + "dkim=fail header.d=example.net; " * 100 + "dmarc=fail"], True),
        (['mx.test; spf=pass smtp.mailfrom="(a"@example.net; dmarc=fail (b)'], True),
        (["mx.test; dmarc=fail", "mx.test; dmarc=pass"], True),
        (["mx.test; dmarc=pass", "relay.test; dmarc=fail"], False),
        (["mx.test; arc=pass (i=1 (old); dmarc=fail); dmarc=pass"], False),
        (["mx.test; spf=fail; dkim=fail; dmarc=none"], False),
        ([], False),
    ],
)
def test_only_the_topmost_verdict_on_dmarc_counts(results, failed):
    head = "".join(f"Authentication-Results: {each}\r\n" for each in results)
    assert reader.read(head.encode() + raw_mail()).failed_dmarc == failed


def test_a_bounce_is_cleared_from_any_spelling_but_not_by_a_forged_reply(worker, replies):
    address = "ada.l@gmail.com"
    bounce_status.record_bounce(address, "550 Full")
    post(to=address, facts={"reply_token": (token := issue())})
    worker.run()
    receive(token, From=address, Authentication_Results="mx.test; dmarc=fail")
    worker.run()
    assert bounce_status.of(address) is not None
    receive(token, From="adal@googlemail.com")
    worker.run()
    assert bounce_status.of(address) is None


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("ada@bücher.example", "Ada@XN--BCHER-KVA.example", True),
        ("a.da+rally@gmail.com", "ad.a@googlemail.com", True),
        ("a.da@example.org", "ada@example.org", False),
        ("ada+x@example.org", "ada@example.org", False),
        ("ada@faß.example", "ada@fass.example", False),
        ("ada@gmаil.com", "ada@gmail.com", False),  # with a Cyrillic letter
        ("ada@ü..example", "", False),
    ],
)
def test_spellings_of_one_mailbox_are_the_same_and_no_others(one, other, same):
    assert addresses.same(one, other) == same


def test_the_cap_is_told_once_an_hour_and_answers_resume_when_it_says(sweep_after):
    sweep_after()
    assert answer_limit.may_answer(ADA)
    sweep_after(minutes=20)
    assert sum(answer_limit.may_answer(ADA) for _ in range(40)) == answer_limit.ANSWERS_PER_HOUR - 1
    sweep_after()
    (notice,) = delivered()
    assert "Your orders still count" in text_of(notice)
    assert "Answers resume in 40 minutes" in text_of(notice)
    assert (notice["To"], notice["Reply-To"]) == (ADA, None)
    sweep_after(minutes=39)
    assert not answer_limit.may_answer(ADA)
    sweep_after(minutes=1)
    assert [answer_limit.may_answer(ADA) for _ in range(2)] == [True, False]
    sweep_after(minutes=21)
    assert len(delivered()) == 1
    assert not all(answer_limit.may_answer(ADA) for _ in range(40))
    sweep_after()
    assert len(delivered()) == 2
