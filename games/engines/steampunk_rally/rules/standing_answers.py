"""Play the cards that a seat left ready for a rival's attack, where they would save something.

That is a part, the whole invention, ground lost to a push, or whatever a shield would ward off.
"""

from collections.abc import Sequence
from functools import lru_cache

from games.engines.steampunk_rally.content.box import Content
from games.engines.steampunk_rally.effects import questions, runner, side_name, tags_of
from games.engines.steampunk_rally.rules import event_decks, invention
from games.engines.steampunk_rally.rules.actor import Actor
from games.engines.steampunk_rally.rules.movement import off_the_jump
from games.engines.steampunk_rally.rules.state import Activation, Racer, StandingAnswer, TurnState
from games.engines.steampunk_rally.rules.steps import Answer

# By an effect's tag, what it can save. The first is worth most.
SAVES = {"reinforces": "a part", "protects": "you from a boost", "moves": "ground lost to a push"}


@lru_cache(maxsize=2048)
def best_use(content: Content, name: str, level: int) -> str:
    """The card's first tag in `SAVES`, or "" if it could never answer an attack."""
    card = content.cards[name]
    tags = tags_of(effect for side in card.sides(level) for effect in side)
    return next((tag for tag in SAVES if tag in tags), "") if card.timing == "any" else ""


def standing(turn_state: TurnState) -> tuple[StandingAnswer, ...]:
    """Those of earlier turns and then of this one, for the cards that the seat still holds."""
    return still_held(turn_state.racer, (*turn_state.racer.if_hit, *turn_state.if_hit))


def still_held(racer: Racer, answers: Sequence[StandingAnswer]) -> tuple[StandingAnswer, ...]:
    return tuple(each for each in answers if each.card == racer.project or each.card in racer.stash)


def to_go(actor: Actor) -> int:
    """From where the pawn will stand when this wait ends."""
    space = off_the_jump(actor) if actor.state.wait == "race" else actor.racer.space
    return actor.track[space].to_go


def raise_a_shield(actor: Actor) -> None:
    """Called before a rival's boost does the seat harm."""
    for answer in _playable(actor):
        for way in _ways(actor, answer):
            if _after(actor, [way]).racer.shielded:
                _play(actor, way)
                return


def play_what_saves(actor: Actor, unpushed: int) -> None:
    """`unpushed` is how far the seat had to go before this wait's attacks landed."""

    def margin(plays: Sequence[StandingAnswer]) -> tuple[bool, int, int]:
        trial = _after(actor, plays)
        spare = len(trial.racer.parts) - trial.racer.debt
        return not trial.racer.exploded, spare, -max(to_go(trial), unpushed)

    def outcome(plays: Sequence[StandingAnswer]) -> tuple[int, int]:
        kept = _parts_kept(trial := _after(actor, plays))
        return kept, -max(to_go(trial), unpushed) if kept else 0

    # Two cards may stop an explosion that neither would. So take all that help, and then put
    # back each that the rest can do without.
    plays: list[StandingAnswer] = []
    for answer in _playable(actor):
        plays = max([plays, *([*plays, way] for way in _ways(actor, answer))], key=margin)
    for index in reversed(range(len(plays))):
        plays = max([plays[:index] + plays[index + 1 :], plays], key=outcome)
    for answer in plays:
        _play(actor, answer)


def _playable(actor: Actor) -> list[StandingAnswer]:
    """An answer for each copy held. The secret project is last, as it costs most to spend."""
    racer, stash = actor.racer, actor.racer.stash[:]
    if actor.turn_state.fresh in stash:
        stash.remove(actor.turn_state.fresh)
    answers = () if racer.exploded else racer.if_hit
    boosts = [answer for answer in answers for card in stash if card == answer.card]
    return boosts + [answer for answer in answers if answer.card == racer.project]


def _ways(actor: Actor, answer: StandingAnswer) -> list[StandingAnswer]:
    """One for each side of its slash. A side that the player named comes first, and so prevails."""
    sides = actor.content.cards[answer.card].sides(actor.racer.level)
    if len(sides) == 1:
        return [answer]
    return [StandingAnswer(answer.card, (*answer.answers, Answer(side_name(s)))) for s in sides]


def _after(actor: Actor, plays: Sequence[StandingAnswer]) -> Actor:
    trial = Actor(actor.content, actor.state, TurnState(actor.turn_state.seat, actor.racer.copy()))
    for answer in plays:
        _play(trial, answer)
    return trial


def _parts_kept(actor: Actor) -> int:
    """When this wait ends, the cockpit among them. None if the invention explodes."""
    racer = actor.racer
    if racer.exploded or actor.doomed():
        return 0
    if not (owed := actor.parts_owed()):
        return len(racer.parts)
    loss = invention.forecast(actor.content, racer, owed)
    return len(racer.parts) - len(loss.scrapped) - len(loss.stranded)


def _play(actor: Actor, answer: StandingAnswer) -> None:
    racer, card = actor.racer, actor.content.cards[answer.card]
    if racer.exploded:
        return
    if card.is_boost:
        actor.play_from_stash(card.id)
    else:
        actor.reveal_project()
    racer.if_hit = still_held(racer, racer.if_hit)
    level = racer.level if card.tiers else 0
    runner.fire(actor, [Activation(card.id, 1, level=level)], answer.answers)
    while queue := actor.turn_state.queue:
        safest = event_decks.safest(actor, queue[0])
        runner.run(actor, safest or questions.options(actor, queue[0])[0])
