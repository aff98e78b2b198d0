"""The roles, and how to say what a request answers to each."""

from typing import NamedTuple

# `player` sits at the host's tables and has entered her event. `spectator` watches her listed
# game. `organiser` runs another event. The host shows that each request is one that works.
ROLES = STRANGER, PLAYER, SPECTATOR, ORGANISER, HOST = (
    "stranger",
    "player",
    "spectator",
    "organiser",
    "host",
)
SEATED, MEMBERS = (PLAYER, HOST), ROLES[1:]


class Visit(NamedTuple):
    method: str
    path: str
    answers: tuple[int, ...]  # by role
    writers: tuple[str, ...]
    fields: dict


def get(path, answers):
    return Visit("GET", path, answers, (), {})


def post(path, answers, writers=(), /, **fields):
    return Visit("POST", path, answers, writers, fields)


def anyone(status=200):
    return (status,) * 5


def members(status=200, stranger=302):
    return (stranger, status, status, status, status)


def seated(status=200, stranger=302, others=404):
    return (stranger, status, others, others, status)


def host(status=200, stranger=302, others=404):
    return (stranger, others, others, others, status)


HOOK = "https://chat.example/hook"  # The `internet` fixture knows no such host.
