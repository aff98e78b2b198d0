"""Steps as buttons: the line that each sends, and what it says."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from games.engines.core.contract import Step
from games.engines.core.phrases import listed
from games.engines.steam_works.content import descriptions
from games.engines.steam_works.content.box import POWERS, Effect
from games.engines.steam_works.effects.belts import price
from games.engines.steam_works.effects.exchanges import rate_for
from games.engines.steam_works.rules import notation, steps
from games.engines.steam_works.rules.actor import Actor
from games.presenters.steam_works.position import Position
from games.presenters.steam_works.web.faces import short_name


@dataclass(frozen=True)
class Button:
    line: str
    label: str
    detail: str = ""
    icons: Sequence[str] = ()
    main: bool = False  # the one that its tray is for
    draws: bool = False


@dataclass(frozen=True)
class ButtonMaker:
    """For a player who is in their turn."""

    position: Position
    actor: Actor

    def plain(self, *made: Step, label: str, detail: str = "", main: bool = False) -> Button:
        return Button("; ".join(map(notation.write, made)), label, detail, main=main)

    def answer(self, effect: Effect, step: steps.Action) -> Button:
        """For a choice that has no piece of its own on the floor or the belts."""
        draws = isinstance(step, steps.Draw)
        return Button(notation.write(step), *self._wording(effect, step), _icons(step), draws=draws)

    def _wording(self, effect: Effect, step: steps.Action) -> tuple[str, str]:
        match step:
            case steps.TakeSource(source):
                return f"+{effect.sources}", source
            case steps.Draw(age, peek):
                verb = f"See two for £{effect.peek}" if peek else "Draw"
                return verb, f"{descriptions.age_name(age)} stack"
            case steps.Pay(money) if effect.kind == "advance":
                # The marker moves once more when the round ends.
                first = (self.actor.works.marker + 2 + money) % len(self.position.names)
                who = self.position.who_starts(first)
                return (f"Pay £{money}" if money else "Pay nothing"), f"{who} the next round"
            case steps.Pay() | steps.Discard() if rate := rate_for(
                self.actor.content, effect, step
            ):
                given = self.names(step.tiles) if isinstance(step, steps.Discard) else ""
                gain = f"+£{rate.cash}" if rate.cash else f"+{rate.prestige}★"
                return gain, f"for {given or f'£{rate.money}'}"
        raise ValueError(f"No wording for {step}")

    def names(self, tiles: Sequence[str]) -> str:
        known = self.actor.content.tiles
        return listed(
            f"{copies} × " * (copies > 1) + (tile if tile in POWERS else short_name(known[tile]))
            for tile, copies in Counter(tiles).items()
        )


def _icons(step: steps.Action) -> Sequence[str]:
    match step:
        case steps.TakeSource(source):
            return (source,)
        case steps.Discard(tiles):
            return tiles
    return ()


def tile_cost(effect: Effect, slot: str) -> int:
    return effect.cost + price(effect, slot)
