"""The vacant spaces with what each would give, and the decisions that are open in a turn."""

from dataclasses import dataclass

from games.engines.steam_works import activation, mechanics, rules, words
from games.engines.steam_works.seat import Seat
from games.engines.steam_works.state import Task
from games.engines.steam_works.steps import Action, Use


@dataclass(frozen=True)
class Decision:
    task: Task
    name: str  # the component's; empty on a persona's space
    text: str
    steps: list[Action]  # none if it cannot be used as things stand


@dataclass(frozen=True)
class Gift:
    tile: str  # empty on a persona's space
    text: str
    times: int


@dataclass(frozen=True)
class Opening:
    use: Use
    owner: int | None  # None for a space of the viewer's persona
    gifts: list[Gift]
    decisions: list[Decision]  # open once the mechanic is placed
    whole_turn: bool  # the placing alone finishes it
    useful: bool  # False if the mechanic could only block the space
    variants: list[Use]  # with the automaton, or without a component


def decisions(seat: Seat) -> list[Decision]:
    content = seat.content
    return [
        Decision(
            task,
            content.name(task.by) if task.by else "",
            words.effect_text(content.effects[task.effect], task.powers),
            list(activation.options(seat, task)),
        )
        for task in (seat.draft.tasks[-1] if seat.draft.tasks else ())
    ]


def openings(seat: Seat) -> list[Opening]:
    """For a seat that has not yet placed its mechanic."""
    uses: dict[str, list[Use]] = {}
    for use in mechanics.placements(seat.content, seat.works, seat.number):
        uses.setdefault(use.space, []).append(use)
    return [_opening(seat, use, variants) for use, *variants in uses.values()]


def _opening(seat: Seat, use: Use, variants: list[Use]) -> Opening:
    after = Seat(seat.content, seat.state, seat.draft.copy())
    rules.apply(after, use)
    owner, gifts = _gifts(seat, use.space)
    useful = after.draft.fired or bool(after.draft.tasks)
    whole_turn = rules.settled(after.draft)
    return Opening(use, owner, gifts, decisions(after), whole_turn, useful, variants)


def _gifts(seat: Seat, space: str) -> tuple[int | None, list[Gift]]:
    content = seat.content
    if space.startswith("p"):
        effects = (content.effects[task.effect] for task in mechanics.home_tasks(seat, space))
        return None, [Gift("", words.effect_text(effect), 1) for effect in effects]
    number, outlet = seat.outlet(space)
    supplies = content.tiles[outlet.tile].supplies
    return seat.device(number).owner, [
        Gift(tile, words.effect_text(content.effects[tile], powers), (1 + iterators) * supplies)
        for tile, powers, iterators, _ in outlet.powered
        if tile in content.effects
    ]
