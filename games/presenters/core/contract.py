"""What the site asks of a title's presenter, which turns observations into data for templates."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol, TypeVar

from games.engines.core.contract import Step
from games.presenters.core.catalogue import Catalogue
from games.presenters.core.guide import Guide
from games.presenters.core.view_model import ViewModel

State = TypeVar("State", contravariant=True)
TurnState = TypeVar("TurnState", contravariant=True)
Observation = TypeVar("Observation", contravariant=True)


class Lesson(NamedTuple):
    """A few rules for a first-time player, who is mailed each key twice at most."""

    key: str
    heading: str
    lines: tuple[str, ...]
    in_receipts: bool = False  # it is about a question that only a receipt asks


class Board(Protocol):
    """A position as one viewer sees it. Shared code reads these; a title's templates read more."""

    @property
    def heading(self) -> str:
        """Of the game page: "Round 3, the Race"."""

    @property
    def moved(self) -> bool:
        """Whether the news has moves to play again, by the title's `table/replay_moves.html`."""

    @property
    def listed(self) -> list[tuple[str, str]]:
        """The orders that a turn mail offers first, in its order, each with its gain in words.

        A reply can then ask for "the first one".
        """

    @property
    def suggestion(self) -> str:
        """The orders that a reply of "ok" stands for, if the mail says that it does."""

    @property
    def next_step(self) -> str:
        """In a turn that takes several replies by design, what to do now: "rank your cards"."""

    @property
    def mail_lessons(self) -> list[Lesson]:
        """Those that suit the position. The site decides which of them a mail shows."""

    @property
    def guide(self) -> Guide:
        """The page's lessons, and steps in words for its suggestions and hints."""

    @property
    def outline(self) -> list[str]:
        """Sentences on the viewer's submitted turn. Empty where its order lines say enough."""

    @property
    def dangers(self) -> list[str]:
        """Sentences on the harm that the viewer's turn will do if it stays as it is."""


class Presenter(Protocol[State, TurnState, Observation]):
    """Made from one engine, and so bound to one set of content."""

    def board(
        self,
        observation: Observation,
        choices: Sequence[Step],
        names: Sequence[str],
        earlier: Observation | None = None,
        *,
        aids: bool = True,
    ) -> Board:
        """`earlier` is what the viewer saw last time, so that changes can be marked.

        Without `aids`, which a tournament may forbid, no turn is ranked or made ready to send.
        """

    def secrets(self, state: State, turn_state: TurnState) -> ViewModel | None:
        """What a seat held as a phase opened. Only the replay of a finished game may show it."""

    def catalogue(self) -> Catalogue: ...

    def rules_examples(self) -> ViewModel:
        """For the title's rules page."""


AnyPresenter = Presenter[Any, Any, Any]
