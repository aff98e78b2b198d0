"""The legal steps, grouped by type."""

from collections.abc import Sequence
from typing import TypeVar

from games.engines.core.contract import Step

S = TypeVar("S", bound=Step)


class LegalSteps:
    def __init__(self, choices: Sequence[Step]) -> None:
        self.choices = choices
        self.kinds = set(map(type, choices))

    def of(self, kind: type[S]) -> list[S]:
        return [step for step in self.choices if type(step) is kind] if kind in self.kinds else []
