"""Loose wordings of choosing an inventor or a project, picking and venting."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations

from games.engines.core.contract import Done
from games.engines.core.free_text.english import FILLERS, TAKING
from games.engines.core.free_text.meaning import Meaning, Thing, thing, words
from games.engines.core.phrases import ordinal
from games.engines.steampunk_rally.content.cards import Card
from games.engines.steampunk_rally.content.dice import COLOURS, Die, pips, removable
from games.engines.steampunk_rally.effects import word
from games.engines.steampunk_rally.orders import notation
from games.engines.steampunk_rally.orders.meanings.things import (
    MACHINE,
    PAYING,
    RESULTS,
    VENT,
    a_part,
    all_of,
    beside,
    meaning,
    short_name,
    some_dice,
    whole_name,
    wrong_counts,
)
from games.engines.steampunk_rally.rules import steps
from games.engines.steampunk_rally.rules.actions.draft_steps import free_inventors, ventable_pips
from games.engines.steampunk_rally.rules.actor import Actor
from games.engines.steampunk_rally.rules.lookup import part_name
from games.engines.steampunk_rally.rules.state import Part

_WANT = TAKING | words("have want like please")
_KEEP = _WANT | words("keep draft try")
ATTACH = words(
    """attach attached add build bolt install fit fitted put stick slap mount connect weld strap
    wire hook plug screw equip pop bung whack chuck tack goes"""
)
_STASH = words("stash save hold pocket bank store hang tuck aside hand sleeve")
SELL = words(
    "sell trade flog swap exchange convert discard scrap dump ditch cash toss melt bin rid"
)
_FALLBACK = words("or else otherwise 2nd 3rd backup fallback failing if then")
_IF_TAKEN = words(
    """not taken gone hes shes he she someone already unavailable cant isnt available her theyre
    they are gets has"""
)


def inventors(actor: Actor) -> Iterator[Meaning]:
    wishes, everyone = actor.turn_state.wishes, actor.content.inventors
    extras = words("inventor mr mrs madame dr character race play")
    earlier = extras | _KEEP | _IF_TAKEN | words(*(everyone[wish].full_id for wish in wishes))
    for key in free_inventors(actor):
        name = thing(short_name(everyone[key].full_id), short_name(key))
        first = steps.ChooseInventor((key,))
        yield meaning(first, name, verbs=_KEEP | {"play"}, extras=extras, by_name=True)
        if wishes and key not in wishes:
            further = steps.ChooseInventor((*wishes, key))
            yield meaning(further, name, verbs=_FALLBACK, extras=earlier, amends=True)


def projects(actor: Actor) -> Iterator[Meaning]:
    for index, card in enumerate(actor.hand):
        named, extras = in_hand(actor.hand, index), whole_name(card) | words("secret project")
        yield meaning(steps.ChooseProject(card), named, verbs=_KEEP, extras=extras, by_name=True)


def picks(actor: Actor) -> Iterator[Meaning]:
    for index, name in enumerate(actor.hand):
        card = actor.content.cards[name]
        named = in_hand(actor.hand, index, card.deck)
        # "Sell it" is about the only card, or else the one just picked.
        unnamed = 0 if len(actor.hand) == 1 else 1 if name in actor.turn_state.picks else 2
        # An express pick replaces no other, and the roll fixes it. So its card and verb are needed.
        implied = named if actor.state.express else named._replace(unnamed=unnamed)
        yield from (
            m for m in _keeping(card, named, implied) if m.needs_verb or not actor.state.express
        )
        yield from _selling(card, named, implied)


def _keeping(card: Card, named: Thing, implied: Thing) -> Iterator[Meaning]:
    step = steps.Stash(card.id) if card.is_boost else steps.Attach(card.id)
    own, extras = _STASH if card.is_boost else ATTACH, whole_name(card.id) | MACHINE
    yield meaning(step, named, extras=extras)
    yield meaning(step, implied, verbs=_KEEP | own, extras=extras, needs_verb=True)
    if card.is_boost:
        yield meaning(step, implied, verbs=ATTACH, extras=extras, needs_verb=True, cost=1)
    # "Take the kettle for steam" is asked about if it both gives steam and sells for it.
    gift, verbs = thing(*map(word, card.effects)), _KEEP - FILLERS | own
    yield meaning(step, named, gift, verbs=verbs, extras=extras | RESULTS, needs_verb=True)


def _selling(card: Card, named: Thing, implied: Thing) -> Iterator[Meaning]:
    for step, price, lot in _prices(card):
        extras, clashes = whole_name(card.id) | RESULTS, wrong_counts(card, lot)
        sale = partial(meaning, step, extras=extras, clashes=clashes)
        outright = partial(sale, needs_verb=True, destroys=True)
        needing = whole_name(card.id) | RESULTS | {"need"}
        yield outright(implied, price._replace(unnamed=1), verbs=SELL, extras=needing)
        yield sale(named, price, verbs=TAKING, destroys=True)
        if implied.unnamed == 0:
            yield outright(price, verbs=_WANT | words("for instead just only"))


def _prices(card: Card) -> Iterator[tuple[steps.Sell, Thing, str]]:
    """Each sale, the words for its price, and its dice if those are known."""
    lots = card.lots_by_name
    if len(lots) > 1:
        yield steps.Sell(card.id, "dice"), thing("dice"), ""
    yield steps.Sell(card.id, "cogs"), thing("cogs"), ""
    sizes = [len(lot) for lot in lots.values()]
    for name, lot in lots.items():
        colours = (f"{COLOURS[die]} all{COLOURS[die]}" for die in lot)
        is_told_by_size = len(lots) > 1 and sizes.count(len(lot)) == 1
        price = thing(name, *colours, f"qty{len(lot)}" * is_told_by_size)
        yield steps.Sell(card.id, name), price, lot


def vents(actor: Actor) -> Iterator[Meaning]:
    placed = [(part, die) for part in actor.racer.parts for die in removable(part.dice)]
    among, extras = [die for _, die in placed], PAYING | TAKING
    # In an express turn `done` would roll, and nobody asked for that.
    no_vents = thing("novent")
    yield Meaning((), (no_vents,)) if actor.state.express else meaning(Done(), no_vents)
    for part in actor.racer.parts:
        name, dice = part_name(actor.racer, part), removable(part.dice)
        vent = partial(meaning, verbs=VENT, extras=extras | beside(actor, part), needs_verb=True)
        where = a_part(actor, part, unnamed=0)
        for group in (*combinations(dice, 1), *combinations(dice, 2)):
            yield vent(steps.Vent(group, name), *some_dice(group, among), where)
        for die in dice:
            for by in range(1, pips(die)):
                amount = thing(f"by{by} to{pips(die) - by}")
                yield vent(steps.Vent((die,), name, by), *some_dice([die], among), where, amount)
        if lines := _as_far_as_cogs_go(actor, [(part, die) for die in dice]):
            whole = extras | beside(actor, part) | set(all_of(dice))
            yield Meaning(lines, (a_part(actor, part),), VENT, whole, needs_verb=True)
    for kind, alike in all_of(among).items():
        if lines := _as_far_as_cogs_go(actor, [pair for pair in placed if pair[1] in alike]):
            everything = thing(kind, "what whatever" * (kind == "all"))
            yield Meaning(lines, (everything,), VENT, extras, needs_verb=True)


def in_hand(hand: Sequence[str], index: int, *kinds: str) -> Thing:
    places = [chr(ord("a") + index)]
    # Beside a lone card, "the first" is more likely the first of the plans.
    places += [ordinal(index + 1), f"{index + 1} #{index + 1}"] if len(hand) > 1 else []
    places += ["last bottom"] if index == len(hand) - 1 else []
    places += ["middle"] if (len(hand), index) == (3, 1) else []
    return thing(short_name(hand[index]), *places, *kinds)


def _as_far_as_cogs_go(actor: Actor, placed: Sequence[tuple[Part, Die]]) -> tuple[str, ...]:
    """The lowest dice first, since that frees most slots."""
    budget, lines = ventable_pips(actor), []
    for part, die in sorted(placed, key=lambda pair: pips(pair[1])):
        if budget > 0:
            by = budget if budget < pips(die) else 0
            lines.append(notation.write(steps.Vent((die,), part_name(actor.racer, part), by)))
        budget -= pips(die)
    return tuple(lines)
