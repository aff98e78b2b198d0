"""Steps as buttons: what each says, and whether it would end the turn."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from games.engines.core.contract import Step
from games.engines.steam_works.content.box import POWERS, Effect
from games.engines.steam_works.effects.belts import price
from games.engines.steam_works.effects.exchanges import rate_for
from games.engines.steam_works.orders import notation, steps
from games.engines.steam_works.rules import turns
from games.engines.steam_works.rules.actor import Actor
from games.engines.steam_works.rules.state import Task, TurnState
from games.engines.steam_works.text import descriptions
from games.presenters.steam_works.drawing import DrawnDevice, DrawnTile, draw_device, draw_tile
from games.presenters.steam_works.view import View
from games.presenters.steam_works.web.faces import short_name


@dataclass(frozen=True)
class Offer:
    line: str
    label: str
    detail: str = ""
    icons: Sequence[str] = ()
    tile: DrawnTile | None = None
    device: DrawnDevice | None = None
    ends: bool = False  # the turn, which is then final
    blind: bool = False  # it draws, and so cannot be undone
    idle: frozenset[str] = frozenset()  # components that would be left with nothing to do
    warning: str = ""


@dataclass(frozen=True)
class Offering:
    """Makes offers for a seat that is in its turn, or that is waiting and may queue one."""

    view: View
    seat: Actor

    def plain(self, *made: Step, label: str, detail: str = "") -> Offer:
        return Offer(self.line(made), label, detail, ends=self.ends(made))

    def action(self, task: Task, step: steps.Action, *before: Step) -> Offer:
        content, tile, device = self.seat.content, None, None
        if isinstance(step, steps.Take):
            tile = draw_tile(content, step.tile)
        if isinstance(step, steps.Build):
            device = draw_device(content, content.workshop.builds(step.tiles).all[0])
            # Nobody is there to choose a layout when a queued turn is played.
            step = step if self.view.acting else replace(step, layout=1)
        made, blind = (*before, step), isinstance(step, steps.Draw)
        label, detail = self.wording(content.effects[task.effect], step)
        after = self.after(made)
        ends, idle, warning = turns.settled(after), left_idle(after), ""
        if isinstance(step, steps.Draw):  # What follows in the trial rests on an invented tile.
            ends, idle = ends and not (step.peek or idle), frozenset()
        if isinstance(step, steps.Activate) and idle:
            warning = f"You cannot use the {self.names(sorted(idle))} now"
        line, icons = self.line(made), _icons(step)
        return Offer(line, label, detail, icons, tile, device, ends, blind, idle, warning)

    def line(self, made: Sequence[Step]) -> str:
        if not self.view.acting:  # The belts may have moved by then.
            made = [replace(s, at="") if isinstance(s, steps.Take) else s for s in made]
        return "; ".join(map(notation.write, made))

    def ends(self, made: Sequence[Step]) -> bool:
        return turns.settled(self.after(made))

    def after(self, made: Sequence[Step]) -> TurnState:
        trial = Actor(self.seat.content, self.seat.state, self.seat.turn_state.copy())
        for step in made:
            turns.apply(trial, step)
        return trial.turn_state

    def wording(self, effect: Effect, step: steps.Action) -> tuple[str, str]:
        match step:
            case steps.TakeSource(source):
                return f"+{effect.sources}", source
            case steps.Take(_, at):
                cost = effect.cost + price(effect, at)
                return (f"Pay £{cost}" if cost else "Take"), f"at {at}" * bool(self.view.acting)
            case steps.Draw(age, peek):
                verb = f"See two, £{effect.peek}" if peek else "Draw"
                return verb, descriptions.age_name(age)
            case steps.Build():
                return "Build", ""
            case steps.Add(tile, device):
                return f"Add {self.names([tile])}", f"to device {device}"
            case steps.Activate(space):
                powered = self.seat.outlet(space)[1].powered
                return f"Activate {space}", self.names([each.tile for each in powered])
            case steps.Pay(money) if effect.kind == "advance":
                # The marker moves once more when the round ends.
                first = (self.seat.works.marker + 2 + money) % len(self.view.names)
                who = (
                    "You start" if first == self.seat.number else f"{self.view.names[first]} starts"
                )
                return (f"Pay £{money}" if money else "Pay nothing"), f"{who} the next round"
            case steps.Pay() | steps.Discard() if rate := rate_for(effect, step):
                given = self.names(step.tiles) if isinstance(step, steps.Discard) else ""
                return descriptions.gains(
                    rate.cash, rate.prestige
                ), f"for {given or f'£{rate.money}'}"
        raise ValueError(f"No wording for {step}")

    def names(self, tiles: Sequence[str]) -> str:
        known = self.seat.content.tiles
        return ", ".join(tile if tile in POWERS else short_name(known[tile]) for tile in tiles)


def left_idle(trial: TurnState) -> frozenset[str]:
    return frozenset(str(event.facts[0]) for event in trial.events if event.kind == "idle")


def _icons(step: steps.Action) -> Sequence[str]:
    match step:
        case steps.TakeSource(tile) | steps.Add(tile):
            return (tile,)
        case steps.Discard(tiles):
            return tiles
    return ()
