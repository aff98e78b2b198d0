"""Chance for bots, hints and previews."""

from random import Random

from games.models import Game, Seat


def trial_rng(game: Game, seat: Seat, revision: int) -> Random:
    """It owes nothing to the seed, so it gives nothing away."""
    return Random(f"{game.name}/{game.phase_number}/{seat.number}/{revision}")
