"""How `steady` picks a card and vents."""

from collections.abc import Callable, Sequence

from games.engines.core.contract import Step
from games.engines.steampunk_rally.bots.valuation.cards import RatedCard
from games.engines.steampunk_rally.bots.valuation.estimate import SlotGroup, race_worth, slots_of
from games.engines.steampunk_rally.bots.valuation.outlook import DURABILITY, FREE_SLOT, Outlook
from games.engines.steampunk_rally.bots.valuation.prices import COLOUR_INDEX, FUSION_DIE
from games.engines.steampunk_rally.content.dice import FUSION, pips
from games.engines.steampunk_rally.rules import steps
from games.engines.steampunk_rally.rules.actions.draft_steps import PIPS_PER_COG

# What each pick still to come is expected to bring.
DICE_TO_COME = 0.7  # of each colour
COGS_TO_COME = 0.5
SLOT_TO_COME = 0.1  # the chance of one, for a die that has none yet

SPARE_FOR_A_RUN = 0.35
BOOST_USE = 1.4  # a boost can wait for its best moment
DAMAGE_A_ROUND = 5
EXTRAS_USE = 0.4  # the share of an overcharge or a gear that a new part is credited with
NEW_PART = 2.2  # whatever it does, it can pay for a point of damage
FRAILTY = 0.1  # and more, for each point of a round's damage that the machine could not take
LAST_FRAILTY = 0.55


class _Race:
    """The coming Race, to be valued with a part, dice or cogs added."""

    def __init__(self, view: Outlook) -> None:
        me, self.view = view.me, view
        self.to_come = max(len(view.own.hand) - len(view.turn_state.picks) - 1, 0)
        self.slots: list[SlotGroup] = []
        held = "".join(me.pool)
        for part, fitted in zip(me.parts, view.parts.values(), strict=True):
            if fitted.card.slots:
                self.slots += slots_of(fitted, tuple(part.dice), part.fused, view.prices)
            if part.stored:
                held += "".join(part.stored)
        self.dice = [held.count(colour) + DICE_TO_COME * self.to_come for colour in COLOUR_INDEX]
        self.dice[COLOUR_INDEX[FUSION]] = held.count(FUSION)
        self.fired = [*view.machine.bulbs, *map(view.traits, view.own.stash)]
        self.ventable = PIPS_PER_COG * (me.cogs + COGS_TO_COME * self.to_come)

    def with_part(self, part: RatedCard) -> float:
        slots = [*self.slots, *slots_of(part, (), "", self.view.prices)]
        return self.worth(slots, self.dice, self.ventable, part)

    def with_dice(self, colours: str) -> float:
        dice = self.dice[:]
        for colour in colours:
            dice[COLOUR_INDEX[colour]] += 1
        return self.worth(self.slots, dice, self.ventable)

    def with_cogs(self, cogs: int) -> float:
        return self.worth(self.slots, self.dice, self.ventable + PIPS_PER_COG * cogs)

    def worth(
        self,
        slots: list[SlotGroup],
        dice: list[float],
        ventable: float,
        part: RatedCard | None = None,
    ) -> float:
        view = self.view
        fired = [*self.fired, part] if part and part.card.bulb else self.fired
        worth, spare = race_worth(slots, fired, dice, ventable, view.prices)
        if not view.last_round:
            stored = min(spare, view.machine.storage + (part.card.storage if part else 0))
            spare -= stored
            worth += 0.7 * view.prices.die * stored
            if view.own.project:
                worth += SPARE_FOR_A_RUN * min(spare, 3)
        return worth + view.prices.die * SLOT_TO_COME * self.to_come * spare


def pick(view: Outlook, picks: Sequence[Step]) -> Step:
    return max(picks, key=appraiser(view))


def appraiser(view: Outlook) -> Callable[[Step], float]:
    """What gives each pick's gain, in spaces."""
    race = _Race(view)
    as_it_is = race.with_cogs(0)
    bonus = sum([part.sale_bonus for part in view.parts.values()])
    all_vented = sum([clog * number for _, clog, _, number, _ in race.slots]) <= race.ventable
    # Many cards sell for the same.
    sales: dict[str | int, float] = {}

    def selling(reward: str | int) -> float:
        if isinstance(reward, str):
            fusion = reward.count(FUSION) * (FUSION_DIE - 1) * view.prices.die
            return race.with_dice(reward) - as_it_is + fusion
        vented = 0 if all_vented else race.with_cogs(reward) - as_it_is
        return vented + reward * max(view.cog, 0.1)

    def gain(step: Step) -> float:
        assert isinstance(step, steps.PICKS)
        offered = view.traits(step.card)
        if isinstance(step, steps.Sell):
            reward = offered.card.dice if step.reward == "dice" else offered.card.cogs
            if reward not in sales:
                sales[reward] = selling(reward)
            return sales[reward] + (0 if offered.card.is_boost else bonus)
        if isinstance(step, steps.Attach):
            return race.with_part(offered) - as_it_is + _owning(view, offered)
        return BOOST_USE * offered.worth * (0.7 if view.last_round else 1)

    return gain


def vent(view: Outlook, vents: Sequence[steps.Vent]) -> steps.Vent | None:
    """Clear the slot that repays its cogs best, and waste no half of a cog."""
    race = _Race(view)
    free = [slots for slots in race.slots if not slots[1]]
    as_it_is = race.worth(free, race.dice, 0)
    # A part's lowest die of a colour is the cheapest way to a slot there.
    lowest: dict[tuple[str, str], steps.Vent] = {}
    for step in sorted((step for step in vents if not step.by), key=lambda step: step.dice):
        lowest.setdefault((step.part, step.dice[0][0]), step)

    def gain(step: steps.Vent) -> float:
        [die], fitted = step.dice, view.parts[view.part(step.part).number]
        cleared = fitted.worth, 0, COLOUR_INDEX[die[0]], 1, fitted.outputs
        cost = view.cog * (pips(die) - view.turn_state.spare_pip) / PIPS_PER_COG
        more = race.worth([*free, cleared], race.dice, 0) - as_it_is
        return (more - cost) / pips(die) + view.prices.pip

    gains = {step: gain(step) for step in lowest.values()}
    if gains and max(gains.values()) > 0:
        return max(gains, key=gains.__getitem__)
    single = [step for step in vents if (step.by or pips(step.dice[0])) == 1]
    if view.turn_state.spare_pip and single:
        return min(single, key=lambda step: pips(step.dice[0]))
    return None


def _owning(view: Outlook, part: RatedCard) -> float:
    """What a new part is worth beyond its output in this round."""
    me = view.me
    # A machine that cannot take a round's damage cannot use its motion.
    frailty = max(DAMAGE_A_ROUND + 2 * view.last_round - (len(me.parts) - 1 + me.gauge), 0)
    promise = EXTRAS_USE * part.extras
    if view.last_round:
        return 0.1 + LAST_FRAILTY * frailty + promise
    made = DURABILITY * view.rounds_left * view.machine.adding(part.card)
    slots = FREE_SLOT * len(part.card.slots)
    return view.style.thrift * (made + promise + NEW_PART + FRAILTY * frailty + slots)
