"""Effects that bring tiles: from the conveyor belts, or blind from the stacks."""

from collections.abc import Iterator
from functools import lru_cache
from string import ascii_lowercase

from games.engines.core.errors import Ambiguous, Illegal
from games.engines.core.phrases import listed
from games.engines.steam_works.content.box import AGE_BY_POWER, Effect
from games.engines.steam_works.content.descriptions import age_name
from games.engines.steam_works.effects.kind import Kind
from games.engines.steam_works.rules.actor import Actor, give
from games.engines.steam_works.rules.state import Task
from games.engines.steam_works.rules.steps import Draw, Keep, Take


@lru_cache(maxsize=256)
def slot(belt: int, column: int) -> str:
    return f"{ascii_lowercase[belt]}{column + 1}"


def belt_and_column(at: str) -> tuple[int, int]:
    return ascii_lowercase.index(at[0]), int(at[1:]) - 1


def price(effect: Effect, at: str) -> int:
    return effect.prices[belt_and_column(at)[1]] if effect.prices else 0


class Taking(Kind[Take]):
    steps = (Take,)

    def options(self, actor: Actor, effect: Effect, task: Task) -> Iterator[Take]:
        reaches_any = effect.reach not in ("age", "connector")
        for number, belt in enumerate(actor.works.belts):
            for column, tile in enumerate(belt):
                if not tile:
                    continue
                if effect.prices and effect.prices[column] > actor.me.money:
                    break
                if reaches_any or _fit(actor, effect, task, number, tile):
                    yield Take(tile, slot(number, column), by=task.by)
                if effect.reach == "rightmost":
                    break

    def check(self, actor: Actor, effect: Effect, task: Task, step: Take) -> Take:
        fits = [take for take in self.options(actor, effect, task) if _is_meant(step, take)]
        if not fits:
            raise Illegal(_why_not(actor, effect, task, step))
        # The copy furthest right is the cheapest, and the next to fall off.
        return min(fits, key=lambda take: take.at[1:])

    def powers(self, actor: Actor, effect: Effect, task: Task, step: Take) -> tuple[str, ...]:
        return _fit(actor, effect, task, belt_and_column(step.at)[0], step.tile)

    def do(self, actor: Actor, effect: Effect, task: Task, step: Take) -> None:
        belt, column = belt_and_column(step.at)
        actor.works.belts[belt][column] = ""
        actor.me.money -= (paid := price(effect, step.at))
        give(actor.me, step.tile)
        actor.note("took", task.by, step.tile, paid)


def _fit(actor: Actor, effect: Effect, task: Task, belt: int, tile: str) -> tuple[str, ...]:
    """The powers with which the task reaches that tile."""
    if effect.reach == "age":
        age = actor.content.board.belts[belt].age
        return tuple(p for p in task.powers if AGE_BY_POWER[p] == age)
    if effect.reach == "connector":
        return tuple(p for p in task.powers if p in actor.content.tiles[tile].powers)
    return task.powers


def _is_meant(step: Take, take: Take) -> bool:
    return step.tile in ("", take.tile) and step.at in ("", take.at)


def _why_not(actor: Actor, effect: Effect, task: Task, step: Take) -> str:
    lying = (
        Take(tile, slot(number, column))
        for number, belt in enumerate(actor.works.belts)
        for column, tile in enumerate(belt)
        if tile
    )
    if not (meant := [take for take in lying if _is_meant(step, take)]):
        what = actor.content.name(step.tile) if step.tile else "tile"
        return f"There is no {what} {f'at {step.at}' if step.at else 'on the belts'}."
    name = actor.content.name(meant[0].tile)
    if effect.reach == "priced":
        cheapest = min(price(effect, take.at) for take in meant)
        return f"The {name} costs £{cheapest}, and you have £{actor.me.money}."
    if effect.reach == "age":
        ages = listed((age_name(AGE_BY_POWER[power]) for power in task.powers), "or")
        return f"With this power the {actor.content.name(task.by)} takes only from {ages}."
    if effect.reach == "connector":
        return f"The {name} has no {listed(task.powers, 'or')} connector."
    ends = dict.fromkeys(take.tile for take in Taking().options(actor, effect, task))
    return f"Here you take the rightmost tile of a belt: {listed(ends, 'or')}."


class Drawing(Kind[Draw]):
    steps = (Draw,)

    def options(self, actor: Actor, effect: Effect, task: Task) -> Iterator[Draw]:
        for age in range(actor.works.age, 0, -1):
            if actor.stack(age):
                yield Draw(age, by=task.by)
                if 0 < effect.peek <= actor.me.money:
                    yield Draw(age, peek=True, by=task.by)

    def check(self, actor: Actor, effect: Effect, task: Task, step: Draw) -> Draw:
        if not step.age and actor.works.age > 1:
            verb = "peek" if step.peek else "draw"
            raise Ambiguous(f"Say which age's stack, as in '{verb} {actor.works.age}'.")
        if (age := step.age or 1) > actor.works.age:
            raise Illegal(f"The {age_name(age)} stack is still locked.")
        if not actor.stack(age):
            raise Illegal(f"The {age_name(age)} stack is empty.")
        if step.peek and not effect.peek:
            raise Illegal(f"This space takes the top tile unseen. Write 'draw {age}'.")
        actor.must_afford(effect.peek * step.peek)
        return Draw(age, step.peek, by=task.by)

    def do(self, actor: Actor, effect: Effect, task: Task, step: Draw) -> None:
        tiles = actor.stack(step.age)[: 1 + step.peek]
        actor.turn_state.drawn += tiles
        if not step.peek:
            give(actor.me, tiles[0])
            actor.note("drew", task.by, tiles[0])
            return
        actor.me.money -= effect.peek
        actor.turn_state.peeked = tiles
        actor.note("peeked", effect.peek, *tiles)
        if len(set(tiles)) == 1:
            keep(actor, Keep(tiles[0]))


def keep(actor: Actor, step: Keep) -> None:
    peeked = actor.turn_state.peeked
    if step.tile not in peeked:
        raise Illegal(
            f"You turned up {listed(map(actor.content.name, peeked))}. Keep one of those."
        )
    peeked.remove(step.tile)
    give(actor.me, step.tile)
    actor.turn_state.under += peeked
    actor.note("kept", step.tile, *peeked)
    peeked.clear()
