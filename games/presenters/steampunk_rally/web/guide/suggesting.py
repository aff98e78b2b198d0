"""The step that the guide suggests: the steady bot's, but for a start that is sure to move."""

from msgspec.structs import replace

from games.engines.core.contract import Done, Step
from games.engines.steampunk_rally.bots import steady
from games.engines.steampunk_rally.bots.valuation.styles import STEADY
from games.engines.steampunk_rally.effects import tags_of
from games.engines.steampunk_rally.rules import steps
from games.engines.steampunk_rally.rules.choices import choices
from games.engines.steampunk_rally.rules.lookup import find_part
from games.engines.steampunk_rally.rules.observation import observe
from games.engines.steampunk_rally.rules.state import Activation
from games.presenters.steampunk_rally.position import Position
from games.presenters.steampunk_rally.web.damage import damage

# Carver's bulb makes a heat die, and his other part moves on any heat die.
# He is not in Fusion's box, where Easley is the simplest.
_FOR_BEGINNERS = ("carver", "easley")


def suggest(position: Position) -> Step:
    seen, preview = position.seen, position.previewer
    if seen.wait == "inventor":
        free = {step.wishes[0]: step for step in preview.legal(steps.ChooseInventor)}
        wanted = (free[name] for name in (*_FOR_BEGINNERS, *free) if name in free)
        return next(wanted, Done())
    if (no_tile := steps.PlaceTile("")) in position.choices and not preview.legal(
        steps.ChooseProject
    ):
        return no_tile
    if seen.wait == "rank":
        return Done()  # The page already shows the bot's order.
    step = steady.decide(position.content, seen, position.choices, STEADY)
    owed = damage(position) if isinstance(step, Done | steps.Scrap) else None
    if owed and owed.has_choice:
        return Done() if owed.choosing else owed.opening_step
    if seen.round == 1 and not preview.racer.space and isinstance(step, steps.Use | Done):
        step = _first_move(position, step)
    return with_its_side(position, step)


def _first_move(position: Position, planned: Step) -> Step:
    """The bot may spend round 1 making dice and cogs, but a newcomer should see their pawn go."""
    preview = position.previewer

    def moves(use: steps.Use) -> bool:
        card = preview.card(find_part(use.part, preview.racer.parts))
        return all("moves" in tags_of(side) for side in card.groups)

    moving = [use for use in preview.legal(steps.Use) if moves(use)]
    if planned in moving or not moving:
        return planned
    return max(moving, key=lambda use: preview.after(use).racer.space)


def with_its_side(position: Position, step: Step, side: Step | None = None) -> Step:
    """The page has a button for each side of a card with a slash, so the step must name one."""
    if not isinstance(step, steps.Use | steps.Bulb | steps.Play):
        return step
    content, actor = position.content, position.previewer.after(step)
    queue = actor.turn_state.queue
    if not (queue and isinstance(queue[0], Activation)):
        return step
    seen = observe(content, actor.state, actor.turn_state.seat, actor.turn_state)
    side = side or steady.decide(content, seen, choices(actor), STEADY)
    assert isinstance(side, steps.Choose)
    return replace(step, answers=step.answers + side.answers)
