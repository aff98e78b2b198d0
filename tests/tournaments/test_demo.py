import os

import pytest
from django.utils import timezone

from games.pace import DAY
from rally import cli
from tournaments import demo
from tournaments.models import Tournament


@pytest.mark.slow(reason="whole games")
def test_the_demo_is_a_league_in_mid_season_with_something_of_everything(
    ada, monkeypatch, short_races
):
    short_races(1)
    monkeypatch.setattr(demo, "_PHASE", 3 * DAY)  # So that the short races are still running.
    played = []
    event = demo.populate(ada.player, timezone.now(), lambda: played.append(1))
    assert (len(played), event.entrants.filter(status="entered").count()) == (demo.STEPS, 30)
    assert [round.status for round in event.rounds.all()] == ["finished", "running", "draft"]
    other = Tournament.objects.get(title="steam-works")
    assert (other.status, other.entrants.count()) == ("entry", 10)
    overview = ada.browser.get(f"{event.get_absolute_url()}dashboard/").context["overview"]
    assert {"message", "stalled", "overdue", "stand-in", "bounced"} <= {
        c.kind for c in overview.concerns
    }


def test_the_demo_takes_none_of_a_real_sites_settings(monkeypatch):
    real = {"DATABASE_URL": "x", "EMAIL_URL": "x", "RALLY_DATA_DIR": "real", "RALLY_PORT": "9"}
    monkeypatch.setattr(os, "environ", dict(real))
    cli._isolate_demo()
    assert (set(os.environ), os.environ["RALLY_PORT"]) == ({"RALLY_DATA_DIR", "RALLY_PORT"}, "9")
    assert os.listdir(os.environ["RALLY_DATA_DIR"]) == []
