"""How `steady` picks a card and vents."""

from collections.abc import Callable, Sequence

from games.engines.core.contract import Step
from games.engines.steampunk_rally.bots.valuation.cards import RatedCard
from games.engines.steampunk_rally.bots.valuation.estimate import SlotGroup, race_worth, slots_of
from games.engines.steampunk_rally.bots.valuation.outlook import GROWTH, Outlook
from games.engines.steampunk_rally.bots.valuation.prices import COLOUR_INDEX, FUSION_DIE
from games.engines.steampunk_rally.content.dice import FUSION, pips
from games.engines.steampunk_rally.rules import steps
from games.engines.steampunk_rally.rules.actions.draft_steps import PIPS_PER_COG

# What each pick still to come is expected to bring.
DICE_TO_COME = 0.55  # of each colour
COGS_TO_COME = 0.5
SLOT_TO_COME = 0.1  # the chance of a slot for a die that has none yet

SPARE_FOR_A_RUN = 0.35
SOLD_DICE = 1.2  # the estimate leaves out what cogs and good placing add to a die
# A boost is worth more with each round in which it can wait for its best moment.
BOOST_USE, BOOST_WAITING = 0.65, 0.12
DAMAGE_A_ROUND = 6
EXTRAS_USE = 0.5  # the share of an overcharge or a gear that a new part is credited with
NEW_PART = 0.9  # whatever it does, it can pay for a point of damage
FRAILTY = 0.1  # and more, for each point of a round's damage that the invention could not take
LAST_FRAILTY = 0.55
NEW_SLOT = 0.8  # it saves venting a used one
BULB_PART, MOTOR = 1.4, 1.3  # these repay more than an ordinary round shows
FIRST_ARMOUR, MORE_ARMOUR = 1.15, 1.0  # the first part that reinforces, less this for each one held


class _Race:
    """The coming Race, to be valued with a part, dice or cogs added."""

    def __init__(self, position: Outlook) -> None:
        me, self.position = position.me, position
        self.to_come = max(len(position.own.hand) - len(position.turn_state.picks) - 1, 0)
        self.slots: list[SlotGroup] = []
        held = "".join(me.pool)
        for part, rated in zip(me.parts, position.parts.values(), strict=True):
            if rated.card.slots:
                self.slots += slots_of(rated, tuple(part.dice), part.fused, position.prices)
            if part.stored:
                held += "".join(part.stored)
        self.dice = [held.count(colour) + DICE_TO_COME * self.to_come for colour in COLOUR_INDEX]
        self.dice[COLOUR_INDEX[FUSION]] = held.count(FUSION)
        self.fired = [*position.invention.bulbs, *map(position.rate, position.own.stash)]
        self.ventable = PIPS_PER_COG * (me.cogs + COGS_TO_COME * self.to_come)

    def with_part(self, part: RatedCard) -> float:
        slots = [*self.slots, *slots_of(part, (), "", self.position.prices)]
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
        position = self.position
        fired = [*self.fired, part] if part and part.card.bulb else self.fired
        worth, spare = race_worth(slots, fired, dice, ventable, position.prices)
        if not position.last_round:
            stored = min(spare, position.invention.storage + (part.card.storage if part else 0))
            spare -= stored
            worth += 0.7 * position.prices.die * stored
            if position.own.project:
                worth += SPARE_FOR_A_RUN * min(spare, 3)
        return worth + position.prices.die * SLOT_TO_COME * self.to_come * spare


def pick(position: Outlook, picks: Sequence[Step]) -> Step:
    return max(picks, key=pick_valuer(position))


def pick_valuer(position: Outlook) -> Callable[[Step], float]:
    """A function that gives each pick's gain, in spaces."""
    race = _Race(position)
    baseline = race.with_cogs(0)
    bonus = sum([part.sale_bonus for part in position.parts.values()])
    all_vented = sum([clog * number for _, clog, _, number, _ in race.slots]) <= race.ventable
    # Many cards sell for the same.
    sales: dict[str | int, float] = {}

    def selling(reward: str | int) -> float:
        if isinstance(reward, str):
            fusion = reward.count(FUSION) * (FUSION_DIE - 1) * position.prices.die
            return SOLD_DICE * (race.with_dice(reward) - baseline) + fusion
        vented = 0 if all_vented else race.with_cogs(reward) - baseline
        return vented + reward * max(position.cog, 0.1)

    def gain(step: Step) -> float:
        assert isinstance(step, steps.PICKS)
        offered = position.rate(step.card)
        if isinstance(step, steps.Sell):
            reward = offered.card.cogs if step.reward == "cogs" else offered.lots[step.reward]
            if reward not in sales:
                sales[reward] = selling(reward)
            return sales[reward] + (0 if offered.card.is_boost else bonus)
        if isinstance(step, steps.Attach):
            return race.with_part(offered) - baseline + _owning(position, offered)
        return (BOOST_USE + BOOST_WAITING * position.rounds_left) * offered.worth

    return gain


def vent(position: Outlook, vents: Sequence[steps.Vent]) -> steps.Vent | None:
    """Clear the slot that repays its cogs best, and waste no half of a cog."""
    race = _Race(position)
    free = [slots for slots in race.slots if not slots[1]]
    baseline = race.worth(free, race.dice, 0)
    # A part's lowest die of a colour is the cheapest way to a slot there.
    lowest: dict[tuple[str, str], steps.Vent] = {}
    for step in sorted((step for step in vents if not step.by), key=lambda step: step.dice):
        lowest.setdefault((step.part, step.dice[0][0]), step)

    def gain(step: steps.Vent) -> float:
        [die], rated = step.dice, position.parts[position.part(step.part).number]
        cleared = rated.worth, 0, COLOUR_INDEX[die[0]], 1, rated.outputs
        cost = position.cog * (pips(die) - position.turn_state.spare_pip) / PIPS_PER_COG
        more = race.worth([*free, cleared], race.dice, 0) - baseline
        return (more - cost) / pips(die) + position.prices.pip

    gains = {step: gain(step) for step in lowest.values()}
    if gains and max(gains.values()) > 0:
        return max(gains, key=gains.__getitem__)
    single = [step for step in vents if (step.by or pips(step.dice[0])) == 1]
    if position.turn_state.spare_pip and single:
        return min(single, key=lambda step: pips(step.dice[0]))
    return None


def _owning(position: Outlook, part: RatedCard) -> float:
    """What a new part is worth beyond its output in this round."""
    me = position.me
    # An invention that cannot take a round's damage cannot use its motion.
    frailty = max(DAMAGE_A_ROUND + 2 * position.last_round - (len(me.parts) - 1 + me.gauge), 0)
    promise = EXTRAS_USE * part.extras
    if position.last_round:
        return 0.1 + LAST_FRAILTY * frailty + promise
    made = GROWTH * position.rounds_left * position.invention.adding(part.card)
    if part.card.bulb:
        made *= BULB_PART
    if part.moves:
        made *= MOTOR
    elif "reinforces" in part.tags:
        held = sum(["reinforces" in other.tags for other in position.parts.values()])
        made += FIRST_ARMOUR - MORE_ARMOUR * held
    slots = NEW_SLOT * len(part.card.slots)
    return position.style.thrift * (made + promise + NEW_PART + FRAILTY * frailty + slots)
