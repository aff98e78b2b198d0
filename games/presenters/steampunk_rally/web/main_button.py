"""What the main button does from the Vent Phase to the end of the turn, and what it asks first."""

from typing import NamedTuple

from games.engines.core.phrases import count
from games.engines.steampunk_rally.rules import steps
from games.presenters.steampunk_rally.controls import Controls
from games.presenters.steampunk_rally.position import Position
from games.presenters.steampunk_rally.web.damage import Damage
from games.presenters.steampunk_rally.web.trays import can_place


class MainButton(NamedTuple):
    label: str
    line: str
    note: str = ""
    ask: str = ""
    yes: str = ""  # the answer that goes ahead


def main_button(position: Position, damage: Damage | None) -> MainButton | None:
    """None while a question must be answered."""
    controls = position.controls
    if controls and (roll := controls.roll):
        note, ask = ("no undo after this", _unvented(position)) if roll.rolls else ("", "")
        return MainButton(roll.label, roll.line, note, ask, "Roll anyway")
    if not (controls and controls.done):
        return None
    if damage and damage.has_choice and not damage.choosing:
        note = f"{count(damage.parts, 'part')} to lose"
        return MainButton("Go to Damage", damage.opening, note)
    label = {"race": "End my Race", "vent": "Done venting"}.get(position.stage, "End my turn")
    note = "ranking is next" if position.ranking_follows else "hands my turn in"
    if damage and damage.choosing:
        label = f"Lose {count(damage.parts, 'part')}"
    ask = " ".join([*_waste(position, controls), *_harm(controls, damage)])
    return MainButton(label, controls.done.line, note, ask, "End anyway")


def _unvented(position: Position) -> str:
    vented = any(event.kind == "vented" for event in position.previewer.turn_state.events)
    if vented or position.stage != "vent":
        return ""
    return "You have vented no dice, and a roll cannot be undone."


def _waste(position: Position, controls: Controls) -> list[str]:
    """Dice that nothing takes are lost whatever the player does, so they raise no question."""
    preview, found = position.previewer, []
    if controls.end and can_place(position):
        lost = len(preview.racer.pool) - len(controls.end.stored(preview.racer.store))
        if lost > 0:
            found.append(f"You can still place a die, and will lose {count(lost, 'die', 'dice')}.")
    if preview.legal(steps.Bulb):
        found.append("You have not used your bulb.")
    return found


def _harm(controls: Controls, damage: Damage | None) -> list[str]:
    """What the Damage step has not already shown."""
    found = []
    if controls.end and controls.end.event("fell-short"):
        found.append("You are on a jump, and will fall back to its edge.")
    if damage and damage.loss.explodes:
        found.append("Your machine will explode, and you will keep only the cockpit.")
    elif damage and not damage.has_choice:
        found.append(f"Damage will cost you {damage.scrapped}.")
    return found
