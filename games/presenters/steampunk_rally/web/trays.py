"""The viewer's steps, sorted into the trays of the pieces where they are made."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from msgspec.structs import replace

from games.engines.steampunk_rally.content.dice import COLOURS, LETTERS, Die, pips
from games.engines.steampunk_rally.rules import invention, steps
from games.engines.steampunk_rally.rules.lookup import die_name, find_part
from games.presenters.steampunk_rally.controls import Controls
from games.presenters.steampunk_rally.offers import drafting, ending, firing, projects, racing
from games.presenters.steampunk_rally.offers.offer import Offer, OfferGroup, capitalised
from games.presenters.steampunk_rally.offers.preview import Previewer
from games.presenters.steampunk_rally.position import Position
from games.presenters.steampunk_rally.web import leftovers

# The offers that a tray shows before "Other ways", and the answers that fit in the dock.
MOST_OFFERS = 4
MOST_ANSWERS = 6


@dataclass
class Tray:
    groups: list[OfferGroup] = field(default_factory=list)
    lit: bool = False  # it holds something that the player should look at now

    def add(self, group: OfferGroup | None, heading: str = "", *, lit: bool = False) -> None:
        if group and group.offers:
            shown, more = group.offers[:MOST_OFFERS], group.offers[MOST_OFFERS:] + group.more
            self.groups.append(OfferGroup(heading, shown, more=more))
            self.lit |= lit


class Trays:
    def __init__(self, position: Position) -> None:
        self.parts = defaultdict[int, Tray](Tray)
        self.boosts = defaultdict[str, Tray](Tray)
        self.dice: dict[Die, list[Offer]] = {}
        self.bulb, self.project, self.here = Tray(), Tray(), Tray()
        # What else the end of the turn will do, each with the id of the tray that can change it.
        self.notes: list[tuple[str, str]] = []
        self.answers: list[Offer] = []  # none if there are so many that only the machine has them
        self.can_place = False
        if not (position.controls and position.me):
            return
        self._preview, self._machine = position.previewer, position.me.machine
        self.can_place = can_place(position)
        if question := position.controls.question:
            self._ask(question)
        self._fire()
        self._hold(position.controls)
        self._end(position.controls)
        self._give_back()

    @property
    def boosts_lit(self) -> bool:
        return any(tray.lit for tray in self.boosts.values())

    @property
    def parts_lit(self) -> bool:
        return any(tray.lit for tray in self.parts.values())

    @staticmethod
    def die_name(die: Die) -> str:
        return f"{capitalised(COLOURS[die[0]])} {pips(die)}"

    def _ask(self, question: OfferGroup) -> None:
        on_parts = defaultdict(list)
        for offer in question.offers:
            assert isinstance(offer.step, steps.Choose)
            if name := offer.step.answers[0].card:
                number = find_part(name, self._preview.racer.parts).number
                mark = self._machine.marks.get(number, "")
                offer = replace(offer, label=f"{offer.label} {mark}".strip())
                on_parts[number].append(offer)
            self.answers.append(offer)
        for number, offers in on_parts.items():
            self.parts[number].add(OfferGroup("", offers), question.heading, lit=True)
        if on_parts and len(self.answers) > MOST_ANSWERS:
            self.answers = []

    def _fire(self) -> None:
        preview = self._preview
        for group in firing.bulb(preview):
            self.bulb.add(group, lit=True)
            for number in group.parts:
                self.parts[number].add(OfferGroup("", group.offers), "Use your bulb")
        for group in firing.uses(preview):
            self.parts[group.parts[0]].add(_with_one_slot(preview, group))
        for group in drafting.vents(preview):
            self.parts[group.parts[0]].add(group, lit=True)
        for group in firing.gears(preview):
            self.parts[group.parts[0]].add(group, f"Gear up ({group.note})")
        for group in racing.challenge_here(preview):
            group.offers = [_with_fare(preview, offer) for offer in group.offers]
            self.here.add(group, lit=True)
        self.dice = {group.dice[0]: group.offers for group in racing.cog_uses(preview)}

    def _hold(self, controls: Controls) -> None:
        for group in firing.boosts(self._preview):
            assert group.face
            self.boosts[group.face.id].add(group, lit=not controls.hand)
        for group in projects.groups(self._preview):
            is_run = isinstance(group.offers[0].step, steps.Run)
            heading = "Feed it a run of dice, once a Race" if is_run else "Reveal it, once a game"
            self.project.add(group, heading, lit=is_run)
        for offer in (*controls.if_hit, *controls.more_if_hit):
            self._held(offer).add(OfferGroup("", [offer]))
        for card in controls.left_ready:
            self._held(card.cancel).add(OfferGroup("", [card.cancel]), "It is ready for an attack.")
        for offer in controls.if_hit[:1]:
            tray = "project" if self._held(offer) is self.project else "boosts"
            self.notes.append(("If I am hit…", tray))

    def _held(self, offer: Offer) -> Tray:
        assert isinstance(offer.step, steps.IfHit | steps.CancelIfHit)
        return self.boosts[offer.step.card] if offer.step.card else self.project

    def _end(self, controls: Controls) -> None:
        preview, end = self._preview, controls.end
        if not end or not preview.state.racing or preview.racer.exploded:
            return
        if storage := leftovers.storage(preview, end):
            stores = [part.number for part in self._machine.parts if part.stores]
            for number in stores:
                self.parts[number].add(storage, storage.heading)
            self.notes.append((storage.heading, f"part-{stores[0]}"))
        if canal := leftovers.canal(preview, self._machine.names):
            self.here.add(canal, canal.heading)
            self.notes.append((canal.heading, "here"))
        self.notes += [(note.heading, "") for note in ending.event_card(end)]

    def _give_back(self) -> None:
        preview = self._preview
        for step in preview.legal(steps.Discard) if preview.state.wait == "short-deck" else ():
            if step.card in preview.racer.stash:
                tray = self.boosts[step.card]
            else:
                tray = self.parts[find_part(step.card, preview.racer.parts).number]
            tray.add(OfferGroup("", [preview.offer(step, "Give it back")]), lit=True)


def can_place(position: Position) -> bool:
    takers = steps.Use | steps.Run | steps.Rails | steps.Pony
    return position.racing and any(isinstance(step, takers) for step in position.choices)


def _with_one_slot(preview: Previewer, group: OfferGroup) -> OfferGroup:
    """Each slot that a fusion die could take repeats every offer. Show the one most to spare."""
    part = preview.racer.part(group.parts[0])
    assert part
    free = invention.free_slots(preview.card(part), part)

    def spare(slots: Iterable[str]) -> int:
        return sum(free.count(LETTERS[slot]) for slot in slots)

    best = {o.dice: _slots(o) for o in sorted(group.offers, key=lambda o: spare(_slots(o)))}
    shown = [offer for offer in group.offers if _slots(offer) == best[offer.dice]]
    others = [offer for offer in group.offers if _slots(offer) != best[offer.dice]]
    return OfferGroup("", shown, more=others + group.more)


def _slots(offer: Offer) -> list[str]:
    assert isinstance(offer.step, steps.Use)
    return [answer.card for answer in offer.step.answers if answer.word == "slot"]


def _with_fare(preview: Previewer, offer: Offer) -> Offer:
    """Rails and the Steam Pony take a die, so it can be put on them as on a part."""
    if not isinstance(offer.step, steps.Rails | steps.Pony):
        return offer
    die = next(die for die in preview.racer.pool if die_name(die) == offer.step.die)
    return replace(offer, dice=(die,), label=racing.bought_with_a_die(offer.step))
