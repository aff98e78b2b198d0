"""Steps as buttons: what each says, and whether it would end the turn."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from games.engines.core.contract import Step
from games.engines.steam_works.content import descriptions
from games.engines.steam_works.content.box import POWERS, Effect
from games.engines.steam_works.effects.belts import price
from games.engines.steam_works.effects.exchanges import rate_for
from games.engines.steam_works.rules import notation, steps, turns
from games.engines.steam_works.rules.actor import Actor
from games.engines.steam_works.rules.state import Task, TurnState
from games.presenters.steam_works import trials
from games.presenters.steam_works.position import Position
from games.presenters.steam_works.web.drawing import DrawnDevice, DrawnTile, draw_device, draw_tile
from games.presenters.steam_works.web.faces import short_name


@dataclass(frozen=True)
class Button:
    line: str
    label: str
    detail: str = ""
    icons: Sequence[str] = ()
    tile: DrawnTile | None = None
    device: DrawnDevice | None = None
    ends: bool = False  # whether it ends the turn, which is then final
    blind: bool = False  # it draws, and so cannot be undone
    idle: frozenset[str] = frozenset()  # components that would be left with nothing to do
    warning: str = ""
    free_tile: bool = False  # it takes a tile for nothing, so "Queue" can replace its label


@dataclass(frozen=True)
class ButtonMaker:
    """For a player who is in their turn, or who is waiting and may queue one."""

    position: Position
    actor: Actor

    def plain(self, *made: Step, label: str, detail: str = "") -> Button:
        return Button(self.line(made), label, detail, ends=self.ends(made))

    def action(self, task: Task, step: steps.Action, *before: Step) -> Button:
        content, tile, device = self.actor.content, None, None
        if isinstance(step, steps.Take):
            tile = draw_tile(content, step.tile)
        if isinstance(step, steps.Build):
            device = draw_device(content, content.workshop.builds(step.tiles).all[0])
            # Nobody is there to choose a layout when a queued turn is played.
            step = step if self.position.acting else replace(step, layout=1)
        made, blind = (*before, step), isinstance(step, steps.Draw)
        label, detail = self.wording(effect := content.effects[task.effect], step)
        after = self.after(made)
        ends, idle, warning = turns.settled(after), trials.idle_components(after), ""
        if isinstance(step, steps.Draw):  # What follows depends on a tile that the trial invented.
            ends, idle = ends and not (step.peek or idle), frozenset()
        if isinstance(step, steps.Activate) and idle:
            warning = f"You cannot use the {self.names(sorted(idle))} now"
        free = isinstance(step, steps.Take) and not tile_cost(effect, step.at)
        line, icons = self.line(made), _icons(step)
        return Button(line, label, detail, icons, tile, device, ends, blind, idle, warning, free)

    def line(self, made: Sequence[Step]) -> str:
        if not self.position.acting:  # The belts may have moved by then.
            made = [replace(s, at="") if isinstance(s, steps.Take) else s for s in made]
        return "; ".join(map(notation.write, made))

    def ends(self, made: Sequence[Step]) -> bool:
        return turns.settled(self.after(made))

    def after(self, made: Sequence[Step]) -> TurnState:
        return trials.after(self.actor, *made).turn_state

    def wording(self, effect: Effect, step: steps.Action) -> tuple[str, str]:
        match step:
            case steps.TakeSource(source):
                return f"+{effect.sources}", source
            case steps.Take(_, at):
                cost = tile_cost(effect, at)
                return (f"Pay £{cost}" if cost else "Take"), f"at {at}" * bool(self.position.acting)
            case steps.Draw(age, peek):
                verb = f"See two, £{effect.peek}" if peek else "Draw"
                return verb, descriptions.age_name(age)
            case steps.Build():
                return "Build", ""
            case steps.Add(tile, device):
                return f"Add {self.names([tile])}", f"to device {device}"
            case steps.Activate(space):
                powered = self.actor.outlet(space)[1].powered
                return f"Activate {space}", self.names([each.tile for each in powered])
            case steps.Pay(money) if effect.kind == "advance":
                # The marker moves once more when the round ends.
                first = (self.actor.works.marker + 2 + money) % len(self.position.names)
                who = self.position.who_starts(first)
                return (f"Pay £{money}" if money else "Pay nothing"), f"{who} the next round"
            case steps.Pay() | steps.Discard() if rate := rate_for(
                self.actor.content, effect, step
            ):
                given = self.names(step.tiles) if isinstance(step, steps.Discard) else ""
                paid = given or f"£{rate.money}"
                return descriptions.gains(rate.cash, rate.prestige), f"for {paid}"
        raise ValueError(f"No wording for {step}")

    def names(self, tiles: Sequence[str]) -> str:
        known = self.actor.content.tiles
        return ", ".join(tile if tile in POWERS else short_name(known[tile]) for tile in tiles)


def _icons(step: steps.Action) -> Sequence[str]:
    match step:
        case steps.TakeSource(tile) | steps.Add(tile):
            return (tile,)
        case steps.Discard(tiles):
            return tiles
    return ()


def tile_cost(effect: Effect, slot: str) -> int:
    return effect.cost + price(effect, slot)
