"""What everyone may know of a racer, in the words that pages and mails show."""

import re
from collections.abc import Sequence
from functools import cached_property, lru_cache

from games.engines.core.phrases import count, ordinal
from games.engines.steampunk_rally.content.box import Content
from games.engines.steampunk_rally.content.dice import Die, dice_in_words
from games.engines.steampunk_rally.content.track import place_in_words
from games.engines.steampunk_rally.rules.observation import Observation, RacerView
from games.engines.steampunk_rally.rules.state import GAUGE_BOTTOM, GAUGE_TOP, signed
from games.presenters.steampunk_rally.faces import face
from games.presenters.steampunk_rally.machines import Machine, machine
from games.presenters.steampunk_rally.offers.projects import ProjectProgress
from games.presenters.steampunk_rally.portraits import Portrait, portrait


class ShownRacer:
    def __init__(
        self, content: Content, seen: Observation, seat: int, names: Sequence[str]
    ) -> None:
        self._content, racer = content, seen.racers[seat]
        self.seat, self.name, self.is_me = seat, names[seat], seat == seen.seat
        self.initial = _initial(tuple(names), seat)
        self._inventor = content.inventors.get(racer.inventor)
        self.inventor = self._inventor.name if self._inventor else ""
        self.space, self.to_go, self.where = racer.space, racer.to_go, place_in_words(racer.to_go)
        self.place = ordinal(1 + sum(rank(other) < rank(racer) for other in seen.racers))
        # Of the way to the line.
        self.percent = min(max(100 - 100 * racer.to_go // seen.track[0].to_go, 1), 100)
        self.gauge, self.gauge_text = racer.gauge, signed(racer.gauge - racer.owed)
        self.cogs, self.bulb, self.boosts = racer.cogs, racer.bulb, racer.boosts
        self.parts, self.pool = racer.parts, tuple(sorted(racer.pool))
        flags = {
            "shielded": racer.shielded,
            "in bad weather": racer.weather,
            "gliding": racer.glide,
            "exploded": racer.exploded,
        }
        self.conditions = tuple(name for name, on in flags.items() if on)
        self.project = _known_project(content, racer)
        self.revealed = project_progress(content, racer.revealed, racer.level)

    @cached_property
    def machine(self) -> Machine:
        return machine(self._content, self.parts)

    @property
    def portrait(self) -> Portrait | None:
        return portrait(self._inventor) if self._inventor else None

    @property
    def label(self) -> str:
        return "You" if self.is_me else self.name

    @property
    def supplies(self) -> str:
        """Its cogs, gauge, bulb and conditions."""
        bulb = () if self.bulb else ("bulb off",)
        gauge = f"gauge {self.gauge_text}"
        return ", ".join((count(self.cogs, "cog"), gauge, *bulb, *self.conditions))

    @property
    def holdings(self) -> str:
        """Its supplies, with its parts, boosts and project."""
        boosts = count(self.boosts, "boost") if self.boosts else ""
        project = f"{self.project} ({self.revealed.gives})" if self.revealed else self.project
        return ", ".join(
            filter(None, (count(len(self.parts), "part"), self.supplies, boosts, project))
        )

    @property
    def stored(self) -> tuple[Die, ...]:
        """The colours of the dice kept from the last Race, which are rolled with the pool."""
        return tuple(sorted(die for part in self.parts for die in part.stored))

    @property
    def pool_text(self) -> str:
        stored = f"{dice_in_words(self.stored)} in storage" if self.stored else ""
        return ", ".join(filter(None, (dice_in_words(self.pool), stored)))

    @property
    def stored_note(self) -> str:
        return "Stored dice are rolled when the Race starts." if self.stored else ""

    @property
    def gauge_scale(self) -> tuple[tuple[int, bool], ...]:
        """Each notch but 0, and whether the needle has passed it."""
        notches = (n for n in range(GAUGE_BOTTOM, GAUGE_TOP + 1) if n)
        return tuple((n, self.gauge <= n < 0 or 0 < n <= self.gauge) for n in notches)


def rank(racer: RacerView | ShownRacer) -> tuple[int, int]:
    """A tie goes to the most parts, as at the end."""
    return racer.to_go, -len(racer.parts)


def project_progress(content: Content, card: str, level: int) -> ProjectProgress | None:
    return ProjectProgress(face(content.cards[card]), level) if card else None


@lru_cache(maxsize=1024)
def _initial(names: tuple[str, ...], seat: int) -> str:
    """One or two letters that no other name starts with, or else the seat's number."""
    for length in (1, 2):
        initials = [name[:length].capitalize() for name in names]
        if initials.count(initials[seat]) == 1:
            return initials[seat]
    # In a tournament, "Sam Lee (1)" may have any seat.
    numbered = [re.sub(r"^(.).* \((\d)\)$", r"\1\2", name).upper() for name in names]
    is_clear = re.fullmatch(r".\d", numbered[seat]) and numbered.count(numbered[seat]) == 1
    return numbered[seat] if is_clear else str(seat + 1)


def _known_project(content: Content, racer: RacerView) -> str:
    if racer.revealed:
        return f"revealed {content.cards[racer.revealed].name}"
    return f"project level {racer.level}" if racer.has_project else ""
