from collections import Counter
from dataclasses import replace

import pytest

from games.engines.core.events import Event
from games.engines.core.simulation.measures import Course, Facts
from games.engines.core.simulation.simulate import play
from games.engines.core.simulation.survey import aims_of, batch_of, measure
from games.engines.steampunk_rally.measures import (
    LAST_TWO,
    MOVED,
    PEAK,
    add_course,
    facts,
    main_kind,
)
from games.engines.steampunk_rally.title import TITLE

ENGINE = TITLE.engine(TITLE.content({"edition": "classic"}))


class Started(Exception):
    pass


def start(bot, seed):
    """The state as round 1 opens."""

    def stop(state):
        raise Started(state)

    with pytest.raises(Started) as started:
        play(ENGINE, TITLE.check({}, 4), [TITLE.bot(bot)] * 4, seed, stop)
    return started.value.args[0]


def test_steady_bots_reach_every_inventor_evenly():
    dealt = Counter(r.inventor for n in range(120) for r in start("steady", f"even/{n}").racers)
    assert dealt.keys() == ENGINE.content.inventors.keys()
    even = dealt.total() / len(dealt)
    # Chi-squared, which an even deal of 16 passes 999 times in 1,000.
    assert sum((games - even) ** 2 / even for games in dealt.values()) < 38


def test_a_sold_card_is_offered_but_not_taken_and_only_firing_is_use():
    gold = [card.name for card in ENGINE.content.cards.values() if card.deck == "gold"]
    part, sold = gold[:2]
    events = [
        Event("attached", 1, (part,)),
        Event("sold-for-cogs", 2, (part, 1)),
        Event("sold-for-dice", 0, (sold, "h")),
        Event("used", 1, ("s3 s4", part, 2)),
        Event("too-few-pips", 1, ("h1", part, 3)),
        Event("exploded", 3, (sold,)),
    ]
    found = facts(ENGINE, start("random", "facts"), events)
    assert (found.offered[part], found.taken[part], found.used[part]) == (2, 1, 1)
    assert (found.offered[sold], found.taken[sold], found.used[sold]) == (1, 0, 0)
    assert [part in held for held in found.held] == [False, True, False, False]
    assert found.ways == ["", "Steam", "", ""]
    assert found.happenings["explosion"] == 1


def test_the_main_kind_of_dice_goes_by_dice_then_pips_and_never_fusion():
    assert main_kind(["h1", "h1", "e6", "f9", "f9", "f9"]) == "Heat"
    assert main_kind(["h1", "e6"]) == "Electricity"
    assert main_kind(["h3", "s3"]) == ""


def test_the_aims_follow_the_options():
    def aims(seats=4, **options):
        return aims_of(TITLE, batch_of(TITLE, options, ["steady"] * seats, 1, "aims"))

    classic, mars = aims(), aims(preset="red-planet")
    assert (classic.character_wins.band, classic.seat_wins.band) == ((0.2, 0.3), (0.22, 0.28))
    assert (classic.rounds.band, classic.leader_wins.band) == ((6, 8), (0.4, 0.55))
    assert mars.rounds.band is aims(seats=3).leader_wins.band is None
    assert set(mars.characters).isdisjoint(classic.characters)
    extra = {piece.kind for piece in mars.pieces} - {piece.kind for piece in classic.pieces}
    assert extra == {"project", "tripod"}


@pytest.mark.parametrize(
    ("seats", "options", "bands"),
    [
        (4, {}, [(0.7, 1), (0, 13), (0, 0.5)]),
        (3, {"preset": "red-planet", "express": "on"}, [(0.7, 1), (0, 13), (0, 0.5)]),
        (4, {"length": "short"}, [(0.7, 1), (0, 13), None]),
        (4, {"preset": "first-fusion"}, [None, (0, 13), None]),
        (1, {}, [None, None, None]),
    ],
)
def test_the_pace_is_judged_only_where_its_aims_make_sense(seats, options, bands):
    aims = aims_of(TITLE, batch_of(TITLE, options, ["steady"] * seats, 1, "aims"))
    paces = aims.by_round[MOVED], aims.medians[PEAK], aims.medians[LAST_TWO]
    assert [pace.aim.band for pace in paces] == bands


def test_ground_is_gained_only_by_ending_nearer_the_finish_and_no_distance_has_no_share():
    found, scores = Facts([]), [[0, 0, 0], [2, 0, 5], [2, 1, 9], [6, 0, 4], [8, 0, 5]]
    add_course(ENGINE, found, Course(scores, [3, 4, 5]))
    assert found.by_round == {MOVED: [2, 2, 1, 2]}
    assert found.medians == {PEAK: [3, 4, 5], LAST_TWO: [0.75, 0]}


@pytest.mark.parametrize("express", ["off", "on"])
def test_the_peak_is_a_racers_largest_machine_at_any_moment(express):
    sizes = [[], []]

    def watched(engine, seen, choices, rng):
        sizes[seen.seat].append(len(seen.racers[seen.seat].parts))
        return TITLE.bot("random")(engine, seen, choices, rng)

    title = replace(TITLE, bots={"watched": watched})
    batch = batch_of(title, {"express": express}, ["watched"] * 2, 1, "peak")
    assert measure(title, batch, 0).facts.medians[PEAK] == list(map(max, sizes))
