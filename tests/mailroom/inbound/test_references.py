"""Replies from clients that ignore Reply-To, by each way in."""

import smtplib
from email.utils import parseaddr

import pytest
from django.conf import settings as site

from mailroom import tokens
from mailroom.inbound import inbox
from mailroom.inbound.mailbox.imap_account import ImapAccount
from mailroom.models import IncomingMail, OutgoingMail
from tests.mailroom.mails import ADA, delivered, issue, post, raw_mail
from tests.mailroom.provider import call, postmark_mail

pytestmark = pytest.mark.usefixtures("use")

STRANGER = "eve@example.net"


def ours():
    return parseaddr(site.RALLY_FROM_EMAIL)[1]


@pytest.fixture
def send(worker):
    def send(target="seat:1", to=ADA, **letter):
        post(tokens.make(), to, facts={"reply_token": issue(target), **letter})
        worker.run()
        return delivered()[-1]

    return send


@pytest.fixture
def polled(settings, mailbox, sweep_after):
    settings.RALLY_IMAP = ImapAccount.from_url(mailbox.url())
    settings.RALLY_REPLY_ADDRESS = mailbox.address
    settings.RALLY_FROM_EMAIL = f"Rally Post <{mailbox.address}>"
    return lambda: sweep_after(minutes=6)


@pytest.fixture(
    params=[
        pytest.param("smtp", marks=pytest.mark.django_db(transaction=True)),
        "webhook",
        pytest.param("imap", marks=pytest.mark.slow(reason="dovecot")),
    ]
)
def arrive(request, worker):
    """Bring in a mail to the From address, with these headers."""
    way = request.getfixturevalue({"webhook": "use", "imap": "polled"}.get(request.param, "smtp"))

    def arrive(sender=ADA, **headers):
        raw = raw_mail(From=sender, To=site.RALLY_FROM_EMAIL, **headers)
        if request.param == "smtp":
            way.sendmail(sender, [ours()], raw)
        elif request.param == "webhook":
            fields = [{"Name": k.replace("_", "-"), "Value": v} for k, v in headers.items()]
            body = postmark_mail(ours(), Headers=fields, FromFull={"Email": sender})
            assert call("postmark/inbound", body).status_code == 200
        else:
            request.getfixturevalue("mailbox").deliver(raw)
            way()
        worker.run()

    return arrive


def receive(**headers):
    return inbox.receive(raw_mail(**headers), recipients=[ours()], sender=ADA)


@pytest.mark.parametrize("header", ["In_Reply_To", "References"])
def test_a_reply_to_the_from_address_is_matched_and_keeps_its_sender(arrive, send, replies, header):
    mail = send()
    arrive(STRANGER, **{header: str(mail["Message-ID"])})
    (reply,) = replies
    assert (tokens.address(reply.token), reply.sender) == (mail["Reply-To"], STRANGER)


def test_a_reply_is_matched_though_a_server_replaced_the_message_id(arrive, send, replies):
    mail, given = send(thread="turn", in_reply_to="<1@example.com>"), "<42@relay.example>"
    arrive(STRANGER, In_Reply_To=given, References=f"{mail['References']} {given}")
    assert [reply.target for reply in replies] == ["seat:1"]


def test_a_second_thought_in_answer_to_ones_own_reply_is_matched(arrive, send, replies):
    mail, own = send(), "<first@example.com>"
    arrive(In_Reply_To=own, References=f"{mail['References']} {mail['Message-ID']} {own}")
    assert [reply.target for reply in replies] == ["seat:1"]


def test_the_verdict_on_the_sender_survives_each_way_in(arrive, send, replies):
    arrive(In_Reply_To=str(send()["Message-ID"]), Authentication_Results="mx.test; dmarc=fail")
    assert [reply.failed_dmarc for reply in replies] == [True]


def test_the_id_that_a_provider_gave_is_matched_unless_it_could_be_guessed(api, worker, replies):
    for given in ("0a129aee-e1cd-480d-b08d-4f48548ff48d", "1001"):
        api.answer = (200, {"Message": "OK", "MessageID": given, "To": ADA})
        post(given, facts={"reply_token": issue(given)})
        worker.run()
    receive(In_Reply_To="<0a129aee-e1cd-480d-b08d-4f48548ff48d@mtasv.net>")
    with pytest.raises(inbox.UnknownRecipient):
        receive(In_Reply_To="<1001@mtasv.net>")
    worker.run()
    assert [reply.target[:8] for reply in replies] == ["0a129aee"]


def test_the_latest_mail_named_wins_however_long_the_thread(send, worker, replies):
    old, new = (send(f"seat:{n}")["Message-ID"] for n in (1, 2))
    padding = " ".join(f"<{n:060}@example.com>" for n in range(60))
    receive(References=f"{old} {padding} {new}", Subject="a")
    receive(References=f"{new}{old}", Subject="b")
    receive(In_Reply_To=new, References=old, Subject="c")
    worker.run()
    assert [reply.target for reply in replies] == ["seat:2"] * 3


def test_a_revoked_token_is_not_got_round_by_an_older_mail(send):
    old, new = (send(f"seat:{n}") for n in (1, 2))
    tokens.revoke(kind="note", target="seat:2")
    with pytest.raises(inbox.UnknownRecipient):
        receive(References=f"{old['Message-ID']} {new['Message-ID']}")
    raw = raw_mail(In_Reply_To=old["Message-ID"], To=ours())
    with pytest.raises(inbox.UnknownRecipient):
        inbox.receive(raw, recipients=[new["Reply-To"]], sender=ADA)


def test_the_receiver_refuses_other_mail_to_the_from_address(smtp, send):
    mail = send(thread="turn")
    real, thread = str(mail["Message-ID"]).strip(), mail["References"].split()[0]
    _, number, secret = real.split("@")[0].split(".")
    assert mail["Reply-To"].split("+")[1][:24] not in real + mail["References"]
    guesses = [real.replace(secret, "0" * 24), real.replace(f".{number}.", f".{number}1."), thread]
    for guess in (None, *guesses):
        with pytest.raises(smtplib.SMTPDataError, match="550"):
            smtp.sendmail(ADA, [ours()], raw_mail(In_Reply_To=guess))
    with pytest.raises(smtplib.SMTPRecipientsRefused):
        smtp.sendmail(ADA, ["bob@example.com"], raw_mail(In_Reply_To=real))
    assert not IncomingMail.objects.exists()


def test_a_hosts_own_mail_stays_untouched_even_where_it_names_ours(polled, mailbox, send):
    mail = send(to=mailbox.address)
    chain = f"{mail['References']} {mail['Message-ID']}"
    direct = {"To": mailbox.address, "In_Reply_To": mail["Message-ID"], "References": chain}
    forwarded = {"In_Reply_To": "<fwd@host.test>", "References": f"{chain} <fwd@host.test>"}
    for raw in [
        mail.as_bytes(),
        raw_mail("Lunch?", To=mailbox.address, In_Reply_To="<lunch@host.test>"),
        raw_mail("Nice game!", **direct | forwarded),
        raw_mail("Look at this", Subject="Fwd: Round 1", **direct),
        raw_mail("Away", Auto_Submitted="auto-replied", **direct),
        raw_mail("To a friend", **direct | {"To": "bob@example.com"}),
    ]:
        mailbox.deliver(raw)
    polled()
    assert mailbox.read_flags() == [False] * 6
    assert (IncomingMail.objects.count(), OutgoingMail.objects.count()) == (0, 1)
