"""What the guide and a hint say on a game's page."""

from dataclasses import dataclass, replace
from itertools import zip_longest
from random import Random
from typing import NamedTuple

import msgspec

from games import stored
from games.engines.core.turn import parse_stored
from games.models import Game
from games.presenters.core.guide import PageLesson, Tip
from games.presenters.registry import presenter
from games.queries.table import TableView

ON_YOUR_OWN = PageLesson(
    "on-your-own",
    "Over to you",
    "You know enough to play, so I will stop pointing. I will still explain anything new, "
    "and Hint shows a good step whenever you want one.",
)


class Progress(msgspec.Struct, omit_defaults=True):
    """How far a player has come with one title's guide. It is stored, so no field is renamed."""

    read: list[str] = []  # the lessons' keys
    off: bool = False
    # Where they have asked for suggestions: a game's name, and one phase or with 0 all of it.
    game: str = ""
    phase: int = 0

    def wants_suggestions(self, view: TableView) -> bool:
        return self.game == view.name and self.phase in (0, view.phase)


@dataclass(frozen=True)
class GuideView:
    """For a seated player who has yet to finish a game of the title."""

    off: bool = False
    suggesting: bool = False  # in this phase, so the dock keeps room for it
    always_suggests: bool = False
    lesson: PageLesson | None = None
    tip: Tip | None = None  # only once no lesson is waiting

    @property
    def stepping_back(self) -> bool:
        return self.lesson == ON_YOUR_OWN


class WordedHint(NamedTuple):
    tips: list[Tip]
    orders: str  # its lines, short of any that only the main button may send


def guide(view: TableView, document: str | None) -> GuideView | None:
    """`document` is the viewer's stored progress, if they have any."""
    if view.me is None or view.board is None or view.status != Game.Status.RUNNING:
        return None
    progress = msgspec.json.decode(document or "{}", type=Progress)
    if progress.off:
        return GuideView(off=True)
    title_guide, asked = view.board.guide, view.aids and progress.wants_suggestions(view)
    leads = view.aids and view.is_only_person
    suggesting = asked or (leads and title_guide.opening)
    quiet = GuideView(suggesting=suggesting, always_suggests=asked and not progress.phase)
    if not view.waiting_on_me or view.hint:
        return quiet
    if leads and not suggesting and ON_YOUR_OWN.key not in progress.read:
        return replace(quiet, lesson=ON_YOUR_OWN)
    unread = title_guide.due.difference(progress.read)
    if lesson := next((each for each in title_guide.lessons if each.key in unread), None):
        return replace(quiet, lesson=lesson)
    return replace(quiet, tip=title_guide.explain(title_guide.suggest())) if suggesting else quiet


def worded_hint(game: Game, view: TableView) -> WordedHint | None:
    """Each step of the viewer's hint, worded for the position in which it would be made.

    Only a hint's last step can roll or draw, so an imagined game leads to the same positions.
    """
    if not (view.hint and view.hint.steps):
        return None
    engine, lines, tips = stored.engine(game), [made.line for made in view.hint.steps], []
    steps = [parse_stored(engine, line) for line in lines]
    state, turn_state = engine.imagine(view.observation, Random(0))
    for step, following in zip_longest(steps, steps[1:]):
        seen = engine.observe(state, view.seat, turn_state)
        choices = engine.choices(state, turn_state)
        board = presenter(view.title, engine).board(seen, choices, view.names)
        tips.append(board.guide.explain(step, following))
        engine.apply(state, turn_state, step)
    playable = next((index for index, tip in enumerate(tips) if tip.final), len(tips))
    return WordedHint(tips[: playable + 1], "\r\n".join(lines[:playable]))
