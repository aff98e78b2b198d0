"""Steam Works behind the presenter contract."""

from collections.abc import Sequence

from games.engines.core.contract import Step
from games.engines.steam_works.engine import WorksEngine
from games.engines.steam_works.rules.observation import Observation
from games.engines.steam_works.rules.state import State, TurnState
from games.presenters.core.catalogue import Catalogue
from games.presenters.steam_works.board import Board
from games.presenters.steam_works.position import Position
from games.presenters.steam_works.web.catalogue import catalogue
from games.presenters.steam_works.web.rules_examples import RulesExamples


class WorksPresenter:
    def __init__(self, engine: WorksEngine) -> None:
        self._engine, self._content = engine, engine.content

    def board(
        self,
        observation: Observation,
        choices: Sequence[Step],
        names: Sequence[str],
        earlier: Observation | None = None,
        *,
        aids: bool = True,
    ) -> Board:
        return Board(Position(self._content, observation, choices, names, earlier, aids))

    def secrets(self, state: State, turn_state: TurnState) -> None:
        """No seat has any secrets in this title."""

    def catalogue(self) -> Catalogue:
        return catalogue(self._content)

    def rules_examples(self) -> RulesExamples:
        return RulesExamples(self._engine)
