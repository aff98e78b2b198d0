"""What every kind of effect must provide."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Generic, TypeVar

from games.engines.steam_works.content.box import Effect
from games.engines.steam_works.rules.actor import Actor
from games.engines.steam_works.rules.state import Task
from games.engines.steam_works.rules.steps import Action

A = TypeVar("A", bound=Action)


class Kind(ABC, Generic[A]):
    """An effect's own cost is checked before `options` and `check`, and paid before `do`."""

    steps: tuple[type[Action], ...]

    def automatic_step(self, actor: Actor, effect: Effect, task: Task) -> A | None:
        """The step that is made without asking, when there is nothing to choose."""
        return None

    @abstractmethod
    def options(self, actor: Actor, effect: Effect, task: Task) -> Iterator[A]: ...

    @abstractmethod
    def check(self, actor: Actor, effect: Effect, task: Task, step: A) -> A:
        """Return the step with every detail filled in, or raise `OrderError`. Changes nothing."""

    def powers(self, actor: Actor, effect: Effect, task: Task, step: A) -> tuple[str, ...]:
        """Those of the task's powers that could have done this, for an Iterator's repeat."""
        return task.powers

    @abstractmethod
    def do(self, actor: Actor, effect: Effect, task: Task, step: A) -> None: ...
