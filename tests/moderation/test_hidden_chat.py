"""Chat that staff hid, or that a block keeps from a reader, reaches them by no way at all."""

import pytest
from django.utils import timezone

from accounts import blocks, preferences
from accounts.models import Block
from games.queries import polling, sql
from tests.moderation.steps import act, chat, say
from tests.support.people import seat_up
from tests.support.replying import html_of, text_of

WAYS = {
    "staff hide the line": lambda ada, bea, sue, line: act(sue, "hide-line", line),
    "the reader blocks": lambda ada, bea, sue, line: blocks.block(ada.player, other=bea.player),
    "the speaker has blocked": lambda ada, bea, sue, line: Block.objects.create(
        blocker=bea.player, blocked=ada.player, created=line.said_at
    ),
}


def version(person, game):
    return polling.poll(game.name, person.player.pk, timezone.now()).versions.others


@pytest.mark.parametrize("way", [*WAYS, "nobody hides it"])
def test_a_hidden_line_is_on_no_page_and_in_nothing_yet_to_be_sent(
    calendar, ada, bea, game, sue, pager, way
):
    phone, before, is_shown = pager(ada.player), version(ada, game), way not in WAYS
    line = say(bea, game, "zeppelins stink")
    if not is_shown:
        WAYS[way](ada, bea, sue, line)
    assert (version(ada, game) != before) == is_shown
    assert sql.page_extras(game, ada.player).unread_remarks == is_shown
    calendar.wait(minutes=30)
    status = ada.reply("status")
    places = {
        "push": " ".join(message.body for message in phone.messages),
        "mail": text_of(status) + html_of(status),
        "news": ada.browser.get(game.get_absolute_url(), {"sheet": "news"}).text,
        "chat": chat(ada, game),
        "log": ada.browser.get(f"/g/{game}/log/").text,
    }
    showing = {place for place, text in places.items() if "stink" in text}
    assert showing == (set(places) if is_shown else set())


def test_a_digest_leaves_out_a_hidden_line(calendar, ada, bea, game, sue):
    preferences.set_digest(ada.player, "18:00")
    seat_up(ada, bea)
    say(bea, game, "good luck")
    act(sue, "hide-line", say(bea, game, "zeppelins stink"))
    calendar.wait(hours=23)
    digest = text_of(ada.mail("digest"))
    assert "good luck" in digest
    assert "stink" not in digest


def test_a_block_hides_nothing_from_the_rest_of_the_table(ada, bea, person):
    game = seat_up(ada, bea, cleo := person("Cleo"))
    say(bea, game, "from Bea")
    say(cleo, game, "from Cleo")
    blocks.block(ada.player, other=bea.player)
    assert "from Bea" in chat(cleo, game)
    assert "from Cleo" in chat(ada, game)
    assert "from Bea" not in chat(ada, game)
    blocks.unblock(ada.player, other=bea.player)
    assert "from Bea" in chat(ada, game)


def test_a_blocked_player_keeps_what_the_blocker_said_before(calendar, ada, bea, game):
    say(bea, game, "zeppelins before")
    before = version(ada, game)
    calendar.wait(minutes=1)
    blocks.block(bea.player, other=ada.player)
    say(bea, game, "zeppelins after")
    assert version(ada, game) == before
    assert "zeppelins before" in chat(ada, game)
    assert "zeppelins after" not in chat(ada, game)


def test_a_poll_notices_one_line_hidden_and_another_said(
    ada, bea, game, sue, django_assert_num_queries
):
    line = say(bea, game, "first")
    before = version(ada, game)
    act(sue, "hide-line", line)
    say(bea, game, "second")
    with django_assert_num_queries(1):
        assert version(ada, game) != before


def test_showing_all_again_leaves_a_line_that_was_hidden_by_itself(ada, bea, game, sue):
    say(bea, game, "harmless")
    act(sue, "hide-line", line := say(bea, game, "vile words"))
    act(sue, "hide-chat", bea.player)
    assert "harmless" not in chat(bea, game)
    act(sue, "show-chat", bea.player)
    assert "harmless" in chat(ada, game)
    assert "vile words" not in chat(ada, game)
    act(sue, "show-line", line)
    assert "vile words" in chat(ada, game)
