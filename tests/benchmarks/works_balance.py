"""How Steam Works plays between steady bots. See docs/steam-works.md.

python -m tests.benchmarks.works_balance [GAMES [GAMES_OF_FOUR [SEED]]]

Exits with 1 if an aim is missed. Win rates need some thousands of four-seat games.
"""

import sys
from collections import Counter
from time import process_time

from games.engines.core.simulate import Tally, play, simulate
from games.engines.steam_works.bots import steady
from games.engines.steam_works.seat import split_space
from games.engines.steam_works.steps import Action, Activate, Use
from games.engines.steam_works.title import TITLE

ENGINE = TITLE.fullest_engine()
TILES = ENGINE.content.tiles
MIXED = {"personas": "mixed"}
SHARES, SIDE_WINS, SEAT_WINS = (0.20, 0.45), (0.17, 0.33), (0.22, 0.28)


class Figures:
    def __init__(self, seats, games, seed):
        self.tally, self.thinking = Tally(), 0
        self.points, self.seat_wins = Counter(), Counter()
        self.built, self.used = Counter(), Counter()
        began = process_time()
        for number in range(games):
            self.add(play(ENGINE, MIXED, [self.watch] * seats, f"{seed}/{seats}/{number}"))
        self.seconds = process_time() - began

    def watch(self, engine, seen, choices, rng):
        began = process_time()
        step = steady.choose(engine, seen, choices, rng)
        self.thinking += process_time() - began
        if isinstance(step, Action) and step.by:
            self.used[step.by] += 1
        if isinstance(step, Use | Activate) and not step.space.startswith("p"):
            self.used.update(carriers(seen.works, step.space))
        return step

    def add(self, played):
        standings = played.result.standings
        self.tally.add(["steady"] * len(standings), played)
        winners = [standing.seat for standing in standings if standing.place == 1]
        self.seat_wins.update(dict.fromkeys(winners, 1 / len(winners)))
        built, clocks = [], 0
        for event in played.events:
            built += {"built": event.facts[1:], "added": event.facts[:1]}.get(event.kind, ())
            clocks += event.kind == "clock"
            # These two need no step.
            self.used["automaton"] += event.kind == "automaton"
            if event.kind == "gained" and event.facts[0]:
                self.used[event.facts[0]] += 1
        tiles = sum(TILES[tile].points for tile in built)
        chips = sum(standing.score for standing in standings) - tiles - clocks
        self.points.update(tiles=tiles, clocks=clocks, chips=chips)
        self.built.update(built)

    @property
    def shares(self):
        return {part: points / self.points.total() for part, points in self.points.items()}

    @property
    def neglected(self):
        """Tiles never built, or never used. Chrome has no use."""
        useful = {key for key, tile in TILES.items() if tile.effect or tile.role != "component"}
        return [k for k in TILES if not self.built[k] or (k in useful and not self.used[k])]


def carriers(works, space):
    """The source at a space, and the modifiers that its power goes through."""
    number, letter = split_space(space)
    parts = works.devices[number - 1].parts
    [outlet] = [o for o in ENGINE.content.workshop.outlets(parts) if o.letter == letter]
    source = parts[outlet.part]
    yield outlet.tile
    for powered in outlet.powered:
        yield from ["iterator"] * powered.iterators
        if abs(parts[powered.part].x - source.x) + abs(parts[powered.part].y - source.y) > 1:
            yield "converter"


def against_random(games, seed):
    """The share that one steady wins from three random."""
    tally = Tally()
    for seating, played in simulate(TITLE, MIXED, ["steady", *["random"] * 3], games, seed):
        tally.add(seating, played)
    return tally.win_share_by_bot["steady"]


def show(label, rates, aim):
    """Prints the rates, and says if all are within the aim."""
    missed = [name for name, rate in rates.items() if not aim[0] <= rate <= aim[1]]
    words = (f"{name} {rate:.1%}{' MISSED' * (name in missed)}" for name, rate in rates.items())
    print(f"  {label}:", ", ".join(words), flush=True)
    return not missed


def report(seats, games, seed):
    figures = Figures(seats, games, seed)
    tally = figures.tally
    print(
        f"{seats} seats, {games} games: median {tally.median_rounds:.0f} rounds, "
        f"{tally.waits / games:.0f} turns, {figures.points.total() / games / seats:.1f} points a "
        f"seat, {figures.seconds / games * 1000:.0f} ms of which the bots "
        f"{figures.thinking / games * 1000:.0f}"
    )
    met = show("ended", {"by the rules": tally.finished / games}, (0.99, 1))
    # Two players earn no clocks.
    met &= show("points", figures.shares, SHARES if seats > 2 else (0, 1))
    if seats == 4:
        by_seat = {seat + 1: figures.seat_wins[seat] / games for seat in range(seats)}
        met &= show("wins by seat", by_seat, SEAT_WINS)
        met &= show("wins by side", tally.win_rate_by_character, SIDE_WINS)
        for label, counts in (("built", figures.built), ("used", figures.used)):
            rarest = sorted(counts, key=counts.get)[:5]
            print(f"  least {label}, a game:", *(f"{k} {counts[k] / games:.2f}" for k in rarest))
        print("  never built or never used:", *figures.neglected or ["none"])
        met &= not figures.neglected
    return met


def main(games="150", games_of_four="2200", seed="balance"):
    met = [report(n, int(games_of_four if n == 4 else games), seed) for n in TITLE.seats]
    print(f"One steady and three random, {games} games")
    met.append(show("wins", {"steady": against_random(int(games), seed)}, (0.9, 1)))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
