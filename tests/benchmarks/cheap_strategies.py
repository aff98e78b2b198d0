"""Set one-idea strategies against each other and a master.

python -m tests.benchmarks.cheap_strategies TITLE [--games 200] [--effort STEPS] [--seed WORD]

A strategy is `steady` held to the steps that its idea allows, whenever there are any. Each table
is a master and three strategies drawn by lot. Exits with 1 if one wins more than a fair share.
Weak rivals flatter a strategy, so `--duel NAME` then sets it alone against three `steady` bots.
"""

import sys
from argparse import ArgumentParser
from collections import defaultdict
from random import Random
from statistics import mean
from string import ascii_lowercase

from msgspec.structs import replace

from games.engines.core.simulation.simulate import play
from games.engines.registry import find
from games.engines.steam_works.rules import steps as works
from games.engines.steampunk_rally.effects import tags_of
from games.engines.steampunk_rally.rules import steps as race
from tests.benchmarks import matches
from tests.benchmarks.races import EVERY_RACE

SEATS = 4
FIRST_MOVE = 4  # the round, for the strategy that sits still


def picking(wanted):
    """`wanted` judges a pick and its card."""

    def allows(engine, seen, step):
        return isinstance(step, race.PICKS) and wanted(step, engine.content.cards[step.card])

    return allows


def attaching(wanted):
    return picking(lambda step, card: isinstance(step, race.Attach) and wanted(card))


def one_colour(letter):
    return picking(
        lambda step, card: not isinstance(step, race.Attach) or {*card.slots} <= {letter}
    )


def giving(kind):
    return attaching(lambda card: any(effect.kind == kind for effect in card.effects))


def at_home(seen, step):
    if step.space.startswith("p"):
        return True
    return seen.works.devices[int(step.space.rstrip(ascii_lowercase)) - 1].owner == seen.seat


def building(wanted):
    return lambda engine, seen, step: not isinstance(step, works.Build) or wanted(len(step.tiles))


def placing(wanted):
    return lambda engine, seen, step: isinstance(step, works.Use) and wanted(seen, step)


STRATEGIES = {
    "steampunk-rally": {
        "attach everything": attaching(lambda card: True),
        "motion first": giving("motion"),
        "smooth motion first": giving("smooth"),
        "armour first": giving("reinforce"),
        "bulb parts first": attaching(lambda card: card.bulb),
        "boosts first": picking(lambda step, card: isinstance(step, race.Stash)),
        "only heat": one_colour("h"),
        "only steam": one_colour("s"),
        "only electricity": one_colour("e"),
    },
    "steam-works": {
        "never build": lambda engine, seen, step: not isinstance(step, works.Build | works.Add),
        "always build": lambda engine, seen, step: isinstance(step, works.Build | works.Add),
        "small devices": building(lambda tiles: tiles <= 2),
        "big devices": building(lambda tiles: tiles >= 4),
        "stay at home": placing(at_home),
        "always visit": placing(lambda seen, step: not at_home(seen, step)),
        "hoard tiles": lambda engine, seen, step: isinstance(step, works.Take | works.Draw),
    },
}
OPTIONS = {"steampunk-rally": EVERY_RACE, "steam-works": [{"personas": "mixed"}]}


def held_to(allows, steady):
    def choose(engine, seen, choices, rng):
        allowed = [step for step in choices if allows(engine, seen, step)]
        return steady(engine, seen, allowed or choices, rng)

    return choose


def sitting_still(steady):
    """Until round 4 it sells for no dice and fires no motor, though its bulb may still move it."""

    def moves(engine, card):
        return "moves" in tags_of(engine.content.cards[card].effects)

    def allows(engine, step):
        if isinstance(step, race.Sell):
            return step.reward == "cogs"
        if isinstance(step, race.Play):
            return not moves(engine, step.card)
        return not isinstance(step, race.Rails)

    def filled(engine, part):
        slots = engine.content.cards[part.card].slots * moves(engine, part.card)
        return replace(part, dice=[f"{colour}1" for colour in slots], fused="") if slots else part

    def choose(engine, seen, choices, rng):
        if seen.round >= FIRST_MOVE:
            return steady(engine, seen, choices, rng)
        if seen.wait == "race":
            # Shown full motors, it plans its dice for the other parts.
            racers, me = seen.racers[:], seen.racers[seen.seat]
            racers[seen.seat] = replace(me, parts=[filled(engine, part) for part in me.parts])
            seen = replace(seen, racers=racers)
        return steady(engine, seen, [step for step in choices if allows(engine, step)], rng)

    return choose


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("title", choices=STRATEGIES)
    for name, default in {"games": 200, "effort": 200, "seed": "cheap"}.items():
        parser.add_argument(f"--{name}", type=type(default), default=default)
    parser.add_argument("--duel", metavar="NAME")
    asked, outcomes = parser.parse_args(), defaultdict(list)
    title = find(asked.title)
    steady, master = title.bot("steady"), title.bot("master").at(asked.effort)
    cheap = {name: held_to(allows, steady) for name, allows in STRATEGIES[title.id].items()}
    if title.id == "steampunk-rally":
        cheap["sit still"] = sitting_still(steady)
    bots = {**cheap, "steady": steady, "master": master}
    if asked.duel and asked.duel not in cheap:
        parser.error(f"There is no such strategy. Choose from: {', '.join(cheap)}.")
    for number in range(asked.games):
        seed, setups = f"{asked.seed}/{number}", OPTIONS[title.id]
        drawn = Random(seed).sample([*cheap, "steady"], SEATS - 1)
        names = ["steady"] * (SEATS - 1) if asked.duel else drawn
        names.insert(number % SEATS, asked.duel or "master")
        options = title.check(setups[number // SEATS % len(setups)], SEATS)
        engine = title.engine(title.content(options))
        result = play(engine, options, [bots[name] for name in names], seed).result
        for seat, name in enumerate(names):
            outcomes[name].append(matches.outcome(result, seat))
    for name in sorted(outcomes, key=lambda name: -mean(lead for _, lead in outcomes[name])):
        print(f"{name}: {matches.summary(outcomes[name], 'in score')}")
    played = cheap.keys() & outcomes.keys()
    return int(any(mean(won for won, _ in outcomes[name]) > 1 / SEATS for name in played))


if __name__ == "__main__":
    sys.exit(main())
