"""Apply a step: check that the wait allows it, and pass it to its handler in `actions`."""

from collections.abc import Callable
from typing import Any

from games.engines.core.contract import Applied, Done, Step
from games.engines.core.errors import Illegal
from games.engines.core.phrases import count, listed
from games.engines.steampunk_rally.effects import questions
from games.engines.steampunk_rally.rules import steps
from games.engines.steampunk_rally.rules.actions import (
    anytime_steps,
    draft_steps,
    express_steps,
    preparing,
    project_steps,
    race_steps,
    standing_steps,
)
from games.engines.steampunk_rally.rules.actor import Actor
from games.engines.steampunk_rally.rules.decks import excess
from games.engines.steampunk_rally.rules.express.stages import at_stage

# Far above any real turn. It stops a combination of cards that could fire for ever.
MOST_STEPS = 300
MOST_RANKING_STEPS = 2 * MOST_STEPS

_HANDLERS: dict[type[Step], Callable[[Actor, Any], Step]] = {
    steps.ChooseInventor: draft_steps.choose_inventor,
    steps.ChooseProject: preparing.choose_project,
    steps.PlaceTile: preparing.place_tile,
    steps.Attach: draft_steps.attach,
    steps.Sell: draft_steps.sell,
    steps.Stash: draft_steps.stash,
    steps.Vent: draft_steps.vent,
    steps.Use: race_steps.use,
    steps.Bulb: race_steps.bulb,
    steps.Raise: race_steps.raise_die,
    steps.Lower: race_steps.lower_die,
    steps.Canal: race_steps.canal,
    steps.Run: project_steps.run,
    steps.Reveal: project_steps.reveal,
    steps.GearUp: anytime_steps.gear_up,
    steps.Reroll: race_steps.reroll,
    steps.Store: race_steps.store,
    steps.Play: anytime_steps.play,
    steps.Choose: anytime_steps.choose,
    steps.Buy: anytime_steps.buy,
    steps.Rails: anytime_steps.rails,
    steps.Pony: anytime_steps.pony,
    steps.Discard: anytime_steps.discard,
    steps.Scrap: anytime_steps.scrap,
    steps.Arrange: anytime_steps.arrange,
    steps.Roll: express_steps.roll,
    steps.Rank: express_steps.rank,
    steps.IfHit: standing_steps.if_hit,
    steps.CancelIfHit: standing_steps.cancel,
}
_PREPARING = (steps.ChooseProject, steps.PlaceTile)
_STANDING = (steps.IfHit, steps.CancelIfHit)
# All that a short deck's wait and a last chance allow.
_BETWEEN_WAITS = (steps.Play, steps.Reveal, steps.Discard, steps.Scrap, steps.Arrange, *_STANDING)
_NEEDED_TO_END = (steps.ChooseInventor, *_PREPARING, *steps.PICKS, steps.Discard)
_AFTER_THE_RACE = (Done, *_STANDING, steps.Scrap, steps.Store, steps.Canal)
_EXPRESS_ONLY = {
    steps.Roll: "By the book, your dice are rolled for you after the last pick. Leave that out.",
    steps.Rank: "Only an express race ranks its draft. Here you pick one card at a time.",
}


def apply(actor: Actor, step: Step) -> Applied:
    turn_state, kind = actor.turn_state, type(step)
    if problem := why_barred(actor, kind):
        raise Illegal(problem)
    told, rolls = len(turn_state.events), actor.racer.rolls
    if kind is not Done:
        step = _HANDLERS[kind](actor, step)
    elif actor.state.express:
        step = express_steps.end_stage(actor)
    else:
        turn_state.done = True
    turn_state.steps += 1
    if actor.state.express:
        actor.state = at_stage(actor.content, actor.state, turn_state)
    return Applied(step, turn_state.events[told:], actor.racer.rolls > rolls)


def why_barred(actor: Actor, kind: type[Step]) -> str:
    """Why no step of this kind can be made now, whatever it names. Empty if one can."""
    state, turn_state = actor.state, actor.turn_state
    if kind in _EXPRESS_ONLY and not state.express:
        return _EXPRESS_ONLY[kind]
    if kind is steps.Rank:  # It changes nothing else, so it is open even once the turn is in.
        return "" if turn_state.steps < MOST_RANKING_STEPS else "That ranking cannot change again."
    if turn_state.done:
        if kind in _STANDING and turn_state.steps < MOST_STEPS:
            return ""  # A pick goes in by itself, before the boost that it stashed is left ready.
        return "Your turn is already in. Send 'undo' first to change it."
    if kind is steps.Choose:
        return ""
    if turn_state.queue:
        return f"An effect is waiting for your choice. {anytime_steps.ask(actor)}"
    if kind is Done or (kind is steps.Roll and state.picking):
        return _unfinished(actor)
    if state.wait == "inventor" and kind is not steps.ChooseInventor:
        return f"The race has not begun. {_unfinished(actor) or 'Send that in a later turn.'}"
    if state.wait == "rank" and not (state.round and kind in _AFTER_THE_RACE):
        if not state.round:
            return "The race has not begun. Send your 'rank' line, or 'done'."
        return "Your Race is over. Send 'undo' to go back to it, or 'done' to hand your turn in."
    if kind is steps.Roll and state.wait == "race":
        return "You have rolled already. To roll a die again, pay a cog: 'reroll h1'."
    if state.wait == "prepare" and kind not in _PREPARING:
        return "The race has not begun. Send 'status' to see what this turn asks."
    if state.last_chance and kind not in _BETWEEN_WAITS:
        return "This last chance is only for 'play', 'reveal', 'scrap', 'discard' and 'done'."
    if state.wait == "short-deck" and kind not in _BETWEEN_WAITS:
        if state.express:
            return _unfinished(actor)
        return "A deck has run short, and this turn is only for 'discard' and 'play'."
    if actor.racer.exploded and state.wait == "race":
        return "Your invention has exploded, so its race is over for this round. Send 'done'."
    if turn_state.steps >= MOST_STEPS and kind not in _NEEDED_TO_END:
        return f"A turn is limited to {MOST_STEPS} steps. Send 'done'."
    return ""


def _unfinished(actor: Actor) -> str:
    if actor.state.wait == "inventor" and not actor.turn_state.wishes:
        example = draft_steps.free_inventors(actor)[0] if actor.state.express else "curie"
        return f"Choose an inventor first, as in 'inventor {example}'."
    if actor.state.wait == "prepare" and preparing.must_choose_project(actor):
        return "Choose a secret project first: write 'project a' or 'project b'."
    if unpicked := actor.unpicked:
        if actor.state.whole_hand:
            return f"Attach, sell or stash every card first. You still hold {listed(unpicked)}."
        return "Pick a card first: attach, sell or stash one from your hand."
    if actor.racer.due and questions.asked(actor):
        return f"An event is waiting for your choice. {anytime_steps.ask(actor)}"
    if actor.state.wait == "short-deck":
        for deck, over in excess(actor.content, actor.state, actor.racer).items():
            return f"The {deck} deck has run short. Discard {count(over, f'more {deck} card')}."
    return ""
