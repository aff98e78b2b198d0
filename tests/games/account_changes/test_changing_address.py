"""Mail, opt-outs and invitations follow a player to a new address, and leave nothing behind."""

import pytest
from django.utils import timezone

from accounts import players
from accounts.auth import codes
from games.errors import RequestError
from mailroom.consent import opt_outs
from mailroom.models import LocalMail, OutgoingMail
from mailroom.outbound import outbox, returned_mail
from mailroom.parsing.refusals import Category
from tests.games.account_changes.traces import delete, tables_holding
from tournaments import invitations
from tournaments.entrant_list import Listed
from tournaments.log import Action
from tournaments.models import Tournament
from tournaments.organiser import actions

OLD, NEW = "bea@example.org", "new@example.net"


def move(person, *, remove=True):
    players.add_address(person.player, NEW)
    page = person.browser.post("/profile/", {"action": "use_address", "email": NEW}, follow=True)
    if remove:
        person.browser.post("/profile/", {"action": "remove_address", "email": OLD})
    person.email = NEW
    person.player.refresh_from_db()
    return page


def mails_to(address):
    return LocalMail.objects.filter(to=address).count()


@pytest.fixture
def event(ada):
    event = Tournament.objects.create(
        name="Cup",
        slug="cup",
        title="steampunk-rally",
        format="swiss",
        table_size=2,
        round_count=2,
        points=[1, 0],
        tiebreaks=[],
        deadline_hours=24,
        round_days=30,
        starts_at=timezone.now(),
        capacity=8,
    )
    event.organisers.create(player=ada.player)
    return event


@pytest.mark.parametrize("remove", [False, True])
def test_a_queued_turn_goes_to_the_new_address_only(ada, bea, game, worker, remove):
    ada.order(game, "auto")
    bea.order(game, "auto", run=False)
    worker.run(but="mailroom.")
    before = mails_to(OLD)
    move(bea, remove=remove)
    worker.run()
    assert mails_to(OLD) == before
    bea.reply("auto", bea.mail("turn"))
    assert not bea.sees(game)["waiting_on_me"]


def test_a_mail_that_is_being_composed_does_not_leave_for_the_old_address(
    ada, bea, worker, monkeypatch
):
    def compose(row, really=outbox.compose):
        letter = really(row)
        if row.to == OLD:
            move(bea)
        return letter

    monkeypatch.setattr(outbox, "compose", compose)
    ada.host(bea)
    assert (mails_to(OLD), mails_to(NEW)) == (0, 1)


def test_mail_that_comes_back_is_not_sent_again_to_a_removed_address(ada, bea, game):
    sent = OutgoingMail.objects.filter(to=OLD, status="sent")
    sent.update(returnable=True)
    move(bea)
    returned_mail.record(sent.last(), Category.UNCLEAR, "Try later")
    assert not OutgoingMail.objects.filter(to=OLD, status="waiting").exists()


def test_a_code_never_follows_its_address(bea, worker):
    codes.send(email=OLD, code="123456", purpose="sign_in")
    move(bea)
    worker.run()
    assert not LocalMail.objects.exists()


def test_opt_outs_stay_and_the_page_says_so(bea):
    players.add_address(bea.player, NEW)
    opt_outs.stop(OLD, "games")
    assert "Still turned off: mail about your games." in move(bea).text
    assert [opt_outs.is_stopped(NEW, topic) for topic in ("games", "invitations")] == [True, False]


def test_an_invitation_follows_and_its_host_is_not_shown_the_new_address(ada, bea):
    game = ada.host(bea)
    invitation = bea.mail("invitation")
    move(bea)
    assert game.name in bea.browser.get("/").text
    lobby = ada.browser.get(game.get_absolute_url()).text
    assert (NEW in lobby, OLD in lobby, "Bea" in lobby) == (False, False, True)
    bea.reply("join", invitation, sender=NEW)
    assert bea.sees(game)["status"] == "running"
    assert mails_to(OLD) == 1


def test_whoever_reads_a_removed_address_cannot_take_its_invitation(ada, bea):
    game = ada.host(bea)
    invitation = bea.mail("invitation")
    move(bea)
    assert "on hold" in bea.reply("join", invitation).get_body("plain").get_content()
    assert (game.seats.get(number=1).player, mails_to(OLD)) == (None, 1)


@pytest.mark.parametrize("sent", [False, True])
def test_an_invitation_to_an_event_follows(ada, bea, event, worker, sent):
    invitations.invite(event, ada.player, [Listed(row=1, email=OLD, name="B")], timezone.now())
    if sent:
        worker.run()
    mail = bea.mail() if sent else None
    move(bea)
    worker.run()
    assert NEW not in ada.browser.get("/events/cup/entrants/").text
    with pytest.raises(RequestError, match="not taken up"):
        actions.admit(Action(event, ada.player, "", timezone.now()), event.entrants.get())
    bea.reply("join", mail, sender=NEW)
    assert (event.entrants.get().status, mails_to(OLD)) == ("entered", sent)


def test_deleting_the_account_leaves_no_earlier_address(ada, bea, game, event):
    bea.reply("auto")
    ada.host(bea)
    invitations.invite(event, ada.player, [Listed(row=1, email=OLD, name="B")], timezone.now())
    move(bea)
    delete(bea)
    assert tables_holding(OLD) == tables_holding(NEW) == []
    assert mails_to(OLD) == mails_to(NEW) == 0


def test_the_next_holder_of_an_address_keeps_their_own_mail(ada, bea, game, person):
    move(bea)
    heir = person("Bea")
    opt_outs.stop(OLD, "games")
    invited = ada.host(heir)
    delete(bea)
    assert [mail["X-Rally-Game"] for mail in heir.mails()] == [invited.name]
    assert invited.seats.get(number=1).invited == OLD
    assert opt_outs.is_stopped(OLD, "games")
    assert OutgoingMail.objects.filter(to=OLD).count() == 1
