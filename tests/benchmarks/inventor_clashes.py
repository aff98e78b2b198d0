"""How often people must choose an inventor again.

python -m tests.benchmarks.inventor_clashes [--games N]

Every seat is a person who taps one button of the inventor mail. "alone" sends that inventor with
no second choice, and "button" sends what the button writes.
"""

import argparse
from random import Random

from games.engines.core.turn import Turn, parse_stored
from games.engines.steampunk_rally.title import TITLE
from games.presenters.steampunk_rally.presenter import RallyPresenter


def any_inventor(shortlist, rng):
    return rng.choice(shortlist.featured + shortlist.others)


def a_favourite(shortlist, rng):
    """Everyone shares one taste: the nth inventor is wanted 1/n as often as the first."""
    wishes = sorted(shortlist.featured + shortlist.others, key=lambda wish: wish.inventor.id)
    return rng.choices(wishes, [1 / n for n in range(1, len(wishes) + 1)])[0]


def a_featured_one(shortlist, rng):
    return rng.choice(shortlist.featured)


def share_asked_again(edition, seats, taste, games, *, second_choices):
    options = TITLE.check({"edition": edition}, seats)
    engine, again = TITLE.engine(TITLE.content(options)), 0
    for number in range(games):
        state, rng, turn_states = engine.setup(options, seats, str(number)), Random(number), {}
        for seat in range(seats):
            turn_state = turn_states[seat] = Turn.open(TITLE, engine, state, seat).turn_state
            seen, choices = (
                engine.observe(state, seat, turn_state),
                engine.choices(state, turn_state),
            )
            wish = taste(
                RallyPresenter(engine).board(seen, choices, "ABCDEFGH"[:seats]).email.shortlist, rng
            )
            line = wish.line if second_choices else wish.inventor.offer.line
            engine.apply(state, turn_state, parse_stored(engine, line))
        engine.resolve(state, turn_states)
        again += state.wait == "inventor"
    return again / games


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=1000, help="for each figure (default 1000)")
    games = parser.parse_args().games
    print(f"{'Edition':9}{'Seats':7}{'Taste':16}{'Alone':>7}{'Button':>8}")
    for edition in ("classic", "fusion"):
        for seats in (4, 8):
            for taste in (any_inventor, a_favourite, a_featured_one):
                alone, button = (
                    share_asked_again(edition, seats, taste, games, second_choices=second)
                    for second in (False, True)
                )
                print(f"{edition:9}{seats:<7}{taste.__name__:16}{alone:7.1%}{button:8.1%}")


if __name__ == "__main__":
    main()
