"""Fusion's order lines as people type them. Their prose and near misses are in `mail_text`."""

import pytest

from games.engines.core import lines
from tests.games.engines.steampunk_rally.orders.mail_text import PROSE
from tests.games.engines.steampunk_rally.table import PROJECTS, Table

ENGINE = Table(options=PROJECTS).engine
WAYS = {
    "project b": ("Project B.", "project: b", "Keep project b", "secret project b"),
    "project moon": ("Project Moon",),
    "place crowd on 12": ("Place a Crowd tile on space 12", "put crowd on 12", "place crowds 12"),
    "place steam pony on 5": ("Put the Steam Pony at 5",),
    "place rails on 5": ("place rails 5",),
    "place none": ("Place no tile.",),
    "lower e3": ("Lower E3", "decrease e3", "reduce e3 by 1"),
    "lower f9 to 7": ("Lower F9 to F7",),
    "gear up winch": ("Gear-up the Winch", "gearup winch", "gear winch"),
    "gear up winch, slot 2": ("gear up winch slot 2",),
    "run h3 s4 e5": ("Run h3, s4 and e5", "run h3-s4-e5", "put h3 s4 e5 on my project"),
    "run 3 4 5 6": ("Run 3-4-5-6", "run 3,4,5,6"),
    "reveal": ("Reveal!", "reveal it", "Reveal my secret project", "reveal moon", "play project"),
    "reveal, cogs": ("reveal cogs", "reveal project cogs", "Reveal Moon Gun, cogs"),
    "canal h5 on wheel": ("Canal: discard h5 from the wheel",),
    "choose overcharge": ("Overcharge!", "Over charge", "overcharge it"),
    "choose no overcharge": ("Don’t overcharge",),
    "choose pay f5": ("Pay f5",),
    "use h4 on burner, overcharge": (
        *("use h4 on burner (overcharge)", "use h4 on burner and overcharge"),
        "use h4 on burner, with overcharge",
    ),
    "use h4 on burner, no overcharge": ("use h4 on burner no overcharge",),
    "use f7 on rover, steam slot": (
        *("Use F7 on Rover (steam slot)", "use f7 on rover in the steam slot"),
        "use fusion 7 on rover as steam",
    ),
    "use best fusion on rover": ("Put highest fusion die on the rover",),
}


@pytest.mark.parametrize(("meant", "ways"), WAYS.items())
def test_fusions_orders_survive_a_phone(meant, ways):
    for typed in (meant, *ways):
        reading = lines.read(typed, ENGINE.parse)
        assert [ENGINE.format(line.order) for line in reading.lines] == [meant], typed


@pytest.mark.parametrize(
    "line", ["project moon gunn", "choose moon gun", "keep b", "reveal dome, quickly"]
)
def test_a_near_miss_of_a_project_order_is_caught(line):
    [miss] = lines.read(line, ENGINE.parse).misses
    assert "'project " in miss.problem or "'reveal'" in miss.problem


def test_prose_stays_prose_in_a_game_with_projects():
    assert [line for line in PROSE if lines.read(line, ENGINE.parse) != lines.Reading()] == []
