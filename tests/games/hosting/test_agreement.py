"""A pause, a faster pace and calling off are each agreed in the same way."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.lobby import leaving
from games.models import Hand, Order
from tests.games.hosting.tables import answer, fresh, post, press, read, subjects
from tests.support.people import seat_up
from tests.support.replying import buttons, text_of

ASKS = {"pause 5 days": "paused", "pace 12 hours": "faster", "call off": "off"}


def ask(host, line):
    host.reply(line)
    if line == "call off":
        host.reply("confirm")


def state(game):
    game = fresh(game)
    found = {"off": game.status == "cancelled", "faster": game.deadline_hours == 12}
    return next((k for k, v in (found | {"paused": game.paused_until}).items() if v), "")


def deadline(one, game):
    return Hand.objects.get(seat__game=game, seat__player=one.player, awaited=True).deadline


@pytest.fixture
def three(ada, bea, cy):
    return seat_up(ada, bea, cy)


@pytest.mark.parametrize("line", ASKS)
def test_it_is_done_once_everyone_agrees_by_mail_or_on_the_page(ada, bea, cy, three, line):
    ask(ada, line)
    assert "Your answer is needed" in read(bea, "/")
    assert "answer is needed" not in read(ada, "/")
    assert "refuse" in str(buttons(bea.mail()))
    assert "once Cy agrees" in text_of(bea.reply("Yes please"))
    assert state(three) == ""
    assert "Waiting for Cy." in read(ada, three)
    answer(cy, three, "agree")
    assert state(three) == ASKS[line]
    assert fresh(three).request is None
    assert ("Paused until" in read(ada, "/")) == (ASKS[line] == "paused")


@pytest.mark.parametrize(
    ("line", "no"), list(zip(ASKS, ["refuse", "No thanks", "No, I'd like to play on"], strict=True))
)
def test_one_refusal_ends_it(ada, bea, game, line, no):
    ask(ada, line)
    question = bea.mail()
    assert "will not" in text_of(bea.reply(no))
    assert "Bea would rather" in text_of(ada.mail())
    assert "Nothing in" in text_of(bea.reply("agree", to=question))
    assert state(game) == ""


@pytest.mark.parametrize(
    "goes",
    [
        lambda one, game: press(one, game, "resign"),
        lambda one, game: one.reply("cover 3 days"),
        lambda one, game: one.player.delete(),
        lambda one, game: leaving.leave_all_games(one.player, timezone.now()),
    ],
    ids=["resigns", "takes cover", "deletes the account", "is barred"],
)
def test_a_pause_begins_when_the_last_to_answer_goes(ada, bea, game, goes):
    press(ada, game, "pause", days=5)
    goes(bea, game)
    ada.worker.run()
    assert state(game) == "paused"
    assert "paused" in subjects(ada)


def test_a_request_goes_with_its_asker_or_after_three_days(ada, bea, cy, three, calendar):
    press(ada, three, "call-off")
    answer(bea, three, "agree")
    press(ada, three, "resign")
    assert fresh(three).request is None
    press(cy, three, "pause")
    calendar.skip(days=3)
    assert "asks to pause" not in read(bea, "/")


def test_a_yes_to_one_request_is_no_yes_to_the_next(ada, bea, game):
    ask(ada, "pause 5 days")
    question, shown = bea.mail(), fresh(game).request["id"]
    ask(ada, "call off")
    assert "latest request" in press(bea, game, "agree", request=shown)
    asked_again = bea.reply("agree", to=question)
    assert "asks to call the game off" in text_of(asked_again)
    assert state(game) == ""
    bea.reply("agree", to=asked_again)
    assert state(game) == "off"


def test_another_players_request_must_be_settled_first(ada, bea, game):
    press(bea, game, "pause")
    assert "settle first. Bea asks to pause" in press(ada, game, "call-off")


def test_a_spectator_has_no_say(ada, bea, cy):
    game = seat_up(ada, bea, public=True)
    press(ada, game, "call-off")
    for action in ("agree", "refuse", "call-off"):
        assert "not playing" in press(cy, game, action, request=fresh(game).request["id"])


def test_a_poll_brings_the_request_to_a_half_made_turn(ada, bea, game):
    url = bea.browser.get(game.get_absolute_url()).text.split('hx-get="/g/')[-1].split('"')[0]
    press(ada, game, "pause")
    polled = bea.browser.get(f"/g/{url.replace('&amp;', '&')}&busy=1")
    assert polled["HX-Reswap"] == "none"
    assert 'value="agree"' in polled.text


@pytest.mark.parametrize(
    ("line", "pace"),
    [
        ("pace 72 hours", "3 days a turn"),
        ("Pace: 72h.", "3 days a turn"),
        ("Please change the pace to two days, weekends off", "2 days a turn, weekends off"),
        ("slow down to two days", "2 days a turn"),
        ("Can we slow down to 3 days", "24 hours a turn"),
        ("Could we slow down to 48 hours?", "24 hours a turn"),
        ("pace 9999 hours", "24 hours a turn"),
        ("pace 0 hours", "24 hours a turn"),
        ("pace 72", "24 hours a turn"),
    ],
)
def test_the_host_slows_the_pace_alone(ada, bea, game, line, pace):
    said = text_of(ada.reply(line))
    assert fresh(game).pace.in_words() == pace
    if pace == "24 hours a turn":
        assert "Refused" in said or "Nothing was done" in said
    else:
        assert pace in text_of(bea.mail())
        assert deadline(bea, game) == fresh(game).pace.deadline(timezone.now())


def test_a_time_of_day_may_be_faster_and_so_is_asked(ada, bea, game):
    assert "once Bea agrees" in text_of(ada.reply("pace daily at 6pm"))
    assert "by 18:00" in text_of(bea.mail())


@pytest.mark.parametrize("away", [False, True])
def test_a_faster_pace_makes_no_turn_due_sooner(ada, bea, game, calendar, away):
    if away:
        bea.reply("vacation 2 days")
    calendar.wait(hours=5)
    before = deadline(bea, game)
    post(ada, f"/g/{game}/settings/", pace="2")
    answer(bea, game, "agree")
    assert (fresh(game).deadline_hours, deadline(bea, game)) == (2, before)


def test_a_first_deadline_gives_a_waiting_turn_its_whole_time(ada, bea, calendar):
    game = ada.host(bea, deadline_hours=None)
    bea.api("POST", f"games/{game.pk}/join")
    calendar.wait(days=5)
    post(ada, f"/g/{game}/settings/", pace="24")
    assert deadline(bea, game) == timezone.now() + timedelta(hours=24)
    calendar.wait(hours=23)
    assert not Order.objects.exists()
    assert bea.mails("reminder")


def test_removing_dice_is_still_a_move(ada, race):
    assert 'Refused "remove' not in text_of(ada.reply("remove a red die"))
    assert "already started" in text_of(ada.reply("remove Bea"))
