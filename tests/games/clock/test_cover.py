"""A bot covers for a player who is away."""

import pytest

from games.models import Cover, Game, Order
from games.pace import DAY
from games.queries import history, reliability
from tests.games.clock.test_absences import missed, press
from tests.support.people import express_game, play_until, seat_up, sit
from tests.support.replying import text_of
from tests.support.tournaments import TournamentDriver
from tests.tournaments.test_tournaments import enter

pytestmark = pytest.mark.usefixtures("calendar")


def covered_turns():
    return Order.objects.filter(channel="cover").count()


def page(one, game):
    return " ".join(one.browser.get(game.get_absolute_url()).text.split())


def test_a_bot_covers_until_the_date_and_then_a_mail_catches_its_player_up(calendar, ada, bea):
    game = seat_up(ada, bea, deadline_hours=168)
    answer = ada.reply("Let a bot cover for me until Thursday, please.")
    assert f"A bot covers for you in {game} until Thu 12:00" in text_of(answer)
    assert "bot covers until Thu 12:00" in page(bea, game)
    assert bea.sees(game)["seats"][0]["covered_until"] == "2027-03-04T12:00:00Z"
    for _ in range(2):
        bea.order(game, "auto")
    calendar.wait(days=2, hours=23)
    assert "Ada is away until Thu 4 Mar 12:00" in text_of(bea.mail("turn"))
    assert (ada.mail()["Message-ID"], covered_turns()) == (answer["Message-ID"], 3)
    calendar.wait(hours=1)
    assert "welcome back" in ada.mail()["Subject"]
    assert "A bot played 3 turns for you" in text_of(ada.mail())
    assert "SINCE YOUR LAST TURN" in text_of(ada.mail())
    bea.order(game, "auto")
    assert "your move" in ada.mail()["Subject"]
    assert (missed(), game.seats.get(number=0).misses_in_a_row) == (0, 0)


def test_the_bot_finishes_a_half_made_turn(ada, race):
    ada.order(race, "roll")
    first = ada.sees(race)["choices"][0]
    ada.order(race, first)
    begun = Order.objects.latest("pk")
    assert (begun.steps[-1], begun.submitted_at) == (first, None)
    press(ada, race, "cover", last="2027-03-05")
    finished = Order.objects.get(pk=begun.pk)
    assert finished.steps[: len(begun.steps)] == begun.steps
    assert (finished.channel, bool(finished.submitted_at)) == ("cover", True)


def test_the_bot_finishes_an_express_turn_and_its_player_is_caught_up(calendar, ada, bea):
    game = ada.host(bea, options={"express": "on"}, deadline_hours=168)
    bea.api("POST", f"games/{game}/join")
    for one in (ada, bea):
        one.order(game, "auto")
    first = ada.sees(game)["choices"][0]
    assert not ada.order(game, first).json()["submitted"]
    press(ada, game, "cover", last="2027-03-01")
    finished = Order.objects.get(channel="cover")
    assert (finished.steps[0], bool(finished.submitted_at)) == (first, True)
    bea.order(game, "auto")
    calendar.wait(hours=12)
    assert "A bot played 2 turns for you" in text_of(ada.mail())


def test_a_queued_turn_is_played_before_the_bot_is_asked(ada, bea):
    works = sit(ada, bea)
    bea.order(works, "queue pass")
    press(bea, works, "cover", last="2027-03-05")
    ada.order(works, "auto")
    hers = Order.objects.filter(hand__seat__player=bea.player).order_by("pk")
    assert hers[0].channel == "queue"


def test_a_covered_seat_takes_no_substitute(person, ada, bea, game):
    ada.reply("cover 5 days")
    assert "needs a substitute" in text_of(bea.reply("invite cleo@example.org"))
    link = f"/join/{game.seats.get(number=0).key}/"
    assert link not in page(bea, game)
    person("Cleo").browser.post(link)
    assert game.seats.get(number=0).player == ada.player


def test_cover_of_all_games_takes_in_a_new_one_and_lets_one_be_taken_back(ada, bea, game):
    assert "all your games" in text_of(ada.reply("vacation 20 days with a bot"))
    works = sit(ada, bea)
    assert (bea.sees(works)["waiting_on_me"], ada.player.vacations.count()) == (True, 0)
    assert not [mail for mail in ada.mails("turn") if works.name in mail["Subject"]]
    assert ada.browser.get("/").text.count("A bot covers for you until") == 2
    assert "again" in press(ada, game, "back")
    bea.reply("vacation 1 day")
    assert [g.seats.get(player=ada.player).bot for g in (game, works)] == ["", "steady"]
    assert "no longer covers" in text_of(ada.reply("back"))
    assert works.seats.get(player=ada.player).person == ada.player


def test_a_table_with_everyone_covered_waits_for_the_first_to_return(calendar, ada, bea, game):
    ada.reply("cover 10 days")
    assert "Nobody else is playing" in text_of(bea.reply("cover 5 days"))
    before = (len(ada.mails()), len(bea.mails()), bea.sees(game)["phase"])
    calendar.wait(days=4)
    assert (len(ada.mails()), len(bea.mails()), bea.sees(game)["phase"]) == before
    assert "Waiting for Bea (away until Sat 12:00 UTC)" in page(ada, game)
    calendar.wait(days=1)
    assert "welcome back, your move by Sun 12:00" in bea.mail()["Subject"]
    bea.reply("auto")
    assert (covered_turns(), missed()) == (2, 0)


@pytest.mark.parametrize("rival", ["steady", "resigns"])
def test_bots_do_not_play_on_behind_the_last_persons_back(calendar, ada, bea, rival):
    game = seat_up(ada, "steady" if rival == "steady" else bea)
    phase = ada.sees(game)["phase"]
    ada.reply("cover 5 days")
    if rival == "resigns":
        press(bea, game, "resign")
    calendar.wait(days=4)
    assert ada.sees(game)["phase"] == phase + (rival == "resigns")
    assert ada.order(game, "auto").json()["submitted"]


def test_a_moment_of_cover_renews_no_deadline(calendar, ada, game):
    due = ada.sees(game)["deadline"]
    calendar.wait(hours=10)
    ada.reply("cover 1 day\ncover off")
    assert (ada.sees(game)["deadline"], covered_turns()) == (due, 0)


def test_cover_is_booked_ahead_changed_and_cancelled(calendar, ada, bea):
    game = seat_up(ada, bea, deadline_hours=720)
    ada.reply("cover 3-4 March")
    assert "is cancelled" in text_of(ada.reply("Cancel my cover"))
    ada.reply("cover from Friday to Sunday")
    assert "from Fri 5 Mar 00:00 until Tue 9 Mar 23:59" in text_of(
        ada.reply("extend cover to 9 March")
    )
    calendar.wait(days=3)
    assert covered_turns() == 0
    calendar.wait(days=1)
    assert (covered_turns(), Cover.objects.get().game) == (1, game)
    assert "1 to 60 days" in text_of(ada.reply("cover 61 days"))
    assert "Say for how long" in text_of(ada.reply("cover for me"))


def event_game(ada, bea, **terms):
    tournament = TournamentDriver(ada, 1, **terms)
    enter(bea, tournament)
    return tournament.start().tables()[0].game


def test_no_bot_covers_where_an_event_forbids_aids(calendar, ada, bea):
    game = event_game(ada, bea, aids=False)
    assert "forbids aids" in press(bea, game, "cover", last="2027-03-05")
    answer = text_of(bea.reply("cover 5 days in all games", to=bea.mail("turn")))
    assert f"No bot may cover in {game}" in answer
    assert (bea.sees(game)["waiting_on_me"], covered_turns()) == (True, 0)
    due = bea.sees(game)["deadline"]
    bea.reply("vacation 5 days")
    assert bea.sees(game)["deadline"] > due


def test_an_events_table_with_everyone_covered_moves_once_a_deadline(calendar, ada, bea):
    game = event_game(ada, bea)
    until = game.created_at + 20 * DAY
    for seat in game.seats.all():
        Cover.objects.create(player=seat.player, starts_at=game.created_at, ends_at=until)
    calendar.wait(minutes=1)
    mails, phase = len(bea.mails()), bea.sees(game)["phase"]
    calendar.wait(hours=2 * game.deadline_hours)
    assert (bea.sees(game)["phase"], missed(), len(bea.mails())) == (phase + 2, 0, mails)


def test_cover_is_exported_and_erased_with_the_account(ada, bea, game):
    ada.reply("cover 5 days")
    assert ada.browser.get("/profile/export.json").json()["cover"][0]["game"] == game.name
    ada.browser.post("/profile/delete/", {"word": "delete"})
    ada.worker.run()
    seat = game.seats.get(number=0)
    assert (Cover.objects.count(), seat.covered_until, seat.is_left) == (0, None, True)


@pytest.mark.slow(reason="a whole game")
def test_a_covered_players_result_is_mailed_and_is_their_own(ada, bea, game):
    ada.reply("cover 30 days")
    while (seen := bea.sees(game))["status"] == "running":
        bea.api("POST", f"games/{game}/orders", {"phase": seen["phase"], "text": "auto"}, run=False)
        bea.worker.run(but="mailroom.")
    bea.worker.run()
    seat = Game.objects.get().seats.get(number=0)
    assert (len(ada.mails("result")), seat.person, seat.starter_absent) == (1, ada.player, False)
    assert (seat.turns, seat.turns_covered) == (1, covered_turns())
    assert (reliability.reliability(ada.player), reliability.reliability(bea.player)) == (None, 100)


def test_news_after_cover_repeats_no_round_and_quotes_the_bot(ada, bea):
    game = express_game(ada, bea)
    play_until(game, [ada, bea], "R2 turn", mail=True)
    ada.reply("cover until Friday")
    quoted = f'R2 turn for you, as "{"; ".join(Order.objects.get(channel="cover").steps)}"'
    assert quoted in text_of(ada.reply("back"))
    bea.order(game, "auto")
    game.refresh_from_db()
    text, seat = text_of(ada.mail("turn")), game.seats.get(number=0)
    round_2 = history.recap(seat.game, seat, ["Ada", "Bea"], seat.game.phase_number - 1)
    told = " ".join(text.partition("SINCE YOUR LAST TURN")[2].partition("THE ROAD")[0].split())
    assert told.startswith("* " + " * ".join([*round_2, f"A bot finished {quoted}"]))
