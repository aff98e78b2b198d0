"""What the page's guide and hints ask of a title."""

from typing import NamedTuple, Protocol

from games.engines.core.contract import Step


class PageLesson(NamedTuple):
    """One idea, in two or three short sentences, since it must fit the dock."""

    key: str  # stored once the lesson is read, so it must not change
    heading: str
    text: str


class Tip(NamedTuple):
    """A step in plain words."""

    lines: tuple[str, ...]  # the ways that a button may write the step, the likeliest first
    label: str
    reason: str
    final: bool = False  # only the main button may make it
    way: tuple[str, ...] = ()  # the values of any buttons to tap first, in order


class Guide(Protocol):
    """For one position. All but `lessons` are only for a viewer whose move it is."""

    @property
    def lessons(self) -> list[PageLesson]:
        """All that apply to a game with these options, in the order to read them."""

    @property
    def due(self) -> set[str]:
        """The keys of the lessons that matter just now."""

    @property
    def opening(self) -> bool:
        """Whether the game is so young that a first game suggests each step unasked."""

    def suggest(self) -> Step:
        """A legal step, and always the same one in the same position."""

    def explain(self, step: Step, following: Step | None = None) -> Tip:
        """Any legal step. The reason states only what the viewer can know to be so.

        `following` is a hint's next step, since one button may make both.
        """
