"""Orders in words, for a queued turn that cannot be tried to its end."""

from collections.abc import Sequence

from games.engines.core.contract import Done
from games.engines.core.lines import Command
from games.engines.core.phrases import listed
from games.engines.steam_works.content.descriptions import age_name, amount, tile_list
from games.engines.steam_works.content.reader import Content
from games.engines.steam_works.rules import steps


def paraphrase(content: Content, orders: Sequence[object]) -> str:
    """As in "Use device 3, then take the Chrome". It has no full stop."""
    said = ", then ".join(filter(None, (_deed(content, order) for order in orders)))
    return said[:1].upper() + said[1:]


def _deed(content: Content, order: object, device: str = "") -> str:
    match order:
        case Command.AUTO:
            return "leave it to a bot"
        case Done():
            return "end the turn"
        case steps.OnNew(step, tile):
            holding = f" with the {content.name(tile)}" if tile else ""
            return _deed(content, step, f"your newest device{holding}")
        case steps.Use(space, automaton, without):
            place = "your persona" if space.startswith("p") else _device(order, device)
            unpowered = f" without the {listed(map(content.name, without))}" if without else ""
            return f"send {'the automaton' if automaton else 'a mechanic'} to {place}{unpowered}"
        case steps.Pass(automaton):
            return "pass with the automaton" if automaton else "pass"
        case steps.TakeSource(source):
            return f"take {amount(1, source)}"
        case steps.Take(tile):
            return f"take the {content.name(tile)}" if tile else "take a tile from a belt"
        case steps.Draw(age, peek):
            stack = f"the {age_name(age)} stack" if age else "a stack"
            return f"pay to choose from the top of {stack}" if peek else f"draw from {stack}"
        case steps.Build(tiles):
            return f"build a device from {tile_list(content, tiles)}"
        case steps.Add(tile):
            return f"add {tile_list(content, [tile])} to {_device(order, device)}"
        case steps.Activate():
            return f"activate {_device(order, device)}"
        case steps.Pay(money):
            return f"pay £{money}"
        case steps.Discard(tiles):
            return f"give {tile_list(content, tiles)}"
        case steps.Keep(tile):
            return f"keep the {content.name(tile)}"
        case steps.Skip(by):
            return f"skip the {content.name(by)}" if by else "skip a choice"
    return ""


def _device(step: steps.Use | steps.Activate | steps.Add, named: str) -> str:
    return named or f"device {steps.device_named(step)}"
