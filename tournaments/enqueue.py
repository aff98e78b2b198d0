"""Ask for `sweeps.sweep` to run now, without waiting for the clock."""

from mailroom.enqueue import after_commit


def sweep() -> None:
    after_commit("tournaments.sweep")
