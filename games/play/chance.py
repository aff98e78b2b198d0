"""Random numbers for bots, hints and previews, apart from the game's real dice."""

from random import Random

from games.models import Game, Seat


def trial_rng(game: Game, seat: Seat, revision: int) -> Random:
    """Not made from the game's secret seed, so it reveals nothing about real rolls."""
    return Random(f"{game.name}/{game.phase_number}/{seat.number}/{revision}")
