"""Table talk reaches each player once, in their next mail of any kind."""

from html import unescape
from importlib import import_module

import pytest
from django.apps import apps

from accounts import preferences
from games.models import UnmailedRemark
from games.queries import history
from mailroom.consent import opt_outs
from mailroom.notes import verbatim
from mailroom.outbound import transport
from tests.benchmarks import mail_length
from tests.support.people import play_until, seat_up
from tests.support.replying import html_of, text_of

pytestmark = pytest.mark.usefixtures("calendar")

LINE = "mind the glaciers"


def carriers(one, words=LINE):
    """The kinds of the mails that held the words. Both parts must agree."""
    mails = one.mails()
    assert [words in text_of(m) for m in mails] == [words in unescape(html_of(m)) for m in mails]
    return [mail["X-Rally-Kind"] for mail in mails if words in text_of(mail)]


def test_a_receipt_carries_it_and_the_next_turn_does_not(ada, bea, game):
    bea.order(game, f"say {LINE}")
    ada.reply("sell a cogs")
    bea.order(game, "auto")
    assert ada.mail()["X-Rally-Kind"] == "turn"
    assert (carriers(ada), carriers(bea)) == (["receipt"], [])


def test_a_reminder_carries_it(calendar, ada, bea, game):
    bea.order(game, f"say {LINE}")
    calendar.wait(hours=26)
    assert carriers(ada) == ["reminder"]


def test_a_nudge_carries_it(ada, bea, game):
    bea.reply(f"say {LINE}\nnudge")
    assert carriers(ada) == ["nudge"]


def test_a_notice_carries_it(ada, bea, game):
    bea.reply(f"say {LINE}\npause 3 days")
    ada.reply("status")
    assert carriers(ada) == ["notice"]
    # Each mail puts the open question, and neither repeats it as a line of chat.
    asking = [text for text in map(text_of, ada.mails()) if "Bea asks to pause" in text]
    assert [text.count("Bea asks to pause") for text in asking] == [1, 1]
    assert all('Reply "agree" or "refuse"' in text for text in asking)


def test_a_digest_carries_it_whether_or_not_that_game_waits(calendar, ada, bea, game):
    preferences.set_digest(ada.player, "18:00")
    other = seat_up(ada, bea)
    ada.order(game, "auto")
    bea.order(game, f"say {LINE}")
    bea.order(other, "say keep up")
    calendar.wait(hours=23)
    assert carriers(ada) == carriers(ada, "keep up") == ["digest"]


def test_a_mail_about_another_game_carries_it_under_the_games_name(ada, bea, game):
    bea.order(game, f"say {LINE}")
    ada.host("steady")
    assert f'TABLE TALK IN {game}\nBea: "{LINE}"' in text_of(ada.mail())
    ada.reply("status")
    assert carriers(ada) == ["turn"]


def test_the_result_carries_it_and_so_does_the_next_mail_after_the_end(short_races, ada, bea):
    short_races(1)
    game = seat_up(ada, bea)
    play_until(game, [ada, bea], "R1 race")
    ada.order(game, "auto")
    bea.order(game, f"say {LINE}\nauto")
    play_until(game, [ada, bea], "finished")
    bea.reply("say good game")
    bea.host(ada)
    assert (carriers(ada), carriers(ada, "good game")) == (["result"], ["invitation"])


@pytest.mark.parametrize(
    "failure", [transport.Deferred, transport.Rejected, transport.ServerUnavailable]
)
def test_it_outlives_a_mail_that_fails_to_leave(calendar, ada, bea, game, monkeypatch, failure):
    def fail(message):
        raise failure(verbatim("not now"))

    turn = ada.mail()
    bea.order(game, f"say {LINE}")
    with monkeypatch.context() as patch:
        patch.setattr(transport, "deliver", fail)
        ada.reply("help", turn)
    assert carriers(ada) == []
    ada.reply("status", turn)
    calendar.wait(minutes=20)
    assert carriers(ada) == ["receipt"]


def test_it_outlives_a_mail_that_its_reader_had_unsubscribed_from(ada, bea, game):
    opt_outs.stop(ada.email, "games")
    bea.reply(f"say {LINE}\nnudge")
    opt_outs.resume(ada.email, "games")
    ada.reply("status")
    assert carriers(ada) == ["receipt"]


def test_talk_from_before_the_start_reaches_those_who_join_later_and_nobody_twice(ada, bea, person):
    cy = person("Cy")
    game = ada.host(bea, cy)
    bea.reply("join")
    ada.order(game, f"say {LINE}")
    bea.reply("help")
    bea.reply("help")
    cy.reply("join")
    assert (carriers(bea), carriers(cy)) == (["receipt"], ["turn"])


@pytest.mark.parametrize("kind", mail_length.TABLES)
def test_every_board_has_a_place_for_it(calendar, short_races, short_works, ada, bea, kind):
    short_races(1)
    short_works(2)
    game, said = ada.host(bea, **mail_length.TABLES[kind]), []
    bea.reply("join")
    while (seen := ada.sees(game))["status"] == "running":
        calendar.wait(minutes=20)  # to stay under the hourly limits
        for text in ("status", "hint", "try auto"):
            said.append(f"remark {len(said)}.")
            bea.order(game, f"say {said[-1]}")
            ada.reply(text)
        said.append(f"remark {len(said)}.")
        bea.order(game, f"say {said[-1]}")
        (ada if seen["waiting_on_me"] else bea).order(game, "auto")
    ada.reply("status")
    for part in (text_of, html_of):
        everything = "".join(map(part, ada.mails()))
        assert [everything.count(line) for line in said] == [1] * len(said)


def test_a_flood_is_cut_to_its_latest_lines_and_says_so(ada, bea, game):
    bea.order(game, "\n".join(f"say line {n}." for n in range(history.CHAT_SHOWN + 2)))
    text = text_of(ada.reply("status"))
    assert "Earlier lines are on the site: 2." in text
    assert text.count('Bea: "line') == history.CHAT_SHOWN
    assert "TABLE TALK" not in text_of(ada.reply("status"))


def test_an_upgrade_keeps_the_talk_that_was_waiting_for_a_turn_mail(ada, bea, game):
    bea.order(game, "say old news\nauto")
    ada.order(game, "auto")
    bea.order(game, f"say {LINE}")
    UnmailedRemark.objects.all().delete()
    import_module("games.migrations.0004_unmailed_talk").keep_waiting_talk(apps, None)
    waiting = UnmailedRemark.objects.values_list("player", "remark__text")
    assert list(waiting) == [(ada.player.pk, LINE)]
