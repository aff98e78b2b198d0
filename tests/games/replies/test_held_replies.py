"""Which replies wait for the player's word, and what counts as that word."""

from datetime import timedelta

import pytest
from django.conf import settings
from django.utils import timezone

from accounts import players
from games.models import Game
from games.replies.parsing import confirmations
from games.replies.parsing.confirmations import Answer
from tests.support.doubtful_replies import FORGED, age_tokens, name_of, send
from tests.support.people import seat_up
from tests.support.replying import html_of, text_of

WORK = "ada@work.example"


def has_played(person, game):
    return not person.sees(game)["waiting_on_me"]


def test_a_reply_to_the_from_address_gets_the_same_check_of_its_sender(ada, game):
    turn, to_from = ada.mail("turn"), {"To": settings.RALLY_FROM_EMAIL}
    (held,) = send(ada, "auto", turn, to_from, sender=WORK)
    assert (held["X-Rally-Kind"], has_played(ada, game)) == ("held", False)
    send(ada, "Yes, that was me", held, to_from)
    assert has_played(ada, game)


def test_a_reply_that_fails_dmarc_is_held_and_trust_does_not_lift_the_check(ada, game):
    turn = ada.mail("turn")
    (held,) = send(ada, "name Eve", turn, FORGED)
    assert "failed DMARC" in text_of(held)
    assert "trust" not in text_of(held) + html_of(held)
    assert name_of(ada) == "Ada"
    send(ada, "trust", held, FORGED)
    assert name_of(ada) == "Eve"
    send(ada, "trust", send(ada, "games", turn, FORGED, sender=WORK)[0], {})
    assert not ada.player.trusted_senders.exists()
    players.trust(ada.player, WORK)
    for sender in (ada.email, WORK):
        (held,) = send(ada, "auto", turn, FORGED, sender=sender)
        assert (held["X-Rally-Kind"], has_played(ada, game)) == ("held", False)


def test_the_player_sees_the_very_words_that_they_are_asked_to_confirm(ada, game):
    held = ada.reply("I'll take the <b>second</b> one", sender=WORK)
    assert "I'll take the <b>second</b> one" in text_of(held)
    assert "&lt;b&gt;second" in html_of(held)


def test_a_forged_reply_does_not_accept_an_invitation(ada, person):
    cleo = person("Cleo", account=False)
    ada.host(cleo)
    (held,) = send(cleo, "join", cleo.mail("invitation"), FORGED)
    assert (held["X-Rally-Kind"], players.find(cleo.email)) == ("held", None)


@pytest.mark.parametrize("text", ["name Eve", "vacation 5 days", "new", "game {game}\nauto"])
def test_an_old_token_does_nothing_account_wide_until_confirmed(ada, game, text):
    def state():
        player = players.find(ada.email)
        return (
            player.name,
            player.vacations.count(),
            Game.objects.count(),
            ada.sees(game)["revision"],
        )

    before = state()
    age_tokens(400)
    held = ada.reply(text.format(game=game.name), to=ada.mail("turn"))
    assert (held["X-Rally-Kind"], state()) == ("held", before)
    assert "an old mail" in text_of(held)
    if "auto" not in text:
        ada.reply("Confirm, thanks")
        assert state() != before


def test_an_old_digest_or_invitation_is_as_stale(calendar, ada, bea, game):
    ada.host(bea)
    bea.reply("digest 18:00", to=bea.mail("turn"))
    calendar.wait(hours=7)
    age_tokens(31)
    for kind in ("digest", "invitation"):
        assert bea.reply("name Eve", to=bea.mail(kind))["X-Rally-Kind"] == "held"
    assert name_of(bea) == "Bea"


def test_an_old_token_still_answers_a_question_and_plays_its_own_turn(ada, game):
    age_tokens(400)
    ada.reply("rules\nauto", to=ada.mail("turn"))
    assert (ada.mails("held"), has_played(ada, game)) == ([], True)


def test_a_rematch_is_one_step_until_the_game_is_long_over(ada, short_races):
    short_races(1)
    game = seat_up(ada, "random")
    while ada.sees(game)["status"] != "finished":
        ada.order(game, "auto")
    result = ada.mail("result")
    age_tokens(29)
    ada.reply("rematch", to=result)
    assert (Game.objects.count(), ada.mails("held")) == (2, [])
    Game.objects.filter(pk=game.pk).update(finished_at=timezone.now() - timedelta(days=400))
    assert ada.reply("name Eve", to=result)["X-Rally-Kind"] == "held"


def test_an_old_question_is_asked_again_before_its_answer_counts(ada, game):
    old = ada.reply("name Eve", sender=WORK)
    age_tokens(400)
    fresh = ada.reply("trust", to=old)
    assert (name_of(ada), ada.player.trusted_senders.count()) == ("Ada", 0)
    ada.reply("trust it", to=fresh)
    assert (name_of(ada), ada.player.trusted_senders.get().address) == ("Eve", WORK)


@pytest.mark.parametrize(
    ("own", "sender"),
    [
        ("ada.l@gmail.com", "AdaL@googlemail.com"),
        ("ada@bücher.example", "ada@xn--bcher-kva.example"),
    ],
)
def test_another_spelling_of_a_players_address_is_not_held(ada, game, own, sender):
    players.add_address(ada.player, own)
    ada.reply("auto", sender=sender)
    assert has_played(ada, game)


def test_a_reaction_is_answered_only_where_it_may_have_meant_yes(ada, game, person):
    reaction = {"Content-Disposition": "reaction"}
    for sender in (ada.email, WORK):
        assert send(ada, "👍", ada.mail("turn"), reaction, sender=sender) == []
    cleo = person("Cleo", account=False)
    ada.host(cleo)
    (told,) = send(cleo, "👍", cleo.mail("invitation"), reaction)
    assert "not joined" in told["Subject"]


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("Yes, that was me", Answer.CONFIRM),
        ("It’s me, I was on my work laptop", Answer.CONFIRM),
        ("Confirm, thanks", Answer.CONFIRM),
        ("Hi,\nyep!\nAda", Answer.CONFIRM),
        ("OK", Answer.CONFIRM),
        ("confirm Sent from my iPhone", Answer.CONFIRM),
        ("confirmSent from my Galaxy", Answer.CONFIRM),
        ("Sorry, I was not at home.\nconfirm\nNorthern Trust", Answer.CONFIRM),
        ("trust it", Answer.TRUST),
        ("Yes. Please trust that address from now on", Answer.TRUST),
        ("trust<BR>Get Outlook for iOS", Answer.TRUST),
        ("No, that wasn't me", None),
        ("Don't trust it", None),
        ("I can't confirm", None),
        ("Yes\nbut it was not me", None),
        ("Was it me?", None),
        ("Confirm what?", None),
        ("Ok, I will look into it", None),
        ("Thanks", None),
        ("", None),
    ],
)
def test_a_yes_may_be_loose_but_a_doubt_is_no_yes(text, meant):
    assert confirmations.read(text) == meant
