"""Cards left ready for a rival's attack. They take the place of the last-chance wait."""

from games.engines.steampunk_rally.effects import questions, runner, tags_of
from games.engines.steampunk_rally.rules import event_decks
from games.engines.steampunk_rally.rules.actor import Actor
from games.engines.steampunk_rally.rules.state import Activation, StandingAnswer, Task
from games.engines.steampunk_rally.rules.steps import Answer


def play_if_it_saves(actor: Actor, standing: StandingAnswer) -> None:
    trial = Actor(actor.content, actor.state, actor.turn_state.copy())
    _play(trial, standing)
    if _parts_kept(trial) > _parts_kept(actor):
        _play(actor, standing)


def _parts_kept(actor: Actor) -> int:
    """After Damage, the cockpit among them. None if the invention explodes."""
    return 0 if actor.racer.exploded else max(len(actor.racer.parts) - actor.parts_owed(), 0)


def _play(actor: Actor, standing: StandingAnswer) -> None:
    """Does nothing if the card was played after it was left ready."""
    racer, card = actor.racer, actor.content.cards[standing.card]
    if racer.exploded:
        return
    if card.id == racer.project:
        actor.reveal_project()
    elif card.id in racer.stash:
        actor.play_from_stash(card.id)
    else:
        return
    level = racer.level if card.tiers else 0
    runner.fire(actor, [Activation(card.id, 1, level=level)], standing.answers)
    while queue := actor.turn_state.queue:
        runner.run(actor, event_decks.safest(actor, queue[0]) or _protective(actor, queue[0]))


def _protective(actor: Actor, task: Task) -> Answer:
    """The side of a slash that reinforces, or else the first answer."""
    offered = questions.options(actor, task)
    sides = questions.sides_of(actor, task) if isinstance(task, Activation) else ()
    reinforcing = (offered[n] for n, side in enumerate(sides) if "reinforces" in tags_of(side))
    return next(reinforcing, offered[0])
