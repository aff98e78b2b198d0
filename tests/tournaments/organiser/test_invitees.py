"""Writing to those who are invited, chasing them, and inviting them again."""

import pytest

from accounts import blocks
from mailroom.consent import opt_outs
from tests.support.replying import text_of


@pytest.fixture
def cleo(cup, person):
    """Invited, with no account."""
    cleo = person("Cleo", account=False)
    cup.post("import/", text=f"{cleo.email} Cleo", confirm="1")
    return cleo


def act(cup, action, *others, **fields):
    ticked = [cup.row.entrants.get(invited="cleo@example.org").pk, *others]
    return cup.said("entrants/", action=action, entrant=ticked, **fields)


def test_a_message_reaches_an_invitee_who_can_answer_it_to_enter(cup, bea, cleo):
    entered = cup.row.entrants.get(player=bea.player).pk
    assert act(cup, "announce", entered, why="Do <b>come</b>") == "Message sent to 2 people."
    assert "Do <b>come</b>" in text_of(bea.mail())
    assert "Ada writes: “Do <b>come</b>”" in text_of(cleo.mail())
    assert "List-Unsubscribe" in cleo.mail()
    assert "You are entered" in text_of(cleo.reply("join"))


@pytest.mark.parametrize("action", ["announce", "invite"])
@pytest.mark.parametrize("answer", ["declines", "opts out", "blocks"])
def test_whoever_has_said_no_is_not_mailed_again(cup, ada, cleo, person, action, answer):
    if answer == "declines":
        cleo.reply("decline")
        assert "declined" in act(cup, "remove", why="So that I can ask again")
    elif answer == "opts out":
        opt_outs.stop(cleo.email, "invitations")
    else:
        blocks.block(person("Cleo").player, other=ada.player)
    before = len(cleo.mails())
    said = act(cup, action, why="Please")
    assert said.startswith("Nothing was sent. Cleo:")
    assert ("block" in said, len(cleo.mails())) == (False, before)


def test_an_invitee_is_reminded_once_a_day_and_not_for_ever(calendar, cup, cleo):
    assert act(cup, "invite") == "Invitation sent again to 1 person."
    assert "Ada still hopes you will play" in cleo.mail()["Subject"]
    assert "last 24 hours" in act(cup, "invite")
    calendar.skip(days=1)
    cup.row.entrants.update(reminders=8)
    assert "sent again" in act(cup, "invite")
    assert ("10 mails" in act(cup, "announce", why="Well?"), len(cleo.mails())) == (True, 3)


@pytest.mark.parametrize("by_import", [False, True])
def test_an_invitee_who_was_taken_out_can_be_invited_again(cup, cleo, by_import):
    act(cup, "remove", why="The wrong Cleo")
    assert "Taken out" in cup.get("entrants/")
    if by_import:
        assert "1 invitation" in cup.said("import/", text=cleo.email, confirm="1")
    else:
        act(cup, "invite")
    assert len(cleo.mails()) == 2
    assert "You are entered" in text_of(cleo.reply("join"))


def test_a_block_reads_to_the_organiser_as_an_opt_out_does(cup, ada, person):
    dan, eve = person("Dan"), person("Eve")
    blocks.block(dan.player, other=ada.player)
    opt_outs.stop(eve.email, "invitations")
    listed = f"{dan.email}\n{eve.email}"
    assert cup.post("import/", text=listed).count("Cannot be invited by mail") == 2
    cup.post("import/", text=listed, confirm="1")
    cup.post("organisers/", action="add", email=dan.email)
    assert (dan.mails(), eve.mails(), cup.row.organisers.count()) == ([], [], 1)


def test_a_block_stops_an_invitation_that_has_not_left(cup, ada, person):
    dan = person("Dan")
    ada.browser.post(f"{cup.url}dashboard/import/", {"text": dan.email, "confirm": "1"})
    blocks.block(dan.player, other=ada.player)
    cup.sweep()
    assert dan.mails() == []


def test_no_mix_of_acts_mails_an_invitee_more_than_three_times_a_day(calendar, cup, cleo):
    act(cup, "announce", why="Well?")
    for _ in range(3):
        act(cup, "remove", why="To ask again")
        cup.post("import/", text=cleo.email, confirm="1")
    assert ("3 times" in act(cup, "invite"), len(cleo.mails())) == (True, 1 + 3)
    calendar.skip(days=1)
    assert "sent again" in act(cup, "invite")


def test_only_organisers_see_an_invitees_name_in_the_log(cup, ada, bea, cleo):
    act(cup, "announce", cup.row.entrants.get(player=bea.player).pk, why="Do come")
    hers, organisers = (one.browser.get(f"{cup.url}log/").text for one in (bea, ada))
    assert ("Do come" in hers, "Cleo" in hers, "Cleo" in organisers) == (True, False, True)


def test_a_message_reaches_an_invitees_chat_app_with_its_words(cup, person, every_channel):
    slack = every_channel(person("Cleo"))["slack"]
    cup.post("import/", text="cleo@example.org", confirm="1")
    act(cup, "announce", why="Do come")
    assert "Do come" in slack.texts()[-1]


def test_someone_taken_out_is_told_how_to_ask_why(cup, cleo):
    act(cup, "remove", why="The wrong Cleo")
    assert 'starts with the word "organiser"' in text_of(cleo.reply("join"))
    cleo.reply("organiser Why not?")
    assert "Why not?" in cup.get()
