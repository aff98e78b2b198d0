"""How `steady` picks a card and vents."""

from collections.abc import Sequence

from games.engines.core.contract import Step
from games.engines.steampunk_rally import steps
from games.engines.steampunk_rally.bots.estimate import Slot, race_worth, slots_of
from games.engines.steampunk_rally.bots.outlook import FREE_SLOT, HULL, Outlook
from games.engines.steampunk_rally.bots.prices import FUSION_DIE, group_worth, usual_worth
from games.engines.steampunk_rally.cards import Card
from games.engines.steampunk_rally.dice import FUSION, SLOT_COLOURS, Die, pips, removable
from games.engines.steampunk_rally.draft_steps import PIPS_PER_COG
from games.engines.steampunk_rally.state import Part

# What each pick still to come is expected to bring.
DICE_TO_COME = 0.5  # of each colour
COGS_TO_COME = 0.5
SLOT_TO_COME = 0.1  # the chance of one, for a die that has none yet

SPARE_FOR_A_RUN = 0.35
BOOST_USE = 0.9  # a boost may wait in vain for its moment
DAMAGE_A_ROUND = 5
EXTRAS_USE = 0.35  # the share of an overcharge or a gear that a new part is credited with


def pick(view: Outlook, picks: Sequence[Step]) -> Step:
    slots = _slots(view, view.me.parts)
    as_it_is = _race(view, slots)
    bonus = sum(group_worth(view.card(p).discard_bonus, view.prices) for p in view.me.parts)

    def gain(step: Step) -> float:
        assert isinstance(step, steps.PICKS)
        card = view.content.cards[step.card]
        if isinstance(step, steps.Stash):
            return _stashing(view, card)
        if isinstance(step, steps.Attach):
            more = _slots(view, [Part(0, card.id, 0, 0)])
            return _race(view, slots + more, part=card) - as_it_is + _owning(view, card)
        sale = (0 if card.is_boost else bonus) - as_it_is
        if step.reward == "dice":
            fusion = card.dice.count(FUSION) * (FUSION_DIE - 1) * view.prices.die
            return _race(view, slots, dice=card.dice) + sale + fusion
        return _race(view, slots, cogs=card.cogs) + sale + card.cogs * max(view.cog, 0.1)

    return max(picks, key=gain)


def vent(view: Outlook, vents: Sequence[steps.Vent]) -> steps.Vent | None:
    """Clear the slot that repays its cogs best, and waste no half of a cog."""
    as_it_is = _race(view, _slots(view, view.me.parts), venting=False)

    def gain(step: steps.Vent) -> float:
        [die], vented = step.dice, view.part(step.part)
        cleared = vented.copy()
        cleared.dice.remove(die)
        slots = _slots(view, [cleared if part is vented else part for part in view.me.parts])
        cost = view.cog * (pips(die) - view.draft.spare_pip) / PIPS_PER_COG
        return (_race(view, slots, venting=False) - as_it_is - cost) / pips(die) + view.prices.pip

    gains = {step: gain(step) for step in vents if not step.by}
    if gains and max(gains.values()) > 0:
        return max(gains, key=gains.__getitem__)
    single = [step for step in vents if (step.by or pips(step.dice[0])) == 1]
    if view.draft.spare_pip and single:
        return min(single, key=lambda step: pips(step.dice[0]))
    return None


def _slots(view: Outlook, parts: Sequence[Part]) -> list[Slot]:
    slots = []
    for part in parts:
        if (card := view.card(part)).slots:
            dice: list[Die] = [*view.free_slots(part), *removable(part.dice)]
            slots += slots_of(card, ((die[0], pips(die)) for die in dice), view.prices)
    return slots


def _race(
    view: Outlook,
    slots: Sequence[Slot],
    *,
    part: Card | None = None,
    dice: str = "",
    cogs: int = 0,
    venting: bool = True,
) -> float:
    """The worth of the coming Race, with a part, dice or cogs added."""
    me, to_come = view.me, max(len(view.own.hand) - len(view.draft.picks) - 1, 0)
    cards = [*map(view.card, me.parts), *([part] if part else [])]
    held = "".join([*me.pool, *dice, *(die for p in me.parts for die in p.stored)])
    pool = {colour: held.count(colour) + DICE_TO_COME * to_come for colour in SLOT_COLOURS}
    pool[FUSION] = held.count(FUSION)
    ventable = PIPS_PER_COG * (me.cogs + cogs + COGS_TO_COME * to_come) if venting else 0
    fired = [card for card in cards if card.bulb] + [view.content.cards[c] for c in view.own.stash]
    worth, spare = race_worth(slots, fired, pool, ventable, view.prices)
    stored = 0 if view.last_round else min(spare, sum(card.storage for card in cards))
    if view.own.project and not view.last_round:
        worth += SPARE_FOR_A_RUN * min(spare - stored, 3)
    return worth + view.prices.die * (0.7 * stored + SLOT_TO_COME * to_come * (spare - stored))


def _owning(view: Outlook, card: Card) -> float:
    """What a new part is worth beyond its output in this round."""
    me = view.me
    # A machine that cannot take a round's damage cannot use its motion.
    frailty = max(DAMAGE_A_ROUND + 2 * view.last_round - (len(me.parts) - 1 + me.gauge), 0)
    extras = [card.overcharge, *(gear.bonus for gear in card.gears)]
    promise = EXTRAS_USE * sum(group_worth(group, view.prices) for group in extras)
    if view.last_round:
        return 0.1 + 0.2 * frailty + promise
    machine = [part.card for part in me.parts]
    made = view.future([*machine, card.id]) - view.future_as_it_is
    return view.style.thrift * (made + promise + HULL + 0.1 * frailty + FREE_SLOT * len(card.slots))


def _stashing(view: Outlook, card: Card) -> float:
    return BOOST_USE * usual_worth(card, view.prices) * (0.7 if view.last_round else 1)
