"""Steps that leave a card ready for a rival's attack, and that take it back."""

from games.engines.core.contract import Step
from games.engines.core.errors import Illegal
from games.engines.steampunk_rally.effects import questions
from games.engines.steampunk_rally.rules import steps
from games.engines.steampunk_rally.rules.actions import anytime_steps
from games.engines.steampunk_rally.rules.actor import Actor
from games.engines.steampunk_rally.rules.lookup import find_card
from games.engines.steampunk_rally.rules.standing_answers import best_use, standing
from games.engines.steampunk_rally.rules.state import StandingAnswer


def if_hit(actor: Actor, step: steps.IfHit) -> Step:
    racer, turn_state = actor.racer, actor.turn_state
    if actor.state.solo:
        raise Illegal("Nobody can attack you in a solo game. Leave that line out.")
    if step.card:
        card = anytime_steps.find_boost(actor, step.card)
    elif (project := actor.project_with_a_tier()) is None:
        raise Illegal("You have no secret project that has reached a tier. Leave that line out.")
    else:
        card = project
    if card.is_shield and card.timing != "any":
        if turn_state.done:
            raise Illegal("Your turn is already in. Send 'undo' first to hold a shield ready.")
        return anytime_steps.play(actor, steps.Play(card.id, if_needed=True))
    if card.timing != "any":
        raise Illegal(f"{card.name} cannot be played when attacks land. Leave out 'if hit'.")
    questions.check_answers(actor, [card.sides(racer.level)], step.answers)
    _withdraw(actor, card.id)
    turn_state.if_hit += (StandingAnswer(card.id, step.answers),)
    actor.note("if-hit", card.name, best_use(actor.content, card.id, racer.level), secret=True)
    return steps.IfHit(card.id if step.card else "", step.answers)


def cancel(actor: Actor, step: steps.CancelIfHit) -> steps.CancelIfHit:
    ready, project = [answer.card for answer in standing(actor.turn_state)], actor.racer.project
    if not ready:
        raise Illegal("You have no card left ready for an attack. Leave that line out.")
    if not step.card and project not in ready:
        raise Illegal(f"No secret project is left ready. Write 'cancel {ready[0]} if hit'.")
    card = find_card(step.card, ready, "left ready") if step.card else project
    _withdraw(actor, card)
    actor.note("if-hit-cancelled", actor.content.cards[card].name, secret=True)
    return steps.CancelIfHit("" if card == project else card)


def _withdraw(actor: Actor, card: str) -> None:
    for holder in (actor.racer, actor.turn_state):
        holder.if_hit = tuple(answer for answer in holder.if_hit if answer.card != card)
