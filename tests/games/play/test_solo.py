"""Playing alone: no clock, no rivals, little mail, and personal bests."""

import pytest
from django.utils import timezone

from games.models import Game, Hand, Remark
from games.queries import solo
from tests.support.people import play_until


def start(one, **form):
    one.browser.post("/solo/", {"preset": "classic", **form})
    one.worker.run()
    return Game.objects.latest("pk")


def text(mail):
    return mail.get_body(["plain"]).get_content()


def copy_of(game, name, score, **fields):
    """Another finished game like this one, without the time that it takes to play."""
    seat, phases = game.seats.get(), list(game.phases.filter(number__gte=game.phase_number - 1))
    standing = game.result["standings"][0] | {"score": score}
    other = Game.objects.get(pk=game.pk)
    fields |= {"pk": None, "name": name, "key": name, "finished_at": timezone.now()}
    for field, value in (fields | {"result": game.result | {"standings": [standing]}}).items():
        setattr(other, field, value)
    other.save()
    seat.key = name
    for row in (seat, *phases):
        row.pk, row.game = None, other
        row.save()
    return other


def test_on_the_page_a_turn_resolves_at_once_and_only_a_game_left_lying_is_mailed(calendar, ada):
    game = start(ada)
    for phase in range(1, 4):
        form = {"phase": phase, "revision": 0, "text": "auto"}
        page = ada.browser.post(f"/g/{game}/orders/", form, headers={"HX-Request": "true"}).text
        assert f'data-phase="{phase + 1}"' in page
        calendar.wait(minutes=15)
    assert not [words for words in ("Table talk", "Time and seats") if words in page]
    assert not ada.mails()
    calendar.wait(days=90)
    assert [mail["X-Rally-Kind"] for mail in ada.mails()] == ["turn"]
    assert Hand.objects.get(awaited=True).deadline is None
    assert "no table talk" in ada.order(game, "say hello").json()["told"][0]
    assert not Remark.objects.exists()


@pytest.mark.slow(reason="whole games")
def test_a_solo_game_ends_with_a_score_sheet_and_keeps_personal_bests(ada, bea):
    game = ada.host(deadline_hours=2, options={"track": "hoverdrome"})
    assert (game.solo, game.rated, bool(game.pace)) == (True, False, False)
    play_until(game, [ada], "finished")
    points, result = solo.points(game), ada.mail("result")
    assert f"you scored {points} point" in result["Subject"]
    assert "first score for Classic, Hoverdrome (with auto or hints)" in text(result)
    assert sum(line[1] for line in solo.score(game, game.seats.get()).sheet) == points
    assert "Play again" in ada.browser.get(f"/g/{game}/").text
    assert "You won" not in ada.browser.get("/").text

    def verdict(*args, **fields):
        other = copy_of(game, *args, **fields)
        return solo.score(other, other.seats.get()).verdict

    assert "stays at" in verdict("level", points)
    assert f"up from {points}" in verdict("better", 900)
    assert "no personal best" in verdict("packed", 999, pack_name="Mine")
    assert "first score" in verdict("unaided", 7, used_auto=False)
    left = copy_of(game, "left", 998)
    left.seats.update(bot="steady")
    assert "first score" in solo.score(game, game.seats.get()).verdict
    bests = [(best["score"], best["with_auto"]) for best in ada.api("GET", "bests").json()]
    assert bests == [(7, False), (900, True)]
    assert len(ada.browser.get("/profile/export.json").json()["personal_bests"]) == 2
    assert "<strong>900" in ada.browser.get("/solo/").text
    profile = bea.browser.get(f"/players/{ada.player.pk}/").text
    assert ("<strong>900" in profile, "Won" in profile, "better" in profile) == (True, False, False)

    ada.reply("Play again", result)
    again = game.rematches.get()
    assert (again.solo, again.options) == (True, game.options)
    Game.objects.filter(pk=again.pk).update(status="cancelled")
    assert ada.browser.post(f"/g/{game}/rematch/").url != again.get_absolute_url()


@pytest.mark.parametrize(("lines", "used"), [("try\nauto", False), ("auto\nauto", True)])
def test_auto_marks_a_game_only_when_it_plays(ada, lines, used):
    ada.order(game := start(ada), lines)
    game.refresh_from_db()
    assert game.used_auto is used


def test_solo_by_mail_answers_at_once_even_with_a_digest(ada):
    ada.host("random")
    ada.reply("digest 08:00\nnew solo mars")
    game = Game.objects.get(solo=True)
    turn = next(mail for mail in ada.mails("turn") if mail["X-Rally-Game"] == game.name)
    answer = ada.reply("auto", turn)
    assert (answer["X-Rally-Kind"], answer["X-Rally-Phase"]) == ("turn", "2")
    assert "for you alone" in text(ada.reply("new solo with 2 bots", answer))
    assert "no need to pause" in text(ada.reply("pause 2 days", answer))


def test_what_is_not_for_solo_is_not_offered(ada):
    page = ada.browser.get("/solo/").text
    assert 'name="on-ramp"' not in page
    assert 'value="first-fusion"' not in page
    refused = ada.api("POST", "games", ada.table_with() | {"options": {"preset": "first-fusion"}})
    assert "not for a solo game" in refused.json()["detail"]
