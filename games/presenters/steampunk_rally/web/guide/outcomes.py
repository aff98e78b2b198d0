"""What a step would do, found by trying it, so that no reason can disagree with the rules."""

from collections import Counter
from collections.abc import Sequence

from games.engines.core.contract import Step
from games.engines.core.phrases import count, listed
from games.engines.steampunk_rally.content.dice import COLOURS, Die, dice_in_words
from games.engines.steampunk_rally.rules import turns
from games.engines.steampunk_rally.rules.actor import Actor
from games.engines.steampunk_rally.rules.state import signed


def dice_named(dice: Sequence[Die]) -> str:
    """With no notation: "heat 5 and steam 2". A step names an unrolled die by its colour."""
    return listed(f"{COLOURS[die[0]]} {die[1:] if die[1:].isdigit() else 'die'}" for die in dice)


def tried(actor: Actor, step: Step) -> Actor:
    trial = Actor(actor.content, actor.state, actor.turn_state.copy())
    turns.apply(trial, step)
    return trial


def outcome(actor: Actor, step: Step, spent: Sequence[Die] = ()) -> str:
    """Empty if the step stops to ask, or changes nothing counted here. It names no rolled pips."""
    trial = tried(actor, step)
    before, after = actor.racer, trial.racer
    if after.exploded and not before.exploded:
        return "Your machine explodes."
    if trial.turn_state.queue:
        return ""
    events = trial.turn_state.events[len(actor.turn_state.events) :]
    moved = sum(int(event.facts[0]) for event in events if event.kind == "moved")
    dice = Counter(die[0] for die in (*after.pool, *spent)) - Counter(d[0] for d in before.pool)
    cogs = max(after.cogs - before.cogs, 0)
    gains = filter(None, (dice_in_words(dice.elements()), count(cogs, "cog") if cogs else ""))
    cleared = sum(event.kind == "discarded-die" for event in events)
    sentences = (
        moved and f"You move {count(moved, 'space')}.",
        (dice or cogs) and f"You get {listed(gains)}.",
        cleared and f"It frees {count(cleared, 'slot')}.",
        after.gauge != before.gauge and f"Your gauge goes to {signed(after.gauge)}.",
    )
    return " ".join(sentence for sentence in sentences if sentence)
