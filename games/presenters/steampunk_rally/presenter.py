"""Steampunk Rally behind the presenter contract."""

from collections.abc import Sequence

from games.engines.core.contract import Step
from games.engines.steampunk_rally.engine import RallyEngine
from games.engines.steampunk_rally.rules.observation import Observation
from games.engines.steampunk_rally.rules.state import State, TurnState
from games.presenters.core.catalogue import Catalogue
from games.presenters.steampunk_rally.board import Board
from games.presenters.steampunk_rally.position import Position
from games.presenters.steampunk_rally.web.catalogue import catalogue
from games.presenters.steampunk_rally.web.replay import Secrets
from games.presenters.steampunk_rally.web.rules_examples import RulesExamples


class RallyPresenter:
    def __init__(self, engine: RallyEngine) -> None:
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

    def secrets(self, state: State, turn_state: TurnState) -> Secrets:
        return Secrets(self._content, state, turn_state)

    def catalogue(self) -> Catalogue:
        return catalogue(self._content)

    def rules_examples(self) -> RulesExamples:
        return RulesExamples(self._engine)
