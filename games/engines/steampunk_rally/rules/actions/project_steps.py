"""Steps of a secret project: runs of dice, and revealing it."""

from collections.abc import Iterator, Sequence
from itertools import islice, pairwise, product

from games.engines.core.errors import Illegal
from games.engines.steampunk_rally.content.cards import TOP_LEVEL, Card
from games.engines.steampunk_rally.content.dice import FUSION, Die, dice_in_words, pips
from games.engines.steampunk_rally.effects import questions, runner
from games.engines.steampunk_rally.rules import steps
from games.engines.steampunk_rally.rules.actions.anytime_steps import check_time
from games.engines.steampunk_rally.rules.actions.race_steps import POOL, check_racing
from games.engines.steampunk_rally.rules.actor import Actor
from games.engines.steampunk_rally.rules.invention import free_slots
from games.engines.steampunk_rally.rules.lookup import find_dice
from games.engines.steampunk_rally.rules.state import Activation

# A big pool has hundreds of runs that differ only in colour. Any of them can still be written.
COLOURINGS = 4


def can_run(actor: Actor) -> bool:
    racer = actor.racer
    return bool(racer.project) and not actor.turn_state.ran and racer.level < TOP_LEVEL


def runs(actor: Actor) -> Iterator[tuple[Die, ...]]:
    """The longest first, and of each, first the dice that the invention has least use for."""
    by_pips = _by_pips(actor)
    for length in range(min(len(by_pips), TOP_LEVEL - actor.racer.level), 0, -1):
        for low in sorted(by_pips):
            values = (by_pips.get(value, []) for value in range(low, low + length))
            yield from islice(product(*values), COLOURINGS)


def run(actor: Actor, step: steps.Run) -> steps.Run:
    check_racing(actor, "Dice go on a secret project")
    racer = actor.racer
    _project(actor)
    if actor.turn_state.ran:
        raise Illegal("A secret project takes one run in each Race. Send 'undo' to change yours.")
    if racer.level == TOP_LEVEL:
        raise Illegal(f"Your project is at level {TOP_LEVEL}, the highest. 'reveal' fires it.")
    if not racer.pool:
        raise Illegal("You have no dice left for a run. Leave that line out.")
    dice = sorted(_named(actor, step.dice), key=pips)
    if not _is_run(dice):
        raise Illegal(
            f"{' '.join(dice)} is not a run: each die must be 1 above the last. "
            "Name other dice, or write 'run longest'."
        )
    for die in dice:
        racer.pool.remove(die)
    racer.level, actor.turn_state.ran = min(racer.level + len(dice), TOP_LEVEL), True
    actor.note("ran", " ".join(dice), racer.level)
    return steps.Run(tuple(dice))


def reveal(actor: Actor, step: steps.Reveal) -> steps.Reveal:
    racer, card = actor.racer, _project(actor)
    if not (sides := card.sides(racer.level)):
        raise Illegal(
            f"{card.name} gives nothing below level {card.tiers[0].level}, and it is at "
            f"{racer.level}. Put runs of dice on it first."
        )
    check_time(actor, card)
    questions.check_answers(actor, [sides], step.answers)
    actor.reveal_project()
    runner.fire(actor, [Activation(card.id, 1, level=racer.level)], step.answers)
    return step


def _by_pips(actor: Actor) -> dict[int, list[Die]]:
    racer = actor.racer
    free = "".join(free_slots(actor.card(part), part) for part in racer.parts)
    by_pips: dict[int, list[Die]] = {}
    for die in sorted(set(racer.pool), key=lambda d: (d[0] == FUSION, free.count(d[0]), d)):
        by_pips.setdefault(pips(die), []).append(die)
    return by_pips


def _named(actor: Actor, names: Sequence[str]) -> Sequence[Die]:
    if not names:
        return next(runs(actor))
    if not names[0].isdecimal():
        return find_dice(names, actor.racer.pool, POOL)
    by_pips = _by_pips(actor)
    if missing := [name for name in names if int(name) not in by_pips]:
        have = f"You have {dice_in_words(actor.racer.pool)}"
        raise Illegal(f"No die {POOL} shows {missing[0]}. {have}: name those, or 'run longest'.")
    return [by_pips[int(name)][0] for name in names]


def _project(actor: Actor) -> Card:
    if not actor.racer.project:
        why = "You have revealed yours" if actor.racer.revealed else "This game has none"
        raise Illegal(f"That needs a secret project. {why}, so leave that line out.")
    return actor.content.cards[actor.racer.project]


def _is_run(dice: Sequence[Die]) -> bool:
    return all(pips(high) - pips(low) == 1 for low, high in pairwise(dice))
