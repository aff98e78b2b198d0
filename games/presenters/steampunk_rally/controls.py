"""All that a seat can do now, grouped as a player thinks of it."""

from dataclasses import dataclass, field
from functools import cached_property

from games.engines.core.contract import Done, Step
from games.engines.core.phrases import count, listed
from games.engines.steampunk_rally.content import track
from games.engines.steampunk_rally.content.dice import dice_in_words, pips, removable
from games.engines.steampunk_rally.orders import steps
from games.engines.steampunk_rally.orders.lookup import find_part, part_name
from games.engines.steampunk_rally.rules import invention
from games.engines.steampunk_rally.rules.actions.draft_steps import PIPS_PER_COG
from games.engines.steampunk_rally.rules.state import Part
from games.engines.steampunk_rally.text import descriptions
from games.presenters.steampunk_rally import firing, projects, prompts
from games.presenters.steampunk_rally.aftermath import Aftermath
from games.presenters.steampunk_rally.faces import Extra, Face, Machine, face, machine
from games.presenters.steampunk_rally.offers import (
    Group,
    Lister,
    Offer,
    Previewer,
    artifact_here,
    plain,
    sentence,
)
from games.presenters.steampunk_rally.placing import Placing, placing


@dataclass
class HandCard:
    letter: str
    face: Face
    keep: Offer | None  # attach or stash
    for_dice: Offer
    for_cogs: Offer
    bonuses: tuple[Extra, ...]  # that the invention pays for selling it
    _p: Previewer = field(compare=False)

    @property
    def fits(self) -> bool:
        return self.keep is not None and self.face.deck != "boost"

    @property
    def kind(self) -> str:
        valves = len(self.face.valves)
        return f"{self.face.deck}, {count(valves, 'valve')}" if valves else self.face.deck

    @cached_property
    def attached(self) -> Machine | None:
        return machine(self._p.content, self._parts) if self.fits else None

    @property
    def number(self) -> int:
        """That it would have there."""
        return self._parts[-1].number if self.fits else 0

    @cached_property
    def _parts(self) -> list[Part]:
        return self._p.after(steps.Attach(self.face.id)).racer.parts


@dataclass(frozen=True)
class InventorCard:
    id: str
    surname: str
    name: str
    style: str
    cards: tuple[Face, Face]
    offer: Offer


@dataclass(frozen=True)
class ScrapRow:
    face: Face
    number: int
    first: Offer | None
    discard: Offer | None


@dataclass
class Controls:
    inventors: list[InventorCard]
    projects: list[tuple[str, Face, Offer]]  # each with its letter
    placing: Placing | None
    hand: list[HandCard]
    sale_bonus: str
    question: Group | None
    tinkering: list[Group]
    can_scrap: bool
    arrange: Offer | None
    done: Offer | None
    misfire: str
    warnings: list[str]
    notes: list[Group]  # what else ending the Race now would do, and the other ways to have it
    unused: str  # what ending the Race now would waste
    _p: Previewer = field(compare=False)

    @cached_property
    def groups(self) -> list[Group]:
        return _groups(self._p)

    @cached_property
    def headings(self) -> list[str]:
        """Of the groups, for a fold that is still shut."""
        return [group.heading for group in _groups(Lister(self._p))]

    @cached_property
    def afterwards(self) -> list[Offer]:
        """For a mail: what the Vent Phase will allow once the last pick is made."""
        return _afterwards(self._p)

    @property
    def chief_afterwards(self) -> list[Offer]:
        """For a short mail, where one vent stands for all."""
        spare = [o for o in self.afterwards if o.line.startswith("vent ")][1:]
        return [offer for offer in self.afterwards if offer not in spare]

    @property
    def pick_examples(self) -> str:
        """For a mail: a line for each kind of pick that the hand allows."""
        keeps = {card.keep.label: card.keep for card in reversed(self.hand) if card.keep}
        sales = self.hand[0].for_dice, self.hand[-1].for_cogs
        offers = *(keeps[label] for label in sorted(keeps)), *sales
        return listed((f'"{offer.line}"' for offer in offers), "or")

    @cached_property
    def scrap(self) -> list[ScrapRow]:
        return _scrap(self._p) if self.can_scrap else []

    @property
    def tinkering_examples(self) -> list[str]:
        """For a mail: a line for each thing that a cog can do."""
        lines = [offer.line for group in reversed(self.tinkering) for offer in group.offers]
        return sorted({line.split()[0]: line for line in lines}.values())


def controls(p: Previewer) -> Controls:
    end = Aftermath(p.seat) if p.state.wait == "race" and not p.turn_state.queue else None
    unused = {"dice": [*p.of(steps.Use), *p.of(steps.Run)], "bulb": p.of(steps.Bulb)}
    return Controls(
        inventors=_inventors(p),
        projects=projects.on_offer(p),
        placing=placing(p),
        hand=_hand(p),
        sale_bonus=_sale_bonus(p),
        question=prompts.question(p),
        tinkering=_tinkering(p),
        can_scrap=_can_scrap(p),
        arrange=next((plain(step, "Tidy the valves") for step in p.of(steps.Arrange)), None),
        done=next((plain(step, "Done") for step in p.of(Done)), None),
        misfire=_misfire(p),
        warnings=end.warnings if end else [],
        notes=_notes(p, end) if end and p.state.racing else [],
        unused=listed(name for name, legal in unused.items() if legal),
        _p=p,
    )


def _groups(p: Previewer) -> list[Group]:
    sources = (
        firing.bulb,
        firing.uses,
        _vents,
        projects.groups,
        firing.boosts,
        _spaces,
        firing.gears,
    )
    return [group for source in sources for group in source(p) if group.offers] + _givebacks(p)


def _misfire(p: Previewer) -> str:
    if not p.turn_state.events or (event := p.turn_state.events[-1]).kind != "too-few-pips":
        return ""
    dice, part, needed = event.facts
    return f"{part} needs {needed} pips at once, so {dice} fired nothing. You can undo that."


def _notes(p: Previewer, end: Aftermath) -> list[Group]:
    notes = [*_storing(p, end), *_washing(p, end), *_meeting(end)]
    # A warning of damage has said so already.
    if notes and not (p.state.solo or end.event("scrapped")):
        notes[-1].heading += " A rival's card may yet change that."
    return notes


def _storing(p: Previewer, end: Aftermath) -> list[Group]:
    if not (kept := end.stored(p.seat.racer.store)):
        return []
    ways = p.of(steps.Store)
    if end.event("scrapped") and p.seat.racer.store is None:
        # The legal steps leave out what the site would store if there were no damage.
        ways = [steps.Store(tuple(invention.dice_to_store(p.content, p.seat.racer))), *ways]
    offers: dict[str, Offer] = {}
    for way in ways:
        dice = end.stored([die[0] for die in way.dice])
        offers.setdefault("".join(sorted(dice)), plain(way, f"Store {dice_in_words(dice)}"))
    offers.pop("".join(sorted(kept)), None)
    return [Group(f"You will store {dice_in_words(kept)}.", list(offers.values()))]


def _washing(p: Previewer, end: Aftermath) -> list[Group]:
    if not (washed := end.event("washed-out")):
        return []
    parts = p.seat.racer.parts
    others = [
        plain(s, f"off {p.seat.card(find_part(s.part, parts)).name} instead", [s.die])
        for s in p.of(steps.Canal)
    ]
    die, part = washed.facts
    return [Group(f"The canal will wash {die} off {part}.", others)]


def _meeting(end: Aftermath) -> list[Group]:
    here = end.space.challenge
    # A wreck is towed away before the events, to a space that depends on its rivals.
    if here not in ("artifact", "tripod") or end.racer.exploded or not end.has_upkeep:
        return []
    if card := artifact_here(end):
        return [
            Group(f"Here you will meet {card.name}: {descriptions.effects_in_words(card)}.", [])
        ]
    unknown = "this zone's artifact, good or bad" if here == "artifact" else "a tripod, mostly bad"
    return [Group(f"Here you will draw {unknown}.", [])]


def _inventors(p: Previewer) -> list[InventorCard]:
    found = [(step, p.content.inventors[step.wishes[0]]) for step in p.of(steps.ChooseInventor)]
    return [
        InventorCard(
            inventor.id,
            inventor.name,
            inventor.full_name,
            inventor.style,
            (face(p.content.cards[inventor.cockpit]), face(p.content.cards[inventor.part])),
            plain(step, f"Race as {inventor.name}"),
        )
        for step, inventor in found
    ]


def _hand(p: Previewer) -> list[HandCard]:
    hand, faces = [], [face(p.seat.card(part)) for part in p.seat.racer.parts]
    paid = tuple(e for f in faces for e in f.extras if e.icon == "discard-bonus")
    for letter, name in zip("abcd", p.seat.hand if p.of(steps.Sell) else (), strict=False):
        if name not in p.seat.unpicked:
            continue
        card, keep = p.content.cards[name], None
        if card.is_boost:
            keep = plain(steps.Stash(letter), "Stash")
        elif steps.Attach(name) in p.choices:
            keep = plain(steps.Attach(letter), "Attach")
        for_dice = plain(steps.Sell(letter, "dice"), f"Sell for {dice_in_words(card.dice)}")
        for_cogs = plain(steps.Sell(letter, "cogs"), f"Sell for {count(card.cogs, 'cog')}")
        bonuses = () if card.is_boost else paid
        hand.append(HandCard(letter, face(card), keep, for_dice, for_cogs, bonuses, p))
    return hand


def _sale_bonus(p: Previewer) -> str:
    payers = [card for card in map(p.seat.card, p.seat.racer.parts) if card.discard_bonus]
    sales = [step for step in p.of(steps.Sell) if not p.content.cards[step.card].is_boost]
    if not (payers and sales):
        return ""
    paid = listed(f"{descriptions.group_in_words(c.discard_bonus)} from {c.name}" for c in payers)
    sale = p.offer(sales[0], "")
    outcome = ", ".join(filter(None, (sale.outcome, sale.warning)))
    return f"Selling a part also gives {paid}{f' ({outcome})' if outcome else ''}."


def _afterwards(p: Previewer) -> list[Offer]:
    if not (p.state.venting and p.of(steps.Sell)):
        return []
    racer, cards = p.seat.racer, p.content.cards
    vents = [
        plain(
            steps.Vent((die,), part_name(racer, part)),
            f"Frees its slot for {count(-(-pips(die) // PIPS_PER_COG), 'cog')}",
        )
        for part in racer.parts
        for die in dict.fromkeys(removable(part.dice))
    ]
    held = dict.fromkeys([*racer.stash, *p.seat.unpicked])
    timed = [cards[card] for card in held if cards[card].is_boost and cards[card].timing == "vent"]
    plays = [plain(steps.Play(c.id), sentence(descriptions.effects_in_words(c))) for c in timed]
    return vents + plays + projects.for_the_vent_phase(p)


def _vents(p: Previewer) -> list[Group]:
    groups: list[Group] = []
    for part in p.seat.racer.parts if p.of(steps.Vent) else ():
        whole: list[Offer] = []
        partly: list[Offer] = []
        for step in p.of(steps.Vent):
            if step.part == part_name(p.seat.racer, part):
                taken = (step.by or pips(step.dice[0])) - p.turn_state.spare_pip
                cogs = -(-taken // PIPS_PER_COG)
                text = f"Lower by {step.by}" if step.by else "Vent"
                offer = plain(
                    step, f"{text} for {count(cogs, 'cog') if cogs else 'free'}", step.dice
                )
                (partly if step.by else whole).append(offer)
        card = p.seat.card(part)
        offers, more = whole or partly, partly if whole else []
        groups.append(Group(card.name, offers, face(card), more, parts=[part.number]))
    return groups


def _spaces(p: Previewer) -> list[Group]:
    _, price = track.SUPPLIERS.get(p.seat.space.challenge, ("", 0))
    cogs = "a cog" if price == 1 else count(price, "cog")
    offers = [p.offer(s, f"Buy 1 {s.colour} die for {cogs}") for s in p.of(steps.Buy)]
    offers += [p.offer(s, f"Pay {s.die}: move {track.RAILS_MOTION}") for s in p.of(steps.Rails)]
    offers += [p.offer(s, f"Pay {s.die}: {track.PONY_COGS} cogs") for s in p.of(steps.Pony)]
    return [Group(track.CHALLENGES.get(p.seat.space.challenge, ""), offers, note="you are here")]


def _givebacks(p: Previewer) -> list[Group]:
    if p.state.wait != "short-deck":
        return []
    groups = []
    for step in p.of(steps.Discard):
        card = p.content.cards[p.after(step).turn_state.discarded[len(p.turn_state.discarded)]]
        groups.append(Group(card.name, [p.offer(step, "Discard")], face(card)))
    return groups


def _tinkering(p: Previewer) -> list[Group]:
    groups = []
    for reroll in p.of(steps.Reroll):
        turns = {"−1": steps.Lower(reroll.dice[0]), "+1": steps.Raise(reroll.dice[0])}
        offers = [plain(step, text) for text, step in turns.items() if step in p.choices]
        groups.append(Group("", [*offers, p.offer(reroll, "Reroll")], dice=reroll.dice))
    return groups


def _can_scrap(p: Previewer) -> bool:
    if p.state.wait == "short-deck" or p.turn_state.queue or len(p.seat.racer.parts) < 2:
        return False
    return bool(p.of(steps.Discard) or p.state.last_chance)


def _scrap(p: Previewer) -> list[ScrapRow]:
    racer, rows = p.seat.racer, []
    order = invention.scrap_order(p.content, racer)
    for part in order:
        names = [part_name(racer, other) for other in sorted(order, key=lambda o: o is not part)]
        first = plain(steps.Scrap(tuple(names)), "Lose first") if part is not order[0] else None
        drop: Step = steps.Discard(names[0])
        discard = p.offer(drop, "Discard now") if drop in p.choices else None
        rows.append(ScrapRow(face(p.seat.card(part)), part.number, first, discard))
    return rows
