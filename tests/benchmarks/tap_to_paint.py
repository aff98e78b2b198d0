"""Bytes and time from a tap to its paint on a slow phone, for this code and the released commit.

Each runs as a real site on loopback, and they take turns at every step. The two deal other cards,
so what is compared is the median of the same kind of step in the same rounds.
"""

import argparse
import subprocess
import sys
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from itertools import zip_longest
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from tests import ROOT
from tests.support.browser import PHONE, launch
from tests.support.servers import PATIENCE, wait_for
from tests.support.sites import Site, shell

RELEASED = "7432117"
ONLY_THE_RELEASE_NEEDS = "django-template-partials>=25.1"
# Lighthouse's "slow 4G" and its mid-range phone.
NETWORK = {"latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 94_000}
NO_LIMITS = {"latency": 0, "downloadThroughput": -1, "uploadThroughput": -1}
CPU_SLOWDOWN = 4

FIGURES = {
    "wire": "bytes on the wire",
    "markup": "bytes of markup",
    "paint": "ms to paint",
    "acknowledged": "ms to acknowledge",
}
MAKE_PLAYERS = """
from io import StringIO
from django.core.management import call_command
from django.test import Client
from accounts.models import Player
for name in ("Ada", "Bea"):
    address, browser = f"{name.lower()}@example.org", Client()
    call_command("add_player", address, name=name, stdout=(said := StringIO()))
    browser.force_login(Player.objects.get(name=name))
    print(address, said.getvalue().split()[-1], browser.cookies["sessionid"].value)
"""


class Player:
    def __init__(self, site, address, token, session):
        self.site, self.address, self.token, self.session = site, address, token, session

    def api(self, method, path, body=None):
        status, answer = self.site.api(self.token, method, path, body)
        assert status < 300, answer
        return answer

    def host(self, title, *others):
        seats = [{"player": one.address} for one in (self, *others)]
        seats += [{"bot": "steady"}] * (4 - len(seats))
        game = self.api("POST", "games", {"title": title, "seats": seats})["name"]
        for other in others:
            other.api("POST", f"games/{game}/join")
        return game

    def sees(self, game):
        return self.api("GET", f"games/{game}")

    def next_turn(self, game):
        def due():
            seen = self.sees(game)
            return seen if seen["waiting_on_me"] or seen["result"] else None

        return wait_for(due, "the next turn")

    def order(self, seen, text):
        """Nothing comes of it if the game has moved on."""
        body = {"phase": seen["phase"], "text": text}
        self.site.api(self.token, "POST", f"games/{seen['name']}/orders", body)

    def visit(self, game):
        cookie = {"Cookie": f"sessionid={self.session}"}
        assert self.site.visitor().request("GET", f"/g/{game}/", None, cookie).status == 200


class Phone:
    """A game's page. It is slowed only while it is being timed."""

    def __init__(self, chromium, player, game):
        self.player, self.game, self.page = player, game, chromium.new_page(**PHONE)
        self.page.set_default_timeout(PATIENCE * 1000)
        cookie = {"name": "sessionid", "value": player.session, "url": player.site.url}
        self.page.context.add_cookies([cookie])
        self.page.add_init_script(path=Path(__file__).with_suffix(".js"))
        self._cdp = self.page.context.new_cdp_session(self.page)
        self._cdp.send("Network.enable")
        self.page.goto(f"{player.site.url}/g/{game}/")

    def close(self):
        self.page.close()

    def catch_up(self):
        seen = self.player.sees(self.game)
        current = f'#table[data-phase="{seen["phase"]}"][data-revision="{seen["revision"]}"]'
        self.page.keyboard.press("Escape")
        self.page.evaluate("htmx.trigger(document.body, 'look')")
        self.page.wait_for_selector(current)

    @contextmanager
    def slowed(self):
        self._throttle(NETWORK, CPU_SLOWDOWN)
        yield
        self._throttle(NO_LIMITS, 1)

    def _throttle(self, network, slowdown):
        self._cdp.send("Network.emulateNetworkConditions", {"offline": False, **network})
        self._cdp.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})

    def tap(self, pattern):
        """The figures of the first step whose line fits. None if the page has no such step."""
        if not (point := self.page.evaluate("pattern => aimAt(pattern)", pattern)):
            return None
        with self.slowed():
            self.page.touchscreen.tap(*point)
            return self.page.evaluate("window.timing")


def race(chromium, ada, bea, samples):
    """From the second round on, Ada sells her last two picks for dice, and places two dice."""
    game = ada.host("steampunk-rally")
    with closing(Phone(chromium, ada, game)) as phone:
        while not (seen := ada.next_turn(game))["result"]:
            position = seen["observation"]
            if position["round"] > 1 + samples // 2:
                return
            if position["round"] > 1 and position["wait"] == "pick" and position["pick"] > 2:
                yield from _pick(phone, seen)
            elif position["round"] > 1 and position["wait"] == "race":
                yield from _place_dice(phone, seen)
            ada.order(seen, "auto")


def _pick(phone, seen):
    phone.catch_up()
    if not (sale := phone.tap("^sell (?!.* cogs$)")):
        return
    yield "Race: sell a card", sale
    # The release hands a pick in with that tap, and today's page with one more.
    now = phone.player.sees(phone.game)
    is_open = now["waiting_on_me"] and now["phase"] == seen["phase"]
    more = phone.tap("^done$") if is_open else defaultdict(int)
    if more is not None:
        whole = {name: sale[name] + more[name] for name in ("wire", "markup", "paint")}
        yield "Race: sell a card and hand the pick in", whole


def _place_dice(phone, seen):
    if "roll" in seen["choices"]:
        phone.player.order(seen, "roll")
    for _ in range(2):
        now = phone.player.sees(phone.game)
        if now["waiting_on_me"] and now["phase"] == seen["phase"]:
            phone.catch_up()
            if figures := phone.tap("^use "):
                yield "Race: place a die", figures


def works(chromium, ada, bea, samples):
    """From Ada's eighth turn on, which is in the middle of the game."""
    game = ada.host("steam-works")
    for _ in range(7):
        ada.order(ada.next_turn(game), "auto")
    with closing(Phone(chromium, ada, game)) as phone:
        for _ in range(samples):
            if (seen := ada.next_turn(game))["result"]:
                return
            phone.catch_up()
            if figures := phone.tap("^use "):
                yield "Steam Works: place a mechanic", figures
            ada.order(seen, "auto")


def last_order(chromium, ada, bea, samples):
    """Ada's turn is in and she watches her page. Bea, who is at the table, sends the last order."""
    game, chance = ada.host("steampunk-rally", bea), Random(0)
    while ada.sees(game)["observation"]["wait"] != "pick":
        for one in (ada, bea):
            one.order(one.sees(game), "auto")
    with closing(Phone(chromium, ada, game)) as phone:
        while samples:
            seen = wait_for(lambda: _awaiting_only_people(ada, game), "the bots")
            bea.visit(game)
            ada.order(seen, "auto")
            if seen["waiting_on_me"] and bea.sees(game)["waiting_on_me"]:
                phone.catch_up()
                took = _time_to_next_phase(phone, bea, seen, pause_ms=chance.uniform(100, 3100))
                yield "The last order, on another player's page", {"paint": took}
                samples -= 1
            else:
                bea.order(seen, "auto")


def _awaiting_only_people(player, game):
    seen = player.sees(game)
    awaited = [seat for seat in seen["seats"] if seat["awaited"]]
    return seen if awaited and not any(seat["by_bot"] for seat in awaited) else None


def _time_to_next_phase(phone, last, seen, pause_ms):
    """The pause puts the order anywhere between two polls."""
    watch = "phase => { window.timing = paintedOnce(table => table.dataset.phase != phase) }"
    phone.page.evaluate(watch, seen["phase"])
    phone.page.wait_for_timeout(pause_ms)
    with phone.slowed():
        began = time.time() * 1000
        last.order(seen, "auto")
        return phone.page.evaluate("window.timing") - began


def export_release(folder):
    archive = subprocess.check_output(["git", "archive", RELEASED], cwd=ROOT)
    folder.mkdir()
    subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
    install = [sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*install, "--no-deps", "--target", folder, ONLY_THE_RELEASE_NEEDS], check=True)
    return folder


def start(code, folder, cleanup):
    folder.mkdir()
    site = Site(folder, command=(sys.executable, str(code / "manage.py")))
    cleanup.callback(site.stop)
    site.start()
    return [Player(site, *line.split()) for line in shell(site, MAKE_PLAYERS).splitlines()]


def report(released, today):
    for step, before in released.items():
        print(f"{step} ({len(today[step])} samples, and {len(before)} of the release)")
        for name in (name for name in FIGURES if name in before[0] and today[step]):
            old, new = ([each[name] for each in side] for side in (before, today[step]))
            print(
                f"  {median(new):.0f} against {median(old):.0f} {FIGURES[name]}: "
                f"ratio {median(new) / median(old):.2f}; at most {max(new):.0f} and {max(old):.0f}",
                flush=True,
            )


def main():
    scenes = {scene.__name__: scene for scene in (race, works, last_order)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--samples", type=int, default=6, help="of each step, where it can be made")
    parser.add_argument("--only", choices=scenes)
    asked = parser.parse_args()
    with ExitStack() as cleanup:
        folder = Path(cleanup.enter_context(TemporaryDirectory()))
        codes = {"released": export_release(folder / "code"), "today": ROOT}
        with ThreadPoolExecutor() as pool:
            sites = list(pool.map(lambda name: start(codes[name], folder / name, cleanup), codes))
        chromium = launch(cleanup.enter_context(sync_playwright()))
        for scene in [scenes[asked.only]] if asked.only else scenes.values():
            found = [defaultdict(list) for _ in sites]
            plays = [scene(chromium, *players, asked.samples) for players in sites]
            for pair in zip_longest(*plays):
                for side, sample in zip(found, pair, strict=True):
                    if sample:
                        side[sample[0]].append(sample[1])
            report(*found)


if __name__ == "__main__":
    main()
