"""The whole race as one viewer is shown it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from random import Random

from games.engines.core.contract import Step
from games.engines.core.phrases import count, ordinal
from games.engines.steampunk_rally.content.box import Content
from games.engines.steampunk_rally.content.dice import Die, dice_in_words
from games.engines.steampunk_rally.content.track import Track, place_in_words
from games.engines.steampunk_rally.rules.actor import Actor
from games.engines.steampunk_rally.rules.observation import Observation, RacerView, imagine
from games.engines.steampunk_rally.rules.state import GAUGE_BOTTOM, GAUGE_TOP, Part, signed
from games.presenters.core.contract import Lesson
from games.presenters.steampunk_rally import road
from games.presenters.steampunk_rally.captions import (
    heading,
    last_round_note,
    passing_note,
    ramp_note,
    special_prompt,
    stage_of,
)
from games.presenters.steampunk_rally.controls import Controls, controls
from games.presenters.steampunk_rally.email.lessons import mail_lessons
from games.presenters.steampunk_rally.email.picks import CardPicks, PickLinks
from games.presenters.steampunk_rally.email.plans import PlanPreview, plans
from games.presenters.steampunk_rally.email.shortlist import Shortlist, shortlist
from games.presenters.steampunk_rally.email.summaries import (
    MachineSummary,
    OfferSummary,
    move,
    summary,
)
from games.presenters.steampunk_rally.end_of_turn import EndOfTurn
from games.presenters.steampunk_rally.event_cards import EventDeck, event_deck
from games.presenters.steampunk_rally.faces import CardFace, face
from games.presenters.steampunk_rally.machines import Machine, MachinePart, machine
from games.presenters.steampunk_rally.offers.preview import Previewer
from games.presenters.steampunk_rally.offers.projects import ProjectProgress
from games.presenters.steampunk_rally.offers.setup import ChallengeTile
from games.presenters.steampunk_rally.phase_help import PhaseHelp, fusion_help, phase_help
from games.presenters.steampunk_rally.solo_score import ScoreSheet, score_sheet
from games.presenters.steampunk_rally.web import track_drawing
from games.presenters.steampunk_rally.web.guide import Guide, guide


@dataclass(frozen=True)
class Trail:
    """How a racer has moved since the viewer last looked."""

    gained: int
    way: str  # polyline points
    path: str  # the same, counted from where the pawn stands now
    x: int  # where the pawn stood
    y: int


@dataclass
class ShownRacer:
    seat: int
    name: str
    initial: str
    is_me: bool
    inventor: str
    space: int
    to_go: int
    where: str
    place: str  # "2nd"; a tie goes to the most parts, as at the end
    percent: int  # of the way to the line
    gauge: int
    gauge_text: str
    cogs: int
    bulb: bool
    pool: tuple[Die, ...]
    boosts: int
    conditions: tuple[str, ...]
    parts: list[Part]
    project: str  # what everyone may know of it
    revealed: ProjectProgress | None
    x: int
    y: int
    _content: Content
    came: Trail | None = None

    @cached_property
    def machine(self) -> Machine:
        return machine(self._content, self.parts)

    @property
    def label(self) -> str:
        return "You" if self.is_me else self.name

    @property
    def stock(self) -> str:
        """What it has to race with, besides dice."""
        bulb = () if self.bulb else ("bulb off",)
        gauge = f"gauge {self.gauge_text}"
        return ", ".join((count(self.cogs, "cog"), gauge, *bulb, *self.conditions))

    @property
    def holdings(self) -> str:
        boosts = count(self.boosts, "boost") if self.boosts else ""
        project = f"{self.project} ({self.revealed.gives})" if self.revealed else self.project
        return ", ".join(
            filter(None, (count(len(self.parts), "part"), self.stock, boosts, project))
        )

    @cached_property
    def summary(self) -> MachineSummary:
        return summary(self.machine)

    @property
    def pool_text(self) -> str:
        return dice_in_words(self.pool)

    @property
    def gauge_scale(self) -> tuple[tuple[int, bool], ...]:
        """Each notch but 0, and whether the needle has passed it."""
        notches = (n for n in range(GAUGE_BOTTOM, GAUGE_TOP + 1) if n)
        return tuple((n, self.gauge <= n < 0 or 0 < n <= self.gauge) for n in notches)


@dataclass
class Board:
    track_id: str
    track_name: str
    started: bool
    heading: str
    final: str
    stage: str
    prompt: str
    primer: tuple[str, ...]
    novelties: list[PhaseHelp]  # what this edition adds, for anyone in its first Race
    passing: str
    ramp: str
    solo: bool
    score: ScoreSheet | None
    events: EventDeck | None
    project: ProjectProgress | None  # the viewer's, while it is secret
    riders: list[ShownRacer]  # the leader first
    me: ShownRacer | None
    stash: list[CardFace]
    drawing: track_drawing.TrackDrawing
    legend: tuple[tuple[str, str, str], ...]
    controls: Controls | None
    _previewer: Previewer | None
    _seen: Observation
    _track: Track
    _content: Content

    @property
    def dangers(self) -> list[str]:
        """What ending the Race will cost the viewer."""
        if self._seen.wait != "race" or self._seen.own is None:
            return []
        return EndOfTurn(Previewer(self._content, self._seen, (), ()).actor).warnings

    @property
    def moved(self) -> bool:
        return any(rider.came for rider in self.riders)

    @property
    def numbered(self) -> bool:
        """Whether the track should show the numbers that a tile is placed by."""
        return bool(self.controls and self.controls.placing)

    @property
    def under_way(self) -> bool:
        return self.me is not None and self._seen.wait not in ("inventor", "prepare", "over")

    @property
    def racing(self) -> bool:
        """Whether the viewer has a Race to play."""
        return self.controls is not None and self.stage == "race"

    @property
    def mid_draft(self) -> bool:
        """Whether an earlier mail of this round has shown the road and the whole field."""
        return self.stage == "pick" and self._seen.pick > 1

    @property
    def mail_lessons(self) -> list[Lesson]:
        return mail_lessons(self._seen, self.stage) if self.controls else []

    @cached_property
    def shortlist(self) -> Shortlist | None:
        free = self.controls.inventors if self.controls else []
        return shortlist(free, self._seen) if free else None

    @cached_property
    def moves(self) -> list[OfferSummary]:
        if not (self.me and self.controls):
            return []
        return [move(group, self.me.machine) for group in self.controls.groups]

    @property
    def question(self) -> OfferSummary | None:
        asked = self.controls and self.controls.question
        return move(asked, self.me.machine) if asked and self.me else None

    @property
    def idle_parts(self) -> list[MachinePart]:
        """For a mail: the viewer's parts that no offer of this turn works."""
        if not (self.me and self.controls):
            return []
        busy = {number for group in self.controls.groups for number in group.parts}
        return [tile for tile in self.me.machine.tiles if tile.number not in busy]

    @property
    def ahead_text(self) -> str:
        return road.ahead_in_words(self.ahead)

    @property
    def ahead_legend(self) -> tuple[tuple[str, str, str], ...]:
        here = self.drawing.marks[self.me.space :][:1] if self.me else []
        return road.legend(here + [m for run in self.ahead for _, lane in run.lanes for m in lane])

    @cached_property
    def ahead(self) -> list[road.Stretch]:
        if self.me is None:
            return []
        weather = self._seen.racers[self.me.seat].weather
        return road.ahead(self._track, self.me.space, weather=weather)

    # A bot must think to make these, and most pages show none, so they wait until asked for.

    @cached_property
    def guide(self) -> Guide | None:
        return guide(self._previewer, self._seen, self.stage) if self._previewer else None

    @cached_property
    def plans(self) -> list[PlanPreview]:
        preview, offered = self._previewer, self.controls
        if preview is None or offered is None:
            return []
        # A last pick with nothing to vent or play after it is a plain pick.
        wanted = self.stage in ("race", "vent") or offered.afterwards
        return (
            plans(Actor(preview.content, *imagine(preview.content, self._seen, Random(0))))
            if wanted
            else []
        )

    @property
    def listed(self) -> list[tuple[str, str]]:
        """The inventors or plans that a turn mail offers, in its order. None has a sure gain."""
        offers = self.shortlist.featured if self.shortlist else self.plans
        return [(offer.line, "") for offer in offers]

    @property
    def plans_roll(self) -> bool:
        return any(plan.rolls for plan in self.plans)

    @cached_property
    def links(self) -> PickLinks | None:
        preview, offered = self._previewer, self.controls
        return PickLinks(preview) if preview and offered and offered.hand else None

    @cached_property
    def picks(self) -> list[CardPicks]:
        links, offered = self.links, self.controls
        if not (links and offered):
            return []
        return [CardPicks(card, links.of(card)) for card in offered.hand]

    @property
    def preparations(self) -> list[tuple[ChallengeTile, list[tuple[str, str]]]]:
        """For a mail: by tile, the label and orders of each whole turn."""
        if not (offered := self.controls) or not offered.placing:
            return []
        kept = [(f"With {a.upper()}", f"{offer.line}; ") for a, _, offer in offered.projects]
        return [
            (tile, [(label, keep + tile.example) for label, keep in kept or [("Place", "")]])
            for tile in offered.placing.tiles
        ]


def board(
    content: Content,
    seen: Observation,
    choices: Sequence[Step],
    names: Sequence[str],
    earlier: Observation | None = None,
) -> Board:
    mine = None if seen.seat is None else seen.racers[seen.seat]
    weather = mine.weather if mine else any(racer.weather for racer in seen.racers)
    track = content.track(seen.route)
    ramp = track.first_tile if seen.route.on_ramp else 0
    drawing = track_drawing.drawing(seen.track, weather=weather, ramp=ramp)
    points = drawing.pawn_points([racer.space for racer in seen.racers])
    riders = [_rider(content, seen, n, names, point) for n, point in enumerate(points)]
    if earlier:
        stood = drawing.pawn_points([racer.space for racer in earlier.racers])
        for rider, before, point in zip(riders, earlier.racers, stood, strict=True):
            rider.came = _journey(content, seen, rider, before, drawing, point)
    stage = stage_of(seen)
    lesson, own = phase_help(seen, stage), seen.own
    previewer = Previewer(content, seen, choices, names) if choices else None
    return Board(
        track_id=seen.route.track,
        track_name=content.tracks[seen.route.track].name,
        started=seen.wait != "inventor",
        heading=heading(seen, stage),
        final=last_round_note(seen),
        stage=stage,
        prompt=special_prompt(seen) or (lesson.prompt if lesson else ""),
        primer=lesson.lines if lesson else (),
        novelties=fusion_help(seen),
        ramp=ramp_note(content, seen),
        solo=seen.solo,
        score=score_sheet(content, seen),
        events=event_deck(content, seen, names),
        project=_project(content, own.project, mine.level) if own and mine else None,
        passing=passing_note(seen, names),
        riders=sorted(riders, key=lambda rider: (rider.to_go, -len(rider.parts))),
        me=None if seen.seat is None else riders[seen.seat],
        stash=[face(content.cards[card]) for card in seen.own.stash] if seen.own else [],
        drawing=drawing,
        legend=drawing.legend,
        controls=controls(previewer) if previewer else None,
        _previewer=previewer,
        _seen=seen,
        _track=track,
        _content=content,
    )


def _journey(
    content: Content,
    seen: Observation,
    rider: ShownRacer,
    before: RacerView,
    drawing: track_drawing.TrackDrawing,
    stood: tuple[int, int],
) -> Trail | None:
    if before.space == rider.space:
        return None
    low, high = sorted((before.space, rider.space))
    track, spaces = content.track(seen.route), [high]
    while spaces[-1] > low:
        spaces.append(track.back_from(spaces[-1], [*seen.racers[rider.seat].trail, low]))
    way = [stood, *drawing.way(spaces if rider.space == low else spaces[::-1])[:-1]]
    way.append((rider.x, rider.y))
    path = track_drawing.polyline((x - rider.x, y - rider.y) for x, y in way)
    return Trail(before.to_go - rider.to_go, track_drawing.polyline(way), path, *stood)


def _project(content: Content, card: str, level: int) -> ProjectProgress | None:
    return ProjectProgress(face(content.cards[card]), level) if card else None


@lru_cache(maxsize=1024)
def _initial(names: tuple[str, ...], seat: int) -> str:
    for length in (1, 2):
        initials = [name[:length].capitalize() for name in names]
        if initials.count(initials[seat]) == 1:
            return initials[seat]
    return str(seat + 1)


def _rider(
    content: Content, seen: Observation, seat: int, names: Sequence[str], point: tuple[int, int]
) -> ShownRacer:
    racer = seen.racers[seat]
    flags = {
        "shielded": racer.shielded,
        "in bad weather": racer.weather,
        "gliding": racer.glide,
        "exploded": racer.exploded,
    }
    return ShownRacer(
        seat=seat,
        name=names[seat],
        initial=_initial(tuple(names), seat),
        is_me=seat == seen.seat,
        inventor=content.inventors[racer.inventor].name if racer.inventor else "",
        space=racer.space,
        to_go=racer.to_go,
        where=place_in_words(racer.to_go),
        place=ordinal(1 + sum(_rank(other) < _rank(racer) for other in seen.racers)),
        percent=min(max(100 - 100 * racer.to_go // seen.track[0].to_go, 1), 100),
        gauge=racer.gauge,
        gauge_text=signed(racer.gauge - racer.owed),
        cogs=racer.cogs,
        bulb=racer.bulb,
        pool=tuple(sorted(racer.pool)),
        boosts=racer.boosts,
        conditions=tuple(name for name, on in flags.items() if on),
        parts=racer.parts,
        project=_known_project(content, racer),
        revealed=_project(content, racer.revealed, racer.level),
        x=point[0],
        y=point[1],
        _content=content,
    )


def _rank(racer: RacerView) -> tuple[int, int]:
    return racer.to_go, -len(racer.parts)


def _known_project(content: Content, racer: RacerView) -> str:
    if racer.revealed:
        return f"revealed {content.cards[racer.revealed].name}"
    return f"project level {racer.level}" if racer.has_project else ""
