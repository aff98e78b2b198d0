"""A step as an order line."""

from collections import Counter

from games.engines.core.contract import Done, Step
from games.engines.steam_works.content.descriptions import times
from games.engines.steam_works.rules import steps


def write(step: Step) -> str:
    if isinstance(step, steps.OnNew):
        # No other word of the line starts with 0.
        before, _, after = write(step.step).partition(" 0")
        return " ".join(f"{before} new {step.tile} {after}".split())
    line = _line(step)
    return f"{line} with {step.by}" if isinstance(step, steps.Action) and step.by else line


def _line(step: Step) -> str:
    match step:
        case Done():
            return "done"
        case steps.ChoosePersona(persona, side):
            return f"persona {persona} {side}".strip()
        case steps.Use(space, automaton, without, fewer):
            # These come first, so that no "once" seems to cover the names before it.
            partly = [f"{tile} {times(number)}" for tile, number in Counter(fewer).items()]
            left_out = f" without {', '.join([*partly, *without])}" if without or fewer else ""
            return f"use {space}{left_out}" + " with automaton" * automaton
        case steps.Pass(automaton):
            return "pass with automaton" if automaton else "pass"
        case steps.TakeSource(source):
            return f"take {source}"
        case steps.Take(tile, at):
            return f"take {tile} at {at}" if tile and at else f"take {tile or at}"
        case steps.Draw(age, peek):
            return f"{'peek' if peek else 'draw'} {age or ''}".strip()
        case steps.Build(tiles, layout):
            return f"build {', '.join(tiles)}{_layout(layout)}"
        case steps.Add(tile, device, layout):
            return f"add {tile} to {device}{_layout(layout)}"
        case steps.Activate(space):
            return f"activate {space}"
        case steps.Pay(money):
            return f"pay {money}"
        case steps.Discard(tiles):
            return f"discard {', '.join(tiles)}"
        case steps.Keep(tile):
            return f"keep {tile}"
        case steps.Lay(number):
            return f"layout {number}"
        case steps.Skip(by):
            return f"skip {by}".strip()
    raise ValueError(f"No notation for {step}")


def _layout(number: int) -> str:
    if number == steps.ASK:
        return " show layouts"
    return f" layout {number}" if number else ""
