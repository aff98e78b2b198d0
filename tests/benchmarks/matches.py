"""What the masters' benchmarks share: their flags, and the verdict on a match."""

from argparse import ArgumentParser
from statistics import mean, quantiles, stdev

from games.engines.core.simulation.estimates import Z, rate
from games.engines.core.simulation.simulate import wins_by_seat

AIM = 0.45


def parser(description, effort):
    made = ArgumentParser(description=description)
    defaults = {"games": 200, "first": 0, "effort": effort, "seats": 4, "seed": "proof"}
    for name, default in defaults.items():
        made.add_argument(f"--{name}", type=type(default), default=default)
    return made


def numbers(made):
    """The flags, and the numbers of the games to play."""
    asked = made.parse_args()
    if asked.games < 2:
        made.error("An interval needs at least 2 games. Raise --games.")
    return asked, range(asked.first, asked.first + asked.games)


def outcome(result, mine):
    """The seat's share of the win, and its lead over the rivals' mean score."""
    scores = {standing.seat: standing.score for standing in result.standings}
    return wins_by_seat(result)[mine], scores.pop(mine) - mean(scores.values())


def summary(outcomes, unit):
    wins, leads = zip(*outcomes, strict=True)
    won = rate(sum(wins), len(wins))
    return (
        f"won {sum(wins):g} of {len(wins)}, {won.value:.1%} ({won.low:.1%} to {won.high:.1%}), and "
        f"led the rivals' mean by {mean(leads):.2f} ± {Z * stdev(leads) / len(leads) ** 0.5:.2f} "
        f"{unit}"
    )


def verdict(asked, outcomes, turns, unit):
    """Prints the figures, and gives the exit status."""
    print(
        f"Effort {asked.effort}, {asked.seats} seats: {summary(outcomes, unit)}\n"
        f"CPU seconds in {len(turns)} turns: mean {mean(turns):.3f}, "
        f"99th percentile {quantiles(turns, n=100)[-1]:.2f}, most {max(turns):.2f}"
    )
    return 0 if mean(won for won, _ in outcomes) >= AIM else 1
