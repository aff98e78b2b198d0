"""One run of the benchmark, once Django is set up."""

import re
from functools import partial
from pathlib import Path
from statistics import mean

from django.db import connection
from django.utils import timezone

from games.models import Game
from ratings import updates
from tests.benchmarks.load import client, stock, storage
from tests.benchmarks.load.figures import Row, at_most
from tests.benchmarks.load.playing import Playing
from tests.support.sites import Site

# The choice of inventors and two rounds; then a wait or more further, so that all kinds are met.
OPENING, SPREAD = 11, 5
WHOLE_GAME = 1000
SAMPLES = 40


def run(asked, env, postgres, folder, cleanup):
    def start(name, *options, **changed):
        (folder / name).mkdir()
        site = Site(folder / name, env | {"RALLY_API_PER_MINUTE": 10**6} | changed)
        cleanup.callback(site.stop)
        return site.start(*options)

    people = stock.people(asked.games)
    everyone = list(people)
    stock.floor_rows(asked.games)
    games = [stock.new_game(everyone, number) for number in range(asked.games)]
    for number, game in enumerate(games):
        stock.play(game, OPENING + number % SPREAD)
    stock.drop_mail()

    site = start("playing")
    playing = Playing(site, people, games)
    playing.one_wait()  # To warm up.
    playing.start_again()
    for _ in range(asked.pairs):
        playing.one_wait()
    playing.close()
    met = [row.report() for row in playing.rows] + _memory(site)
    assert "Traceback" not in site.log(), site.log()
    site.stop()

    met += _storage(everyone, games[:10])
    if asked.stored:
        copied = (stock.new_game(everyone, 0, open_seats=2), games[-1], games[0])
        sites = []
        for total in (asked.stored // 10, asked.stored):
            stock.fill_to(total, *copied)
            connection.close()
            copy = postgres.new_database(connection.settings_dict["NAME"])
            sites.append(start(str(total), "--web-only", DATABASE_URL=copy))
        met += _growth(sites, people, games[-1], asked.pairs) + _memory(sites[-1])
    return all(met)


def _memory(site):
    peaks = {role: max(map(_peak_megabytes, pids)) for role, pids in site.roles().items()}
    print("Peak resident MB:", ", ".join(f"{role} {peak:.0f}" for role, peak in peaks.items()))
    return [at_most("The largest process", max(peaks.values()), 200, "MB")]


def _peak_megabytes(pid):
    return int(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) * 1024e-6


def _storage(everyone, races):
    works = [stock.new_game(everyone, number, "steam-works") for number in range(3)]
    for game in (*races, *works):
        stock.play(game, WHOLE_GAME)
        assert game.status == Game.Status.FINISHED
    stock.drop_mail()
    updates.sweep(timezone.now())
    sizes = {
        name: [storage.kilobytes(game) for game in played]
        for name, played in (("race", races), ("Steam Works", works))
    }
    for name, each in sizes.items():
        print(f"A finished four-seat {name}: mean {mean(each):.0f} kB, most {max(each):.0f}")
    return [at_most("The largest finished race", max(sizes["race"]), 300, "kB")]


def _growth(sites, people, game, pairs):
    browser = people[game.host].browser

    def milliseconds(site, path, status):
        line = client.Connection(int(site.env["RALLY_PORT"]))
        took = 1000 / client.rate([line], [client.request(path, browser)] * SAMPLES, status)
        line.close()
        return took

    met = []
    for name, path, status in (
        ("A game's page, seen before", game.get_absolute_url(), 200),
        ("My games", "/", 200),
        ("The lobby", "/tables/", 200),
        ("The lobby's running games", "/tables/?show=running", 200),
        ("Every sweep", "/floor/sweep", 204),
    ):
        row = Row(f"{name}, ten times the games", "ms", most=1.5)
        few, many = (partial(milliseconds, site, path, status) for site in sites)
        few(), many()  # To warm up.
        for _ in range(pairs):
            row.measure(few, many)
        met.append(row.report())
    return met
