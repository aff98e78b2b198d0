"""Ratings follow corrections, voids and late arrivals, as if worked out from scratch."""

from collections import Counter
from datetime import timedelta
from math import exp, sqrt
from random import Random

import pytest
from django.test import TestCase

from accounts.auth import guests
from games import account_deletion
from games.models import Game
from games.play import refereeing
from ratings import leaderboards, recalculation, updates
from ratings.models import RatedGame, Rating
from tests.support.rows import NOON, TITLE, finished, player

pytestmark = pytest.mark.django_db
LATER = NOON + timedelta(days=30)


def catch_up():
    while updates.sweep(LATER):
        pass


def figures(*players):
    catch_up()
    found = updates.figures([one.pk for one in players], TITLE)
    return [found.get(one.pk) for one in players]


def delete(one):
    with TestCase.captureOnCommitCallbacks(execute=True):
        account_deletion.delete_account(one, LATER)


@pytest.fixture
def three():
    return [player(name) for name in ("Ada", "Bea", "Cleo")]


def test_ratings_follow_a_correction_a_void_and_a_restoration(three):
    game = finished(*three)
    assert figures(*three) == [1600, 1500, 1400]
    refereeing.rule(game, places=[3, 1, 2])
    assert leaderboards.changes(game.pk) is None  # The page shows no change that is out of date.
    assert figures(*three) == [1400, 1600, 1500]
    refereeing.rule(game, void=True)
    assert (figures(*three), leaderboards.changes(game.pk)) == ([None] * 3, {})
    refereeing.rule(game)
    assert figures(*three) == [1600, 1500, 1400]


def test_a_correction_lifts_a_forfeit_as_it_does_in_the_standings(three):
    ada, bea, _ = three
    game = finished({"player": ada, "resigned": True, "bot": "steady"}, bea)
    assert figures(ada, bea) == [1450, 1550]
    refereeing.rule(game, places=[1, 2])
    assert figures(ada, bea) == [1550, 1450]


def test_a_game_stored_with_an_old_finish_is_rated_before_the_later_ones(three):
    ada, bea, _ = three
    later = finished(ada, bea, minute=60 * 24 * 20)
    catch_up()
    finished(bea, ada)
    catch_up()
    assert RatedGame.objects.get(game=later).changes["0"][0] == 1450


def test_nobodys_rating_moves_because_a_rival_left_or_a_guest_signed_in(three):
    ada, bea, cleo = three
    guest, dot = player("Gus", email="g@guest.invalid"), player("Dot")
    first = finished(ada, bea)
    # Cleo's seat was lent, and a lent seat's owner is forgotten with their account.
    finished({"player": player("Sub"), "starter": cleo, "owner": cleo}, guest, ada, bea, minute=1)
    before = figures(ada, bea)
    delete(cleo)
    guests.merge(guest, dot)
    for void in (True, False):
        refereeing.rule(first, void=void)
        catch_up()
    assert figures(ada, bea, cleo, dot) == [*before, None, None]
    assert [set(record.changes) for record in RatedGame.objects.order_by("pk")][1] == {"2", "3"}


def test_a_sweep_is_bounded_and_shows_no_rating_from_part_way(three, monkeypatch):
    ada, bea, _ = three
    first, *_ = [finished(ada, bea, minute=minute) for minute in range(5)]
    (before,) = figures(ada)
    monkeypatch.setattr(recalculation, "GAMES_A_BATCH", 2)
    refereeing.rule(first, places=[2, 1])
    seen = []
    while updates.sweep(LATER):
        seen.append(Rating.objects.get(player=ada).figure)
    assert seen == [before, before]
    assert figures(ada) != [before]


def test_a_correction_leaves_alone_the_games_that_it_does_not_touch(three, monkeypatch):
    first = finished(*three)
    finished(player("Dot"), player("Eve"), minute=1)
    finished(*three[:2], minute=2)
    catch_up()
    rated, rate = [], recalculation._rate
    monkeypatch.setattr(recalculation, "_rate", lambda s: rated.append(len(s)) or rate(s))
    refereeing.rule(first, places=[3, 2, 1])
    catch_up()
    assert rated == [3, 2]


def from_scratch(history):
    """Weng and Lin's Bradley-Terry update, written out, over the games in order of finishing."""
    skills, played, changes = {}, Counter(), {}
    for game in sorted(history, key=lambda game: (game["minute"], game["id"])):
        ranks = {seat: game["ranks"][seat] for seat in game["rated"]}
        changes[game["id"]] = {}
        if game["void"] or len(ranks) < 2:
            continue
        keys = {seat: (game["rated"][seat], game["title"]) for seat in ranks}
        old = {seat: skills.get(keys[seat], (1500, 200)) for seat in ranks}
        for seat, (mu, sigma) in old.items():
            variance, gain, certainty = sigma**2 + 10**2, 0, 0
            for rival in ranks.keys() - {seat}:
                spread = sqrt(variance + old[rival][1] ** 2 + 10**2 + 2 * 200**2)
                expected = 1 / (1 + exp((old[rival][0] - mu) / spread))
                scored = (ranks[seat] < ranks[rival]) + (ranks[seat] == ranks[rival]) / 2
                gain += variance / spread * (scored - expected)
                certainty += (sqrt(variance) / spread) ** 3 * expected * (1 - expected)
            skills[keys[seat]] = mu + gain, sqrt(variance * (1 - certainty))
            played[keys[seat]] += 1
            changes[game["id"]][seat] = [round(mu), round(mu + gain)]
    return {key: (*skill, played[key]) for key, skill in skills.items()}, changes


def add_game(rng, people, gone):
    seated = rng.sample(people, rng.randint(2, 4))
    places = [rng.randint(1, len(seated)) for _ in seated]
    quit = [rng.random() < 0.15 for _ in seated]
    seats = [{"player": one, "resigned": left} for one, left in zip(seated, quit, strict=True)]
    # Few different times, so that games arrive late and finish together.
    when = {"minute": 600 * rng.randrange(8), "title": rng.choice([TITLE, TITLE, "another"])}
    ranks = [9 if left else place for place, left in zip(places, quit, strict=True)]
    return when | {
        "id": finished(*seats, places=places, **when).pk,
        "rated": {seat: one.pk for seat, one in enumerate(seated) if one.pk not in gone},
        "as_played": ranks,
        "ranks": ranks,
        "void": False,
    }


@pytest.mark.parametrize("seed", range(4))
def test_ratings_after_any_corrections_equal_ratings_worked_out_from_scratch(seed, monkeypatch):
    rng = Random(seed)
    monkeypatch.setattr(updates, "GAMES_A_SWEEP", rng.randint(1, 4))
    monkeypatch.setattr(recalculation, "GAMES_A_BATCH", rng.randint(2, 8))
    people, gone, history = [player(f"P{n}") for n in range(7)], set(), []
    for step in range(1, 46):
        act = rng.choice(["play", "play", "correct", "restore", "void"]) if history else "play"
        if act == "play":
            history.append(add_game(rng, people, gone))
        else:
            game = rng.choice(history)
            size = len(game["ranks"])
            places = [rng.randint(1, size) for _ in range(size)] if act == "correct" else []
            game |= {"ranks": places or game["as_played"], "void": act == "void"}
            refereeing.rule(Game(pk=game["id"]), places=places, void=game["void"])
        if rng.random() < 0.5:
            updates.sweep(LATER)  # Often only a part of the work.
        if step % 15:
            continue
        catch_up()
        skills, changes = from_scratch(history)
        stored = {(r.player_id, r.title): (r.mu, r.sigma, r.games) for r in Rating.objects.all()}
        assert stored == {key: pytest.approx(s) for key, s in skills.items() if key[0] not in gone}
        for game, record in zip(history, RatedGame.objects.order_by("game"), strict=True):
            shown = (seat for seat in changes[game["id"]] if game["rated"][seat] not in gone)
            assert record.changes == {str(seat): changes[game["id"]][seat] for seat in shown}
        if step == 15:
            delete(people[0])
            gone.add(people[0].pk)


def test_a_large_site_finds_new_games_at_once_and_old_ones_a_slice_at_a_time(three, monkeypatch):
    old = [finished(*three, minute=minute) for minute in range(3)]
    RatedGame.objects.create(game=finished(*three), finished_at=NOON)
    new = finished(*three, finished_at=LATER)
    monkeypatch.setattr(updates, "IDS_A_SLICE", 1)
    updates.sweep(LATER)
    assert RatedGame.objects.filter(game=new).exists()
    assert RatedGame.objects.filter(game__in=old).count() <= 1
    monkeypatch.setattr(updates, "IDS_A_SLICE", new.pk // 2 + 1)
    for minutes in range(2):
        updates.sweep(LATER + timedelta(minutes=minutes))
    assert not updates.waiting(LATER)
