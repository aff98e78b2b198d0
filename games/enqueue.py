"""Enqueue the tasks that move a game on. They are sent by name, after the commit."""

from mailroom.enqueue import after_commit


def resolver(game_id: int) -> None:
    after_commit("games.resolve", game_id)


def bots(game_id: int) -> None:
    after_commit("games.bots", game_id)


def thinker() -> None:
    after_commit("games.think")


def clock() -> None:
    after_commit("games.clock")
