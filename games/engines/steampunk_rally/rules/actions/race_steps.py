"""Steps of the Race Phase."""

from collections import Counter
from collections.abc import Sequence
from typing import NoReturn

from games.engines.core.errors import Illegal
from games.engines.core.phrases import count, listed
from games.engines.steampunk_rally.content.cards import Card
from games.engines.steampunk_rally.content.dice import (
    COLOURS,
    FUSION,
    LETTERS,
    Die,
    lowest_face,
    of_colour,
    pips,
    removable,
    showing,
    top_face,
)
from games.engines.steampunk_rally.effects import ordering, questions, runner
from games.engines.steampunk_rally.rules import invention, steps
from games.engines.steampunk_rally.rules.actor import Actor
from games.engines.steampunk_rally.rules.invention import free_slots, slots_left, takes
from games.engines.steampunk_rally.rules.lookup import (
    colour_of,
    find_dice,
    find_die,
    find_part,
    find_placed,
    named_exactly,
    part_name,
)
from games.engines.steampunk_rally.rules.state import Activation, Part

POOL = "in your pool"


def roll_pool(actor: Actor) -> None:
    racer = actor.racer
    colours, racer.pool = racer.pool[:], []
    for part in racer.parts:
        if part.stored:
            colours += part.stored
            part.stored = []
    if colours:
        actor.roll("rolled", sorted(colours))


def repetitions(card: Card, dice: Sequence[Die], parts: int) -> int:
    return sum(map(pips, dice)) // card.needs(parts) if card.number else len(dice)


def use(actor: Actor, step: steps.Use) -> steps.Use:
    check_racing(actor, "Dice are placed")
    racer = actor.racer
    if not (part := named_exactly(step.part, racer.parts)):
        colour = colour_of(step.dice[0])
        takers = [p for p in racer.parts if takes(free_slots(actor.card(p), p), colour)]
        part = find_part(step.part, racer.parts, fits=takers)
    card = actor.card(part)
    free = free_slots(card, part)
    dice = find_dice(step.dice, racer.pool, POOL, most=len(free), slots=free)
    if (left := slots_left(free, dice)) is None:
        _refuse_slots(card, part, dice)
    times, needed = repetitions(card, dice, len(racer.parts)), card.needs(len(racer.parts))
    if not (times or actor.state.fusion_rules):
        raise Illegal(
            f"{card.name} needs {needed} pips at once, and that is {sum(map(pips, dice))}. "
            "Add a die, or raise one with a cog."
        )
    fused, answers = "", []
    if step.answers or len(free) - len(left) < len(dice):
        named = [LETTERS[answer.card] for answer in step.answers if answer.word == "slot"]
        answers = [answer for answer in step.answers if answer.word != "slot"]
        fused = _fusion_slots(card, left, dice, named)
        questions.check_answers(actor, [card.groups], answers, overcharge=bool(card.overcharge))
    exact = steps.Use(tuple(dice), part_name(racer, part), step.answers)
    for die in dice:
        racer.pool.remove(die)
    part.dice += dice
    part.fused += fused
    if times:
        actor.note("used", " ".join(dice), card.name, times)
        runner.fire(actor, [Activation(card.id, times, part.number)], answers)
    else:
        actor.note("too-few-pips", " ".join(dice), card.name, needed)
    return exact


def bulb(actor: Actor, step: steps.Bulb) -> steps.Bulb:
    check_racing(actor, "The bulb is used")
    racer = actor.racer
    if not racer.bulb:
        raise Illegal("Your bulb is off until the next round. Place a die, or send 'done'.")
    parts = ordering.bulb_parts(actor)
    if not parts:
        raise Illegal("No part of your invention is fired by the bulb. Leave that line out.")
    if step.answers:
        lit = [actor.card(part) for part in parts]
        overcharge = any(card.overcharge for card in lit)
        questions.check_answers(actor, [c.groups for c in lit], step.answers, overcharge=overcharge)
    if answers := runner.best_order_of_parts(actor, step.answers):
        parts = ordering.bulb_parts(actor, answers)
    racer.bulb = False
    actor.note("bulb", *[actor.card(part).name for part in parts])
    runner.fire(actor, [Activation(part.card, 1, part.number) for part in parts], answers)
    return step


def raise_die(actor: Actor, step: steps.Raise) -> steps.Raise:
    check_racing(actor, "Dice are raised")
    die = find_die(step.die, actor.racer.pool, POOL)
    by = step.to - pips(die) if step.to else step.by
    if by < 1:
        other = f"lower {die}" if actor.state.fusion_rules else f"reroll {die}"
        raise Illegal(f"'raise' only raises a die. Name a higher number, or write '{other}'.")
    if pips(die) + by > top_face(die):
        raise Illegal(f"That die cannot go above {top_face(die)}. Raise it less, or use it as is.")
    _turn(actor, "raised", die, by)
    return steps.Raise(die, by)


def lower_die(actor: Actor, step: steps.Lower) -> steps.Lower:
    check_racing(actor, "Dice are lowered")
    die = find_die(step.die, actor.racer.pool, POOL)
    if not actor.state.fusion_rules:
        raise Illegal(f"In the classic game a cog only raises a die. Try 'reroll {die}'.")
    by = pips(die) - step.to if step.to else step.by
    if by < 1:
        raise Illegal(f"'lower' only lowers a die. Name a lower number, or write 'raise {die}'.")
    if pips(die) - by < (lowest := lowest_face(die)):
        raise Illegal(f"That die cannot go below {lowest}. Lower it less, or use it as it is.")
    _turn(actor, "lowered", die, -by)
    return steps.Lower(die, by)


def _turn(actor: Actor, kind: str, die: Die, by: int) -> None:
    actor.pay_cogs(abs(by))
    turned = showing(die, pips(die) + by)
    actor.racer.pool[actor.racer.pool.index(die)] = turned
    actor.note(kind, die, turned)


def reroll(actor: Actor, step: steps.Reroll) -> steps.Reroll:
    check_racing(actor, "Dice are rolled again")
    dice = find_dice(step.dice, actor.racer.pool, POOL)
    actor.pay_cogs(len(dice))
    for die in dice:
        actor.racer.pool.remove(die)
    actor.roll("rerolled", [die[0] for die in dice], " ".join(dice))
    return steps.Reroll(tuple(dice))


def store(actor: Actor, step: steps.Store) -> steps.Store:
    if actor.state.wait != "rank":
        check_racing(actor, "Dice are stored")
    room = invention.storage(actor.content, actor.racer.parts)
    dice = find_dice(step.dice, actor.racer.pool, POOL, most=room)
    if len(dice) > room:
        raise Illegal(
            f"Your invention has {count(room, 'storage slot')}. Name fewer dice."
            if room
            else "Your invention has no storage. Leave that line out."
        )
    actor.racer.store = [die[0] for die in dice]
    actor.note("will-store", " ".join(actor.racer.store), secret=True)
    return steps.Store(tuple(dice))


def canal(actor: Actor, step: steps.Canal) -> steps.Canal:
    if actor.state.wait != "rank":
        check_racing(actor, "A canal washes a die out")
    racer = actor.racer
    if actor.space.challenge != "canal":
        raise Illegal("You are not in a canal. Put this line after the move that ends in one.")
    if not step.die:
        racer.canal = (0, "")
        actor.note("will-wash-out", secret=True)
        return step
    [(part, die)] = find_placed(racer, [step.die], step.part, "canal")[:1]
    racer.canal = (part.number, die)
    actor.note("will-wash-out", die, actor.card(part).name, secret=True)
    return steps.Canal(die, part_name(racer, part))


def check_racing(actor: Actor, what: str) -> None:
    if actor.state.express and actor.state.picking:
        raise Illegal(f"{what} only in the Race. Finish your build, and send 'roll' to start it.")
    if actor.state.wait != "race" or actor.state.last_chance:
        raise Illegal(f"{what} only in the Race Phase. Send 'status' to see what this turn asks.")


def _refuse_slots(card: Card, part: Part, dice: Sequence[Die]) -> NoReturn:
    free = free_slots(card, part)
    if not card.slots:
        instead = "Write 'bulb' to fire it." if card.bulb else "Name another part."
        raise Illegal(f"{card.name} has no die slots. {instead}")
    for colour, wanted in Counter(die[0] for die in removable(dice)).items():
        if colour not in card.slots:
            fits = listed((COLOURS[slot] for slot in dict.fromkeys(card.slots)), "or")
            raise Illegal(f"{card.name} takes {fits} dice, not {COLOURS[colour]}. Name another.")
        if colour not in free:
            slot = f"{COLOURS[colour]} slot" if free else "slot"
            if of_colour(part.dice, colour):
                raise Illegal(f"{card.name} has no free {slot}. Vent or discard a die on it first.")
            why = "a fusion die stays for good"
            raise Illegal(f"{card.name} has no free {slot}, and {why}. Name another part.")
        if wanted > free.count(colour):
            room = count(free.count(colour), f"free {COLOURS[colour]} slot")
            raise Illegal(f"{card.name} has only {room}. Name fewer dice.")
    room = f"only {count(len(free), 'free slot')}" if free else "no free slot"
    raise Illegal(f"{card.name} has {room}. Name fewer dice, or another part.")


def _fusion_slots(card: Card, left: str, dice: Sequence[Die], named: Sequence[str]) -> str:
    """The slots that the fusion dice take: those named, then the colour with most to spare."""
    fused = ""
    if len(named) > (number := len(of_colour(dice, FUSION))):
        raise Illegal("Only a fusion die chooses its slot, and only one. Leave that out.")
    for index in range(number):
        colour = named[index] if index < len(named) else max(left, key=left.count)
        if colour not in left:
            raise Illegal(f"{card.name} has no {COLOURS[colour]} slot to spare. Name another.")
        left, fused = left.replace(colour, "", 1), fused + colour
    return fused
