"""The rules that a first-time player's mails teach, each when it first matters."""

from games.engines.steam_works.content.box import AGES
from games.presenters.core.contract import Lesson
from games.presenters.steam_works.position import Position

_PERSONA = Lesson(
    "persona",
    "The game",
    (
        "You build devices out of tiles, and send mechanics to work them. Most prestige wins.",
        "Your persona gives you starting goods, and spaces that only you may use.",
    ),
)
_TURN = Lesson(
    "turn",
    "How to play",
    (
        "Each turn, send one mechanic to an open space. A finished turn is final.",
        "A device is a source (clockwork, steam or electrical) joined to tiles that take its "
        "power. Its source becomes a space for everyone.",
        "Most prestige wins. Built tiles score it, and some award more.",
    ),
)
_WAGES = Lesson(
    "wages",
    "Wages",
    (
        "Later mechanics cost a wage. Passing collects that wage instead.",
        "A space stays taken until the round ends, when all mechanics come home.",
    ),
)
_VISITS = Lesson(
    "visits",
    "Visits and ages",
    (
        "Using a rival's device gives its owner a clock, worth 1 prestige.",
        "When the clocks run out, the next age begins. Age III is the last.",
    ),
)
_VISITS_FOR_TWO = Lesson(
    "visits",
    "Visits and ages",
    (
        "Using your rival's device gives them a £1 coin. One more coin goes each round.",
        "When the coins run out, the next age begins. Age III is the last.",
    ),
)
_END = Lesson(
    "end",
    "How the game ends",
    (
        "The last round is the one in which this age's count reaches 0, or its tiles run short.",
        "Money, sources and unbuilt tiles only break ties.",
    ),
)
_VISITS_TAUGHT_IN = 2  # the round by which rivals have devices


def lessons(position: Position) -> list[Lesson]:
    """One at most, and none in the middle of a turn."""
    seen, works = position.seen, position.seen.works
    if not position.choices or seen.stage or seen.seat is None:
        return []
    if not works.round:
        return [_PERSONA]
    if works.players[seen.seat].sent:
        return [_WAGES] if works.round == 1 else []
    if works.round == 1:
        return [_TURN]
    if works.age == AGES[-1]:
        return [_END]
    if works.round == _VISITS_TAUGHT_IN:
        return [_VISITS_FOR_TWO if position.two_players else _VISITS]
    return []
