"""What a rating is worked out from."""

from typing import NamedTuple


class Skill(NamedTuple):
    """OpenSkill's estimate `mu`, its uncertainty `sigma`, and how many games went into them."""

    mu: float
    sigma: float
    games: int

    @property
    def figure(self) -> int:
        return round(self.mu)


NEWCOMER = Skill(mu=1500, sigma=200, games=0)
