"""Find parts that could fire without end in one Race.

Each way to fire a part is a net change in dice, free slots, cogs, the gauge and
the bulb. Parts loop if some mix of their firings lowers none of these. A fusion die never leaves
its slot, and boosts, projects and overcharges are spent, so none of them can keep a loop going.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import combinations, islice

from games.engines.steampunk_rally.content.box import Content
from games.engines.steampunk_rally.content.cards import PART_DECKS, Card, Effect
from games.engines.steampunk_rally.content.dice import SIDES, SLOT_COLOURS
from games.engines.steampunk_rally.effects import KINDS, has_tag, tags_of
from games.engines.steampunk_rally.pack.findings import Findings
from games.engines.steampunk_rally.pack.limits import nominal_amount
from games.engines.steampunk_rally.pack.simplex import lasting_mix
from games.engines.steampunk_rally.rules.turns import MOST_STEPS

Change = dict[str, float]

# A printed set may well hide a longer loop, which a racer would hardly ever draft.
REFUSED_ON_ANY_ROLLS, REFUSED_ON_AVERAGE = 3, 2
_MOST_REPORTED = 5
_MOST_TRIES = 3000
_FEWEST_PARTS = 3  # for a "?"
_FIRED = "fired"
_EXCHANGES: list[Change] = [
    {"gauge": -1, "cog": 1},
    {"cog": -1, "pip": 1},
    *({"any slot": -1, f"{colour} slot": 1.0} for colour in SLOT_COLOURS),
    # A racer may be standing where dice are sold.
    *({"cog": -1, f"{colour} die": 1.0} for colour in SLOT_COLOURS),
]


def check(content: Content, built_in: Mapping[str, Card], findings: Findings) -> None:
    """`built_in` is given so that a loop is blamed on a card that the pack changed."""
    decks = [card for card in content.cards.values() if card.deck in PART_DECKS]
    pairs = [[content.cards[i.cockpit], content.cards[i.part]] for i in content.inventors.values()]
    cards = [*decks, *(card for pair in pairs for card in pair)]
    long_loop: list[Card] = []
    for sure in (False, True):
        search = _Search(cards, sure=sure)
        while len(findings.problems) < _MOST_REPORTED and (loop := search.shortest(decks, pairs)):
            if len(loop) > search.refused:
                long_loop = loop
                break
            loop.sort(
                key=lambda card: (built_in.get(card.id) == card, card.id not in findings.rows)
            )
            column = "gears" if _rests_on_gears(loop[0]) else "effect"
            findings.add(findings.rows.get(loop[0].id, 0), column, _in_words(loop, findings))
            del search.ways[loop[0]]
            cards.remove(loop[0])
        if not long_loop:
            return
    findings.note("long-loop", cards=findings.name_phrases(long_loop), steps=MOST_STEPS)


def _rests_on_gears(card: Card) -> bool:
    tags = tags_of(effect for gear in card.gears for effect in gear.bonus)
    return not tags.isdisjoint({"makes dice", "clears slots", "relights"})


def _in_words(loop: list[Card], findings: Findings) -> str:
    if len(loop) == 1 and loop[0].bulb:
        what = f"{loop[0].name} lights the bulb that fires it, so it would fire without end."
        return f"{what} Take out 'relight', or make the card a boost."
    how = "Give back fewer dice, clear fewer slots or raise Needs."
    if len(loop) == 1:
        what = f"{loop[0].name} gives back the dice and slots that it uses"
        return f"{what}, so it could fire without end. {how}"
    used = "dice, slots and bulb" if any(card.bulb for card in loop) else "dice and slots"
    what = f"{findings.name(loop)} together give back the {used} that they use"
    return f"{what}, so they could fire without end. {how}"


class _Search:
    def __init__(self, cards: Sequence[Card], *, sure: bool) -> None:
        """A sure loop lasts though every die shows 1; any other, on average rolls."""
        self.refused = REFUSED_ON_ANY_ROLLS if sure else REFUSED_ON_AVERAGE
        relights = "relights" in tags_of(
            effect for card in cards for effect in _repeatable_effects(card)
        )
        firing = (card for card in cards if card.slots or (card.bulb and relights))
        ways = {card: list(_ways(card, 1 if sure else SIDES)) for card in firing}
        self.ways = {card: changes for card, changes in ways.items() if changes}
        self.tries = _MOST_TRIES

    def shortest(self, decks: list[Card], pairs: list[list[Card]]) -> list[Card]:
        """A loop that one racer could hold: cards of the decks, and of one inventor."""
        for card in self.ways:
            if self._mix([card]):
                return [card]
        decks = self._distinct(decks)
        if not self._mix([*decks, *self._distinct([card for pair in pairs for card in pair])]):
            return []
        best: list[Card] = []
        for own in ([], *filter(None, map(self._distinct, pairs))):
            cards = [*own, *decks]
            self.tries -= len(cards)
            if loop := self._without_spares(self._mix(cards)):
                loop = loop if len(loop) <= self.refused else self._short_loop(cards, own) or loop
                best = min(best or loop, loop, key=len)
            if 0 < len(best) <= self.refused or (best and self.tries <= 0):
                break
        return best

    def _distinct(self, cards: list[Card]) -> list[Card]:
        kept = (card for card in reversed(cards) if card in self.ways)
        return list({repr(self.ways[card]): card for card in kept}.values())

    def _mix(self, cards: Sequence[Card]) -> list[Card]:
        # One flip of the bulb fires every bulb part once.
        flip: Change = {"bulb": -1, **{f"flip {card.id}": 1 for card in cards if card.bulb}}
        owners = [card for card in cards for _ in self.ways[card]]
        actions = [
            change | {f"flip {card.id}": -1} if card.bulb else change
            for card in cards
            for change in self.ways[card]
        ]
        mix = lasting_mix([*actions, flip, *_EXCHANGES], _FIRED)
        return list(dict.fromkeys(owners[index] for index in mix if index < len(owners)))

    def _without_spares(self, loop: list[Card]) -> list[Card]:
        for card in loop[:]:
            if card in loop:
                loop = self._mix([other for other in loop if other is not card]) or loop
        return loop

    def _short_loop(self, cards: list[Card], own: list[Card]) -> list[Card]:
        """Look for a short loop among the cards, when the simplex method found a longer one."""
        balance = {card: self._balance(card, "slot") for card in cards}
        dice = {card: self._balance(card, "die") for card in cards}
        likely = sorted(cards, key=lambda card: (card not in own, -balance[card] - dice[card]))
        for size in range(2, self.refused + 1):
            for few in islice(combinations(likely, size), 20 * _MOST_TRIES):
                if self.tries <= 0 or (own and few[0] not in own):
                    break
                if max(map(balance.__getitem__, few)) >= 0 <= max(map(dice.__getitem__, few)):
                    self.tries -= 1
                    if loop := self._mix(few):
                        return loop
        return []

    def _balance(self, card: Card, what: str) -> float:
        return max(sum(n for name, n in way.items() if what in name) for way in self.ways[card])


def _repeatable_effects(card: Card) -> list[Effect]:
    groups = (*card.groups, *(gear.bonus for gear in card.gears))
    return [effect for group in groups for effect in group]


def _ways(card: Card, faces: int) -> Iterator[Change]:
    """Only firings that give something back, since no other can help a loop."""
    geared = [e for gear in card.gears for e in gear.bonus if not has_tag(e, "damages")]
    for side in card.groups:
        gives = _gives([*side, *geared], len(card.slots))
        if max(gives.values(), default=0) <= 0:
            continue
        for dice, times, cogs in _placings(card, faces):
            change = defaultdict(float, {name: net * times for name, net in gives.items()})
            change["pip"] -= cogs
            for colour in dice:
                change[f"{colour} die"] -= 1
                change[f"{colour} slot"] -= 1
            yield {**change, _FIRED: 1}


def _placings(card: Card, faces: int) -> Iterator[tuple[str, float, float]]:
    """The dice placed, the repetitions that they give and the cogs spent on raising them."""
    if not card.number:
        yield from ((colour, 1, 0) for colour in sorted(set(card.slots)) or [""])
        return
    needs = card.needs(_FEWEST_PARTS)
    for dice in sorted({card.slots, *(c * n for c, n in Counter(card.slots).items())}):
        if most := SIDES * len(dice) // needs:
            yield dice, _repetitions(len(dice), needs, faces), 0
            yield dice, most, (SIDES - (faces + 1) / 2) * len(dice)


@cache
def _repetitions(dice: int, needs: int, faces: int, pips: int = 0) -> float:
    """The mean, for dice that show from 1 to `faces`."""
    if not dice:
        return pips // needs
    return sum(_repetitions(dice - 1, needs, faces, pips + n + 1) for n in range(faces)) / faces


def _gives(effects: Sequence[Effect], slots: int) -> Change:
    gives: Change = defaultdict(float)
    for effect in effects:
        given = KINDS[effect.kind].gives_back(effect, nominal_amount(effect), slots)
        for name, net in given.items():
            gives[name] += net
    if "bulb" in gives:
        gives["bulb"] = 1  # lighting it twice is no better than once
    return gives
