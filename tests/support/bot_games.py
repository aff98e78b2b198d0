"""Whole games between bots, with the events and final states that a survey does not keep."""

from games.engines.core.simulation.simulate import play, seated


def simulate(title, options, bots, games, seed):
    """Each game as it ends, with its bots by seat."""
    checked = title.check(options, len(bots))
    engine = title.engine(title.content(checked))
    for number in range(games):
        seating = seated(bots, number)
        yield seating, play(engine, checked, list(map(title.bot, seating)), f"{seed}/{number}")
