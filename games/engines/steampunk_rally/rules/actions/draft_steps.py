"""Steps of the choice of inventors, the draft and the Vent Phase."""

from collections import Counter

from games.engines.core.errors import Ambiguous, Illegal
from games.engines.core.phrases import count, listed
from games.engines.steampunk_rally.content.box import Content
from games.engines.steampunk_rally.content.cards import Card
from games.engines.steampunk_rally.content.dice import (
    COLOURS,
    FUSION,
    LETTERS,
    pips,
    sale_in_words,
    showing,
)
from games.engines.steampunk_rally.effects import runner
from games.engines.steampunk_rally.rules import invention, steps
from games.engines.steampunk_rally.rules.actor import Actor
from games.engines.steampunk_rally.rules.invention_facts import facts_of
from games.engines.steampunk_rally.rules.lookup import find_card, find_placed, part_name
from games.engines.steampunk_rally.rules.state import Part

PIPS_PER_COG = 2


def free_inventors(actor: Actor) -> list[str]:
    if actor.state.express:
        return actor.state.inventors[actor.turn_state.seat][:]
    taken = {racer.inventor for racer in actor.state.racers}
    return [inventor for inventor in actor.content.inventors if inventor not in taken]


def find_inventor(content: Content, words: str) -> str:
    if words in content.inventors:
        return words
    by_full_name = {inventor.full_id: inventor.id for inventor in content.inventors.values()}
    return by_full_name[find_card(words, list(by_full_name), "among the inventors")]


def take_the_wheel(actor: Actor, name: str) -> None:
    racer, inventor = actor.racer, actor.content.inventors[name]
    racer.inventor, racer.parts = name, [Part(1, inventor.cockpit, 0, 0)]
    invention.attach(actor.content, racer, actor.content.cards[inventor.part])
    actor.note("inventor", inventor.full_name)


def choose_inventor(actor: Actor, step: steps.ChooseInventor) -> steps.ChooseInventor:
    if actor.state.wait != "inventor":
        raise Illegal("Inventors are chosen before the race, and you have yours. Leave that out.")
    if actor.turn_state.wishes:
        raise Illegal("You have chosen already. Send 'done'.")
    inventors, free = actor.content.inventors, free_inventors(actor)
    wishes = [_wished(actor, words, free) for words in step.wishes]
    if not (open_wishes := tuple(wish for wish in dict.fromkeys(wishes) if wish in free)):
        name = inventors[wishes[0]].name
        if actor.state.express:
            dealt = listed((inventors[inventor].name for inventor in free), "or")
            raise Illegal(f"{name} was not dealt to you. Choose {dealt}.")
        raise Illegal(f"{name} is taken. Choose another inventor.")
    if actor.state.express:  # Nobody else can want it, so it is the seat's at once.
        take_the_wheel(actor, open_wishes[0])
        return steps.ChooseInventor(open_wishes[:1])
    actor.turn_state.wishes = open_wishes
    actor.note("wished", *(inventors[wish].name for wish in open_wishes), secret=True)
    return steps.ChooseInventor(open_wishes)


def _wished(actor: Actor, words: str, free: list[str]) -> str:
    if actor.state.express and len(words) == 1:
        return find_card(words, free, "among your inventors")
    return find_inventor(actor.content, words)


def attach(actor: Actor, step: steps.Attach) -> steps.Attach:
    card = _pick(actor, step.card)
    if card.is_boost:
        raise Illegal(f"{card.name} is a boost. Stash it or sell it.")
    if not invention.attach(actor.content, actor.racer, card):
        raise Illegal(
            f"{card.name} cannot be joined to your invention, however the parts are arranged. "
            "Sell it, or discard a part first."
        )
    actor.turn_state.picks += (card.id,)
    actor.note("attached", card.name)
    return steps.Attach(card.id)


def sell(actor: Actor, step: steps.Sell) -> steps.Sell:
    card = _pick(actor, step.card)
    reward = "cogs" if step.reward == "cogs" else _lot_name(actor, card, step.reward, step.count)
    actor.turn_state.picks += (card.id,)
    actor.turn_state.discarded.append(card.id)
    if reward == "cogs":
        actor.racer.cogs += card.cogs
        actor.note("sold-for-cogs", card.name, card.cogs)
    else:
        lot = card.lots_by_name[reward]
        actor.racer.pool += lot
        actor.note("sold-for-dice", card.name, " ".join(lot))
    if not card.is_boost:
        _collect_discard_bonuses(actor)
    return steps.Sell(card.id, reward)


def _lot_name(actor: Actor, card: Card, wanted: str, count: int) -> str:
    """If several lots fit the order, as with `sell b dice`, the one of most use is taken."""
    lots = card.lots_by_name
    if wanted in lots and not count:
        return wanted
    names = [name for name in lots if wanted in ("dice", *map(COLOURS.get, lots[name]))]
    # With one lot, a wrong count leaves no doubt about what is meant.
    if count and len(lots) > 1:
        letter = LETTERS.get(wanted, "?")
        names = [name for name in names if count in (len(lots[name]), lots[name].count(letter))]
    if names:
        return wanted if wanted in names else max(names, key=lambda n: _use_of(actor, lots[n]))
    offer = f"{card.name} sells for {sale_in_words(card.lots, card.cogs)}"
    orders = (f"'sell {card.id} {name}'" for name in (*lots, "cogs"))
    how = f"Write {listed(orders, 'or')}."
    if not wanted:
        raise Ambiguous(f"{offer}. {how}")
    asked = f"{count} {'die' if (count, wanted) == (1, 'dice') else wanted}" if count else wanted
    raise Illegal(f"{offer}, not {asked}. {how}")


def _use_of(actor: Actor, lot: str) -> tuple[int, int, int]:
    """How many of its dice have a free slot, how many have any slot, and how many they are."""
    racer = actor.racer
    held = Counter(die[0] for die in (*racer.pool, *(d for p in racer.parts for d in p.stored)))
    free = "".join(invention.free_slots(actor.card(part), part) for part in racer.parts)
    every = "".join(actor.card(part).slots for part in racer.parts)

    def placed(slots: str) -> int:
        room = Counter(slots) - held
        return min((Counter(lot) & room).total() + lot.count(FUSION), room.total())

    return placed(free), placed(every), len(lot)


def _collect_discard_bonuses(actor: Actor) -> None:
    if cards := facts_of(actor.content, actor.racer.parts).discard_bonuses:
        actor.note("discard-bonus", *(card.name for card in cards))
        tasks = [task for c in cards for task in runner.tasks_for(actor, c.id, c.discard_bonus)]
        runner.fire(actor, tasks, ())


def stash(actor: Actor, step: steps.Stash) -> steps.Stash:
    card = _pick(actor, step.card)
    if not card.is_boost:
        raise Illegal(f"{card.name} is a machine part. Attach it or sell it.")
    actor.racer.stash.append(card.id)
    actor.turn_state.picks += (card.id,)
    actor.turn_state.fresh = card.id if actor.state.pick < actor.state.last_pick else ""
    actor.note("stashed", card.name, secret=True)
    actor.note("stashed-unseen")
    return steps.Stash(card.id)


def ventable_pips(actor: Actor) -> int:
    return actor.racer.cogs * PIPS_PER_COG + actor.turn_state.spare_pip


def vent(actor: Actor, step: steps.Vent) -> steps.Vent:
    racer = actor.racer
    if not actor.state.venting:
        when = "before you roll" if actor.state.express else "with the last pick of the draft"
        when = "from round 2" if actor.state.round < 2 else when
        when = "once the on-ramp is left behind" if actor.state.on_ramp else when
        raise Illegal(f"This is not the Vent Phase. Venting comes {when}.")
    if actor.unpicked:
        raise Illegal("Venting comes after your last pick. Put the pick first.")
    chosen = find_placed(racer, step.dice, step.part, "vent")
    dice, cost, one_part = [], 0, True
    for part, die in chosen:
        dice.append(die)
        cost += min(step.by or pips(die), pips(die))
        one_part &= part is chosen[0][0]
    if cost > (budget := ventable_pips(actor)):
        partly = f" 'vent {dice[0]} by {min(budget, pips(dice[0]))}' is in reach." if budget else ""
        raise Illegal(
            f"That is {count(cost, 'pip')} at {PIPS_PER_COG} to a cog, "
            f"and you have {count(racer.cogs, 'cog')}.{partly or ' Sell a card for cogs first.'}"
        )
    racer.cogs, spare = divmod(budget - cost, PIPS_PER_COG)
    actor.turn_state.spare_pip = bool(spare)
    for part, die in chosen:
        left = max(pips(die) - step.by, 0) if step.by else 0
        part.dice.remove(die)
        part.dice += [showing(die, left)] if left else []
        actor.note("vented", die, actor.card(part).name, left)
    return steps.Vent(tuple(dice), part_name(racer, chosen[0][0]) if one_part else "", step.by)


def _pick(actor: Actor, words: str) -> Card:
    if words in actor.unpicked:
        return actor.content.cards[words]
    if actor.state.express and actor.state.wait == "race":
        raise Illegal("You have rolled, so this round's build is over. Leave that line out.")
    if not actor.state.picking:
        raise Illegal("There is no card to pick now. Send 'status' to see what this turn asks.")
    if not actor.unpicked:
        raise Illegal("You have picked already. Send 'undo' to change it.")
    # Letters stay as they were dealt, though the hand shrinks.
    card = actor.content.cards[
        find_card(words, actor.hand if words else actor.unpicked, "in your hand")
    ]
    if card.id not in actor.unpicked:
        raise Illegal(f"You have dealt with {card.name} already. Send 'undo' to change that.")
    return card
