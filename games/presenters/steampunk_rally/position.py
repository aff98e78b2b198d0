"""One viewer's position: what the page and the mails are both made from."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from games.engines.core.contract import Step
from games.engines.steampunk_rally.content.box import Content
from games.engines.steampunk_rally.rules.observation import Observation
from games.presenters.steampunk_rally import captions, road
from games.presenters.steampunk_rally.controls import Controls, controls
from games.presenters.steampunk_rally.event_cards import EventDeck, event_deck
from games.presenters.steampunk_rally.faces import CardFace, face
from games.presenters.steampunk_rally.offers.preview import Previewer
from games.presenters.steampunk_rally.offers.projects import ProjectProgress
from games.presenters.steampunk_rally.phase_help import phase_help
from games.presenters.steampunk_rally.racers import ShownRacer, project_progress, rank, shown_racer
from games.presenters.steampunk_rally.solo_score import ScoreSheet, score_sheet


@dataclass(frozen=True)
class Position:
    content: Content
    seen: Observation
    choices: Sequence[Step]  # none unless the game waits for the viewer
    names: Sequence[str]
    earlier: Observation | None = None
    aids: bool = True

    @cached_property
    def stage(self) -> str:
        return captions.stage_of(self.seen)

    @property
    def started(self) -> bool:
        return self.seen.wait != "inventor"

    @property
    def solo(self) -> bool:
        return self.seen.solo

    @property
    def racing(self) -> bool:
        """Whether the viewer has a Race to play."""
        return bool(self.choices) and self.stage == "race"

    @property
    def prompt(self) -> str:
        usual = phase_help(self.seen, self.stage)
        return captions.special_prompt(self.seen) or (usual.prompt if usual else "")

    @property
    def last_round_note(self) -> str:
        return captions.last_round_note(self.seen)

    @property
    def ramp_note(self) -> str:
        return captions.ramp_note(self.content, self.seen)

    @property
    def passing_note(self) -> str:
        return captions.passing_note(self.seen, self.names)

    @cached_property
    def previewer(self) -> Previewer:
        """Only for a viewer who has a seat."""
        return Previewer(self.content, self.seen, self.choices, self.names)

    @cached_property
    def controls(self) -> Controls | None:
        return controls(self.previewer) if self.choices else None

    @cached_property
    def racers(self) -> list[ShownRacer]:
        """The leader first."""
        seats = range(len(self.seen.racers))
        return sorted(
            (shown_racer(self.content, self.seen, n, self.names) for n in seats), key=rank
        )

    @cached_property
    def me(self) -> ShownRacer | None:
        return next((racer for racer in self.racers if racer.is_me), None)

    @property
    def stash(self) -> list[CardFace]:
        own = self.seen.own
        return [face(self.content.cards[card]) for card in own.stash] if own else []

    @cached_property
    def project(self) -> ProjectProgress | None:
        """The viewer's, while it is secret."""
        seen = self.seen
        if seen.own is None or seen.seat is None:
            return None
        return project_progress(self.content, seen.own.project, seen.racers[seen.seat].level)

    @cached_property
    def score(self) -> ScoreSheet | None:
        return score_sheet(self.content, self.seen)

    @cached_property
    def events(self) -> EventDeck | None:
        return event_deck(self.content, self.seen, self.names)

    @cached_property
    def ahead(self) -> list[road.Stretch]:
        if self.me is None:
            return []
        track, weather = self.content.track(self.seen.route), self.seen.racers[self.me.seat].weather
        return road.ahead(track, self.me.space, weather=weather)

    @property
    def ahead_text(self) -> str:
        return road.ahead_in_words(self.ahead)

    @cached_property
    def gains(self) -> dict[int, int]:
        """By seat, the spaces gained by each racer that has moved since the viewer last looked."""
        pairs = zip((self.earlier or self.seen).racers, self.seen.racers, strict=True)
        return {
            seat: before.to_go - now.to_go
            for seat, (before, now) in enumerate(pairs)
            if before.space != now.space
        }
