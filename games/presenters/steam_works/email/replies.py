"""Replies that are ready to send. Each is played on a copy of the turn, so each is legal."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from msgspec.structs import replace

from games.engines.core.contract import Done, Step
from games.engines.core.errors import OrderError
from games.engines.steam_works.content.box import POWERS
from games.engines.steam_works.orders import notation
from games.engines.steam_works.orders.steps import (
    Action,
    Activate,
    Add,
    Build,
    Discard,
    Draw,
    Lay,
    Pay,
    Skip,
    Take,
    Use,
    names_unbuilt,
)
from games.engines.steam_works.rules import activation, scoring, turns
from games.engines.steam_works.rules.actor import Actor
from games.engines.steam_works.rules.state import Task
from games.engines.steam_works.text.descriptions import age_name, short_name
from games.presenters.steam_works.email import gists, worth

# Gather before spending, and draw last: nothing can be written for a tile that is not yet seen.
_ORDER = ("gain", "automaton", "take", "activate", "build", "add", "exchange", "advance", "draw")
_LONGEST = 16  # lines; a queued turn may have few more


@dataclass(frozen=True)
class Reply:
    line: str
    whole: bool  # it is sure to finish the turn
    net: str  # what it changes, the wage aside
    plain: bool  # the line says as much
    worth: float
    idle: frozenset[str]  # components that it finds no use for


def bare(actor: Actor, step: Step) -> Reply:
    """This step and no more."""
    trial = _Trial(actor)
    trial.make(step)
    return trial.reply()


def finishing(
    actor: Actor,
    most: int,
    use: Use | None = None,
    task: Task | None = None,
    *,
    queued: bool = False,
) -> list[Reply]:
    """Ways to play on to the turn's end, which differ in how they meet one open task."""
    start = _Trial(actor, queued=queued)
    if use:
        start.make(use)
    if (task := task or start.leading_task()) is None:
        return [start.finish()]
    found = []
    for step in islice(_varied(step for _, step in worth.ranked(start.seat, task)), most):
        trial = start.copy()
        trial.act(step)
        found.append(trial.finish())
    return found


def unranked(actor: Actor, most: int, task: Task) -> list[Reply]:
    """Single steps that meet the task, in the rules' own order."""
    found = []
    for step in islice(_varied(activation.options(actor, task)), most):
        trial = _Trial(actor)
        trial.choose(step)
        found.append(trial.reply())
    return found


def _varied(steps: Iterable[Action]) -> Iterator[Action]:
    """Less those that differ only in the basic sources that they spend, or in a tile's slot."""
    seen = set()
    for step in steps:
        match step:
            case Build(tiles):
                gist: object = less_basics(tiles)
            case Discard(tiles):
                gist = len(tiles)
            case Take(tile) | Add(tile):
                gist = tile
            case _:
                gist = step
        if gist not in seen:
            seen.add(gist)
            yield step


def less_basics(tiles: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(tile for tile in tiles if tile not in POWERS)


def _copy(actor: Actor) -> Actor:
    return Actor(actor.content, actor.state, actor.turn_state.copy())


class _Trial:
    def __init__(self, before: Actor, *, queued: bool = False) -> None:
        self.queued = queued  # rivals will move before it is played
        self.before, self.seat = before, _copy(before)
        self.steps: list[Step] = []
        self.blind = False  # what comes next depends on a draw

    def copy(self) -> "_Trial":
        other = _Trial(self.before, queued=self.queued)
        other.seat, other.steps, other.blind = _copy(self.seat), self.steps[:], self.blind
        return other

    def make(self, step: Step) -> None:
        turns.apply(self.seat, step)
        self.steps.append(step)

    def choose(self, step: Action) -> None:
        if isinstance(step, Draw):
            kinds = {self._kind(task) for tasks in self.seat.turn_state.tasks for task in tasks}
            self.blind = step.peek or not kinds <= {"draw", "gain"}
        self.make(self._shortest(step))

    def act(self, step: Action) -> None:
        """Choose it, and the first layout if it needs one."""
        self.choose(step)
        if self.seat.turn_state.bench:
            turns.apply(self.seat, Lay(1))
            last = self.steps.pop()
            assert isinstance(last, Build | Add)
            self.steps.append(replace(last, layout=1))

    def leading_task(self) -> Task | None:
        usable = list(self._usable())
        wanted = [task for task, (value, _) in usable if value > 0]
        if wanted or self.seat.turn_state.fired:
            return next(iter(wanted), None)
        return next((task for task, _ in usable), None)

    def finish(self) -> Reply:
        turn_state = self.seat.turn_state
        while not (self.blind or turns.settled(turn_state) or turn_state.stage == "done"):
            step = next((step for _, (value, step) in self._usable() if value > 0), None)
            if len(self.steps) >= _LONGEST or not (step or any(turn_state.tasks[:-1])):
                self.make(Done())
            elif step:
                self.act(step)
            else:
                self.make(Skip(turn_state.tasks[-1][0].by))
        # `done` declines all that is left, so the skips just before it say nothing.
        if not self.blind and isinstance(self.steps[-1], Done):
            while len(self.steps) > 1 and isinstance(self.steps[-2], Skip):
                del self.steps[-2]
        return self.reply()

    def reply(self) -> Reply:
        turn_state = self.seat.turn_state
        whole = not self.blind and (turns.settled(turn_state) or turn_state.stage == "done")
        net, value = _net(self.before, self.seat, self.steps)
        telling = Activate | Add | Build | Discard | Pay | Take
        paid = any(event.kind == "paid" for event in turn_state.events)
        plain = not (paid or any(isinstance(step, telling) for step in self.steps))
        idle = frozenset(str(event.facts[0]) for event in turn_state.events if event.kind == "idle")
        line = "; ".join(map(notation.write, self.steps))
        return Reply(line, whole, net, plain, value, frozenset() if self.blind else idle)

    def _kind(self, task: Task) -> str:
        return self.seat.content.effects[task.effect].kind

    def _usable(self) -> Iterator[tuple[Task, tuple[float, Action]]]:
        now = self.seat.turn_state.tasks[-1] if self.seat.turn_state.tasks else []
        for task in sorted(now, key=lambda task: _ORDER.index(self._kind(task))):
            options = worth.ranked(self.seat, task)
            if self.queued:
                built = len(self.before.works.devices)
                options = [each for each in options if not names_unbuilt(each[1], built)]
            if options:
                yield task, options[0]

    def _shortest(self, step: Action) -> Action:
        """Without the component or the slot, where the rules would take it to mean the same."""
        forms = [replace(step, by="")]
        if isinstance(step, Take):
            forms = [replace(step, by="", at=""), replace(step, at=""), *forms]
        elif len(self.seat.turn_state.tasks[-1]) == 1:
            return forms[0]
        for form in forms:
            try:
                if turns.apply(_copy(self.seat), form).step == step:
                    return form
            except OrderError:
                continue
        return step


def _net(before: Actor, after: Actor, steps: Sequence[Step]) -> tuple[str, float]:
    """In words, and as a rough worth. A drawn tile is invented, so only its age is told."""
    content, was, me = before.content, before.me, after.me
    goods = Counter({"money": me.money - was.money})
    goods.update({power: me.sources[power] - was.sources[power] for power in POWERS})
    if me.sent > was.sent and isinstance(steps[0], Use):
        goods[content.side(me).pays_in] += content.side(me).wages[was.sent]
    points = [
        scoring.score(content, after.works, seat).total
        - scoring.score(content, before.works, seat).total
        for seat in range(len(after.works.players))
    ]
    mine = points.pop(after.number)
    parts = [f"{mine:+} prestige"] * bool(mine)
    built = range(len(before.works.devices), len(after.works.devices))
    parts += [f"device {number + 1} built" for number in built]
    parts += [
        ("+" if n > 0 else "−") + (f"£{abs(n)}" if kind == "money" else f"{abs(n)} {kind}")
        for kind, n in goods.items()
        if n
    ]
    took = [str(event.facts[1]) for event in after.turn_state.events if event.kind == "took"]
    gained = [f"+{short_name(content, tile)}" for tile in took]
    gained += [f"+an unseen {age_name(s.age)} tile" for s in steps if isinstance(s, Draw)]
    gained += ["+the automaton"] * (me.automaton == "ready" and not was.automaton)
    if len(took) == len(gained) == 1 and not parts:
        # The tile is all that there is to judge the turn by.
        gained = [f"{gained[0]} ({gists.with_powers(content.tiles[took[0]])})"]
    value = goods.total() + worth.TILE * len(gained)
    # Goods count for less as the end nears.
    value += worth.PRESTIGE * after.works.age * (mine - sum(points) / 3)
    return ", ".join(parts + gained), value + worth.DEVICE * len(built)
