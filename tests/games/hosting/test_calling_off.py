"""A game that is called off counts for nothing, and nothing waits on it."""

import pytest
from django.utils import timezone

from games import tasks
from games.errors import RequestError
from games.lobby import cancellation
from games.models import Game, Hand, Order
from games.notices import calendar_entries
from games.queries import player_stats, reliability
from ratings import updates
from tests.games.hosting.tables import answer, fresh, notice_to, press, read, seated, subjects
from tests.support.people import seat_up, sit
from tests.support.replying import buttons, text_of


@pytest.fixture
def unplayed(ada, bea):
    """Only its host has moved."""
    game = ada.host(bea, "random")
    bea.api("POST", f"games/{game.pk}/join")
    ada.order(game, "inventor marconi")
    return game


@pytest.fixture
def called_off(ada, bea, game):
    press(ada, game, "call-off")
    answer(bea, game, "agree")
    assert fresh(game).status == "cancelled"
    return game


def test_the_host_decides_alone_until_another_person_has_moved(ada, bea, unplayed):
    assert "Only the host" in press(bea, unplayed, "call-off")
    assert "was called off" in press(ada, unplayed, "call-off")
    assert subjects(bea) == ["called off"]
    assert subjects(ada) == []


def test_a_bot_that_covers_counts_as_its_player_moving(ada, bea, unplayed):
    bea.reply("cover 5 days")
    assert "once Bea agrees" in press(ada, unplayed, "call-off")
    assert "called off" in answer(bea, unplayed, "agree")


@pytest.mark.parametrize(
    "line", ["call off", "Please call the game off.", "Can we cancel this game?"]
)
def test_by_mail_it_waits_for_confirm(ada, unplayed, line):
    question = ada.reply(line)
    assert "confirm that you call it off" in question["Subject"]
    assert "confirm" in str(buttons(question))
    assert fresh(unplayed).status == "running"
    assert "called off" in ada.reply("confirm", to=question)["Subject"]
    assert fresh(unplayed).status == "cancelled"


def test_confirm_counts_only_in_answer_to_the_question(ada, unplayed):
    turn = ada.mail()
    ada.reply("call off\nconfirm")
    assert "nothing to confirm" in text_of(ada.reply("confirm", to=turn))
    assert fresh(unplayed).status == "running"


def test_a_host_with_no_seat_can_call_off_by_mail(ada, bea):
    game = ada.host(seats=[{"player": bea.email}, {}])
    ada.reply("call off", to=notice_to(ada, game))
    ada.reply("yes")
    assert fresh(game).status == "cancelled"


def test_it_counts_for_nothing(ada, bea, game):
    game.seats.update(turns=30, turns_by_others=30)
    assert reliability.reliability(bea.player) == 0
    cancellation.call_off_by_staff(game, timezone.now())
    assert reliability.reliability(bea.player) is None
    assert not updates.waiting(timezone.now())
    assert not player_stats.stats(ada.player)
    assert not list(calendar_entries.deadlines(ada.player))
    assert game.name not in read(ada, f"/players/{ada.player.pk}/")
    assert f"No longer playing {game} Called off" in read(ada, "/")
    assert ada.api("GET", "games").json() == []


def test_no_clock_bot_or_queued_mail_acts_on_it(ada, bea, calendar, worker):
    game = seat_up(ada, bea, "random")
    for one in (ada, bea):
        one.order(game, "sell a cogs", run=False)  # The phase is closed, and not yet resolved.
    cancellation.call_off_by_staff(game, timezone.now())
    before, mails = Order.objects.count(), len(bea.mails("turn"))
    worker.run()
    tasks.sweep()
    calendar.wait(days=4)
    assert (Order.objects.count(), fresh(game).phase_number) == (before, game.phase_number)
    assert not Hand.objects.filter(awaited=True)
    assert not fresh(game).fault
    assert (len(bea.mails("turn")), bea.mails("reminder")) == (mails, [])


def test_it_shows_no_hand_and_takes_no_order(ada, bea, game):
    seen, turn = bea.sees(game), bea.mail("turn")
    cancellation.call_off_by_staff(game, timezone.now())
    bea.worker.run()
    late = {"text": "sell a cogs", "phase": seen["phase"], "revision": 0}
    shown = [
        bea.browser.post(f"/g/{game}/orders/", late, follow=True).text,
        *(bea.browser.get(f"/g/{game}/{p}", follow=True).text for p in ("", "log/", "replay/")),
        *(text_of(bea.reply(line, to=turn)) for line in ("sell a cogs", "status", "show Ada")),
        str(bea.api("POST", f"games/{game.pk}/orders", late).json()),
        bea.api("GET", f"games/{game.pk}/record").text,
    ]
    for text in shown:
        assert "called off" in text
        assert game.seed not in text
        assert not any(card in text for card in seen["observation"]["own"]["hand"] if card[7:])
    assert (bea.sees(game)["status"], bea.sees(game)["observation"]) == ("cancelled", None)
    assert bea.sees(game)["phase"] == seen["phase"]
    assert bea.browser.get(f"/g/{game}/poll/")["HX-Refresh"] == "true"


def test_a_queue_in_steam_works_goes_with_the_game(ada, bea):
    game = sit(ada, bea)
    press(ada, game, "call-off")
    assert "was called off" in text_of(bea.reply("queue\nuse 1a"))
    assert not game.seats.exclude(queue={}).exists()


def test_its_page_offers_a_new_game_with_the_same_people(ada, bea, called_off):
    assert "New game with the same people" in read(bea, called_off)
    for one in (bea, ada):
        one.browser.post(f"/g/{called_off}/rematch/")
    again = called_off.rematches.get()
    assert (again.status, seated(again)) == ("running", [(0, "Ada"), (1, "Bea")])


def test_an_events_game_is_not_the_tables_to_change(ada, game):
    Game.objects.update(tournament_name="Spring Cup")
    for line in ("call off", "pace 72 hours"):
        assert "only an organiser" in text_of(ada.reply(line))
    with pytest.raises(RequestError, match="part of Spring Cup"):
        cancellation.call_off_by_staff(game, timezone.now())
