"""Replies that are ready to send. Each is played on a copy of the turn, so each is legal."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from msgspec.structs import replace

from games.engines.core.contract import Done, Step
from games.engines.core.errors import OrderError
from games.engines.steam_works.content.box import POWERS
from games.engines.steam_works.content.descriptions import age_name, short_name
from games.engines.steam_works.rules import activation, notation, scoring, turns
from games.engines.steam_works.rules.actor import Actor
from games.engines.steam_works.rules.state import Task
from games.engines.steam_works.rules.steps import (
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
from games.presenters.steam_works import trials
from games.presenters.steam_works.email import ranking, short_text

# The order in which tasks are done: gain before spending, and draw last, as its result is unknown.
_ORDER = ("gain", "automaton", "take", "activate", "build", "add", "exchange", "advance", "draw")
_LONGEST = 16  # lines, which keeps a reply within the limit for a queued turn


@dataclass(frozen=True)
class Reply:
    steps: tuple[Step, ...]
    whole: bool  # it is sure to finish the turn
    net: str  # what it changes, the wage aside
    plain: bool  # the line itself says what it changes
    worth: float
    idle: frozenset[str]  # components that it finds no use for

    @property
    def line(self) -> str:
        return "; ".join(map(notation.write, self.steps))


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
    """Up to `most` ways to finish the turn, each with a different answer to one open task."""
    start = _Trial(actor, queued=queued)
    if use:
        start.make(use)
    if (task := task or start.leading_task()) is None:
        return [start.finish()]
    found = []
    for step in islice(_varied(step for _, step in ranking.ranked(start.actor, task)), most):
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
    """Drops steps that differ only in the basic sources that they spend, or in a tile's slot."""
    seen = set()
    for step in steps:
        match step:
            case Build(tiles):
                gist: object = without_basic_sources(tiles)
            case Discard(tiles):
                gist = len(tiles), bool(without_basic_sources(tiles))
            case Take(tile) | Add(tile):
                gist = tile
            case _:
                gist = step
        if gist not in seen:
            seen.add(gist)
            yield step


def without_basic_sources(tiles: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(tile for tile in tiles if tile not in POWERS)


class _Trial:
    """A reply in the making: the steps so far, and a copy of the actor that has made them."""

    def __init__(self, before: Actor, *, queued: bool = False) -> None:
        self.queued = queued  # rivals will move before it is played
        self.before, self.actor = before, before.copy()
        self.steps: list[Step] = []
        self.blind = False  # what comes next depends on a draw

    def copy(self) -> "_Trial":
        other = _Trial(self.before, queued=self.queued)
        other.actor, other.steps, other.blind = self.actor.copy(), self.steps[:], self.blind
        return other

    def make(self, step: Step) -> None:
        turns.apply(self.actor, step)
        self.steps.append(step)

    def choose(self, step: Action) -> None:
        if isinstance(step, Draw):
            kinds = {self._kind(task) for tasks in self.actor.turn_state.tasks for task in tasks}
            self.blind = step.peek or not kinds <= {"draw", "gain"}
        self.make(self._shortest(step))

    def act(self, step: Action) -> None:
        """Like `choose`, and also picks the first layout if the step needs one."""
        self.choose(step)
        if self.actor.turn_state.bench:
            turns.apply(self.actor, Lay(1))
            last = self.steps.pop()
            assert isinstance(last, Build | Add)
            self.steps.append(replace(last, layout=1))

    def leading_task(self) -> Task | None:
        usable = list(self._usable())
        wanted = [task for task, (value, _) in usable if value > 0]
        if wanted or self.actor.turn_state.fired:
            return next(iter(wanted), None)
        return next((task for task, _ in usable), None)

    def finish(self) -> Reply:
        turn_state = self.actor.turn_state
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
        turn_state = self.actor.turn_state
        whole = not self.blind and (turns.settled(turn_state) or turn_state.stage == "done")
        net, value = _net(self.before, self.actor, self.steps)
        telling = Activate | Add | Build | Discard | Pay | Take
        paid = any(event.kind == "paid" for event in turn_state.events)
        plain = not (paid or any(isinstance(step, telling) for step in self.steps))
        idle = frozenset() if self.blind else trials.idle_components(turn_state)
        return Reply(tuple(self.steps), whole, net, plain, value, idle)

    def _kind(self, task: Task) -> str:
        return self.actor.content.effects[task.effect].kind

    def _usable(self) -> Iterator[tuple[Task, tuple[float, Action]]]:
        now = self.actor.turn_state.open_tasks
        # A second tile that is not taken at once is lost.
        for task in sorted(now, key=lambda t: (not t.is_then, _ORDER.index(self._kind(t)))):
            options = ranking.ranked(self.actor, task)
            if self.queued:
                built = len(self.before.works.devices)
                options = [each for each in options if not names_unbuilt(each[1], built)]
            if options:
                yield task, options[0]

    def _shortest(self, step: Action) -> Action:
        """The step without its component or slot, if the rules would read it the same way."""
        forms = [replace(step, by="")]
        if isinstance(step, Take):
            forms = [replace(step, by="", at=""), replace(step, at=""), *forms]
        elif len(self.actor.turn_state.tasks[-1]) == 1:
            return forms[0]
        for form in forms:
            try:
                if turns.apply(self.actor.copy(), form).step == step:
                    return form
            except OrderError:
                continue
        return step


def _net(before: Actor, after: Actor, steps: Sequence[Step]) -> tuple[str, float]:
    """What the steps change, in words and as a rough worth."""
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
        ("+" if n > 0 else "−") + short_text.of_goods(abs(n), kind)
        for kind, n in goods.items()
        if n
    ]
    took = [str(event.facts[1]) for event in after.turn_state.events if event.kind == "took"]
    gained = [f"+{short_name(content, tile)}" for tile in took]
    # A drawn tile is invented, so only its age is told.
    gained += [f"+an unseen {age_name(s.age)} tile" for s in steps if isinstance(s, Draw)]
    gained += ["+the automaton"] * (me.automaton == "ready" and not was.automaton)
    if len(took) == len(gained) == 1 and not parts:
        # The tile is all that there is to judge the turn by.
        gained = [f"{gained[0]} ({short_text.with_powers(content.tiles[took[0]])})"]
    given = without_basic_sources(sum((s.tiles for s in steps if isinstance(s, Discard)), ()))
    lost = [f"−{short_name(content, tile)}" for tile in given]
    value = goods.total() + ranking.TILE * (len(gained) - len(lost))
    # Goods count for less as the end nears.
    value += ranking.PRESTIGE * after.works.age * (mine - sum(points) / 3)
    return ", ".join(parts + gained + lost), value + ranking.DEVICE * len(built)
