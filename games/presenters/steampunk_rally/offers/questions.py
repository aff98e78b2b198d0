"""The question that an effect or an event card asks, with what each answer would do."""

from games.engines.core.phrases import count
from games.engines.steampunk_rally.content import track
from games.engines.steampunk_rally.content.dice import dice_in_words
from games.engines.steampunk_rally.effects import ASKING, questions, side_name
from games.engines.steampunk_rally.rules import steps
from games.engines.steampunk_rally.rules.lookup import find_part
from games.engines.steampunk_rally.rules.movement import SMOOTH_PAYS
from games.engines.steampunk_rally.rules.state import (
    Activation,
    Move,
    Overcharge,
    PendingEffect,
    Task,
)
from games.engines.steampunk_rally.rules.steps import Answer
from games.engines.steampunk_rally.text import descriptions
from games.presenters.steampunk_rally.offers.offer import OfferGroup, capitalised
from games.presenters.steampunk_rally.offers.preview import Previewer


def question(preview: Previewer) -> OfferGroup | None:
    task = questions.asked(preview.actor)
    if task is None or not (answers := preview.legal(steps.Choose)):
        return None
    note = "" if preview.turn_state.queue else "an event from the end of the last round"
    if isinstance(task, Move) and task.left:
        note = f"{count(task.left, 'space')} still to move."
        note = f"{task.left} motion left." if task.canal else note
    offers = [preview.offer(step, _answer(preview, task, step.answers[0])) for step in answers]
    return OfferGroup(_heading(preview, task), offers, note=note)


def _heading(preview: Previewer, task: Task) -> str:
    cards, here = preview.content.cards, preview.actor.space
    match task:
        case Activation():
            which = f" ({len(task.chosen) + 1} of {task.repetitions})" * (task.repetitions > 1)
            return f"{cards[task.card].name}: which effect{which}?"
        case Move(toll=True):
            name, toll = track.CHALLENGES[here.challenge], track.TOLLS[here.challenge]
            return f"{name}: pay {dice_in_words(toll)}, or take {here.terrain} damage?"
        case Move() if task.canal:
            return "A canal is next. Which motion pays for it?"
        case Move():
            return "The road forks. Which way?"
        case Overcharge():
            return f"{cards[task.card].name}: burn it out for its overcharge?"
        case PendingEffect():
            return f"{cards[task.card].name}: {ASKING[task.effect.kind].question}"
    return "The gauge is at the bottom. Which part tears off?"


def _answer(preview: Previewer, task: Task, answer: Answer) -> str:
    if isinstance(task, Activation):
        side = next(
            g for g in questions.sides_of(preview.actor, task) if side_name(g) == answer.word
        )
        return capitalised(descriptions.group_in_words(side))
    if isinstance(task, Overcharge):
        burst = descriptions.group_in_words(preview.content.cards[task.card].overcharge)
        return f"Overcharge: {burst}" if answer == questions.OVERCHARGE else "Keep the part"
    if isinstance(task, PendingEffect):
        return ASKING[task.effect.kind].describe_answer(preview.actor, answer)
    if isinstance(task, Move) and task.canal:
        if answer == SMOOTH_PAYS:
            return "Pay 1 smooth motion"
        paid = "Pay 2 motion" if task.left >= track.CANAL_MOTION else "Stop short"
        return f"{paid}, and keep the smooth for terrain"
    if answer.card:
        return preview.card(find_part(answer.card, preview.racer.parts)).name
    if answer.word in track.BRANCHES:
        return f"Go {answer.word}"
    return f"Pay {answer.die}" if answer.die else "Take the damage"
