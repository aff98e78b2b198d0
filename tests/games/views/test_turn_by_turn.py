"""Looking back on a game of many one-seat phases."""

import pytest
from django.core.management import call_command

from games import stored
from games.engines.core.events import Event, Told
from games.models import Channel, Game, Hand
from games.queries import history
from tests.support.pages import WORKS, page, words


@pytest.fixture
def works(ada, short_works, monkeypatch):
    """Ada and two bots that pass whenever they can, so that the order of play is plain."""
    steady = WORKS.bots["steady"]

    def passer(engine, seen, choices, rng):
        passes = (step for step in choices if engine.format(step) == "pass")
        return next(passes, None) or steady(engine, seen, choices, rng)

    monkeypatch.setitem(WORKS.bots, "random", passer)
    short_works(3)
    game = ada.host("random", "random", title=WORKS.id)
    game.refresh_from_db()
    return game


def leave_to_the_bots(ada, game):
    ada.order(game, "auto", run=False)
    game.seats.update(bot="steady")
    ada.worker.run()
    game.seats.filter(player=ada.player).update(bot="")
    game.refresh_from_db()


def test_the_news_runs_in_order_by_rounds_and_reaches_back_past_queued_turns(ada, works):
    seat, mine = works.seats.get(player=ada.player), works.phase_number
    ada.order(works, "pass\nqueue pass")
    works.refresh_from_db()
    assert seat.hands.filter(order__channel=Channel.QUEUE).count() == 1
    assert history.last_turn(works, seat) == mine
    news = page(ada, f"/g/{works.name}/", sheet="news").find_class("news")[0]
    assert news.xpath(".//h3/text()") == ["Round 1", "Round 2"]
    told = news.xpath(".//details/ul/li")
    passes = [n for n, line in enumerate(told) if line.text.startswith("You passed")]
    assert [told[n].get("class") for n in passes] == ["mine", "mine"]
    assert passes[1] - passes[0] > 2  # The bots' turns stand between them.


def test_a_turn_made_only_of_details_still_has_a_headline(works, monkeypatch):
    monkeypatch.setattr(type(stored.engine(works)), "tell", lambda _, e, *to: Told(e.kind, True))
    told = history.describe_events(works, [Event("sent", 1), Event("paid", 1)], [], None)
    assert [(line.text, line.detail) for line in told] == [("sent", False), ("paid", True)]


def test_a_finished_game_reads_by_rounds_and_counts_under_its_title(ada, works, tmp_path, capsys):
    leave_to_the_bots(ada, works)
    turns = Hand.objects.filter(seat__game=works, must_act=True).count()
    log = page(ada, f"/g/{works.name}/log/", order="oldest")
    assert log.xpath("//main//h2/text()") == ["Round 1", "Round 2", "Round 3"]
    assert (len(log.find_class("deed")), len(log.xpath("//main//h3"))) == (turns, 1)

    replay = page(ada, f"/g/{works.name}/replay/", step=2)
    assert replay.xpath("//optgroup/@label") == ["Round 1", "Round 2", "Round 3"]
    mover = Hand.objects.get(seat__game=works, phase__number=2, must_act=True).seat
    assert replay.find_class("part")[0].get("id") == f"seat-{mover.number}"
    assert replay.xpath("//option[@selected]/text()")[0].startswith("R1 turn 2: ")
    starts = [phase for phase in works.phases.order_by("number") if phase.label.endswith(" turn 1")]
    assert replay.find_class("by-round")[0].xpath("a/@href") == [
        f"?step={phase.number}" for phase in starts
    ]
    # With no phase before the first round, the chart still has a start and a column a round.
    scores = {row["seat"]: row["score"] for row in works.result["standings"]}
    rows = [row.xpath("td/text()") for row in replay.xpath("//*[@id='chart']//tbody/tr")]
    assert [(len(row), int(row[-1])) for row in rows] == [(3, score) for score in scores.values()]
    assert "Were the draws fair? ✓ The seed fits its hash." in words(replay)

    (path := tmp_path / "record.json").write_bytes(
        ada.api("GET", f"games/{works.pk}/record").content
    )
    call_command("verify", path)
    assert f"Replayed {turns} phases to the same result" in capsys.readouterr().out

    career = words(page(ada, f"/players/{ada.player.pk}/").find_class("career")[0])
    assert career.startswith("Steam Works Played 1 ")
    assert "Favourite personas" in career
    ada.browser.post(f"/g/{works.name}/rematch/")
    again = Game.objects.get(rematch_of=works)
    assert (again.title, again.pace, again.seats.count()) == (WORKS.id, works.pace, 3)
