"""One viewer's position: what the page and the mails are both made from."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from games.engines.core.contract import Step
from games.engines.core.phrases import count, listed
from games.engines.steampunk_rally.content.box import Content
from games.engines.steampunk_rally.content.track import place_in_words
from games.engines.steampunk_rally.rules.observation import Observation
from games.engines.steampunk_rally.rules.steps import Vent
from games.presenters.steampunk_rally import road
from games.presenters.steampunk_rally.controls import Controls
from games.presenters.steampunk_rally.event_cards import EventDeck
from games.presenters.steampunk_rally.faces import CardFace, face
from games.presenters.steampunk_rally.offers.preview import Previewer
from games.presenters.steampunk_rally.offers.projects import ProjectProgress
from games.presenters.steampunk_rally.racers import ShownRacer, project_progress, rank
from games.presenters.steampunk_rally.ranking import Drafted, Ranking, drafted
from games.presenters.steampunk_rally.solo_score import ScoreSheet, score_sheet

_PROMPTS = {
    "inventor": "Choose your inventor",
    "prepare": "Get ready",
    "pick": "Pick one card",
    "vent": "Vent your machine",
    "race": "Race",
    "short-deck": "Give cards back",
    "last-chance": "Last chance",
}
_SOLO_PROMPTS = {"pick": "Pick a use for each card"}
_EXPRESS_PROMPTS = {
    "pick": "Build with your cards",
    "vent": "Vent, then roll",
    "roll": "Roll your dice",
    "rank": "Rank your next cards",
}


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
        """The wait, or what is left of a last pick: "vent", or in an express race only "roll"."""
        seen, own = self.seen, self.seen.own
        if seen.last_chance:
            return "last-chance"
        picked = own and own.turn_state and len(own.turn_state.picks) == len(own.hand)
        if picked and seen.express and seen.picking:
            return "vent" if any(isinstance(step, Vent) for step in self.choices) else "roll"
        return "vent" if picked and seen.venting else seen.wait

    @property
    def setting_up(self) -> bool:
        return not self.seen.round

    @property
    def started(self) -> bool:
        """Whether every racer has its inventor."""
        return not self.setting_up if self.express else self.seen.wait != "inventor"

    @property
    def express(self) -> bool:
        return self.seen.express

    @property
    def solo(self) -> bool:
        return self.seen.solo

    @property
    def racing(self) -> bool:
        """Whether the viewer has a Race to play."""
        return bool(self.choices) and self.stage == "race"

    @property
    def race_just_begun(self) -> bool:
        """Whether the viewer has made no step since the dice were rolled."""
        turn_state = self.previewer.turn_state
        last = [event.kind for event in turn_state.events[-1:]]
        return last == ["rolled"] if self.express else not turn_state.steps

    @property
    def prompt(self) -> str:
        seen = self.seen
        if own := seen.own:
            if seen.wait == "prepare":
                choosing = seen.projects and not own.project
                return (
                    "Choose a secret project" if choosing else "Choose where a challenge tile goes"
                )
            picks = len(own.turn_state.picks) if own.turn_state else 0
            if seen.picking and own.question and picks >= (len(own.hand) if seen.whole_hand else 1):
                return "Choose an answer"
            if owed := own.give_back.items():
                return f"Give back {listed(count(n, f'{deck} card') for deck, n in owed)}"
        special = _SOLO_PROMPTS if seen.solo else _EXPRESS_PROMPTS if seen.express else {}
        return (_PROMPTS | special).get(self.stage, "")

    @property
    def last_round_note(self) -> str:
        seen = self.seen
        if not seen.final_round or seen.wait == "over":
            return ""
        last = seen.round == seen.final_round
        if seen.solo:
            if seen.racers[0].crossed:
                return "You are over the line, so the game ends with this round."
            return "This round is the last. Cross the line to win." if last else ""
        which = "This round" if last else "The next round"
        return f"{which} is the last. Whoever gets furthest wins."

    @property
    def ramp_note(self) -> str:
        seen = self.seen
        if not seen.on_ramp or seen.wait == "over":
            return ""
        beyond = place_in_words(seen.track[self.content.track(seen.route).first_tile].to_go)
        when = "next round" if seen.ramp_left else f"the round after anyone reaches {beyond}"
        return (
            "On the ramp there are three picks, no boosts and no venting. "
            f"The full rules start {when}."
        )

    @property
    def passing_note(self) -> str:
        seen = self.seen
        if seen.seat is None or seen.wait != "pick" or seen.pick == seen.last_pick:
            return ""
        return f"The rest go to {self.names[(seen.seat + seen.direction) % len(self.names)]}."

    @property
    def drafted(self) -> Drafted | None:
        """What the last express draft gave the viewer."""
        seen = self.seen
        if not (seen.express and seen.round and seen.own and seen.own.hand) or seen.wait == "over":
            return None
        return drafted(self.content, seen.own)

    @cached_property
    def ranking(self) -> Ranking | None:
        """The next express draft, at any stage of the viewer's turn and once it is in."""
        if not (self.seen.own and self.seen.own.coming):
            return None
        return Ranking(self.content, self.seen, self.names, aids=self.aids)

    @property
    def ranking_follows(self) -> bool:
        """Whether `done` in the Race leads to the ranking, and does not hand the turn in."""
        return self.racing and bool(self.ranking and not self.ranking.complete)

    @cached_property
    def previewer(self) -> Previewer:
        """Only for a viewer who has a seat."""
        return Previewer(self.content, self.seen, self.choices, self.names)

    @cached_property
    def controls(self) -> Controls | None:
        return Controls(self.previewer) if self.choices else None

    @cached_property
    def racers(self) -> list[ShownRacer]:
        """The leader first."""
        seats = range(len(self.seen.racers))
        return sorted((ShownRacer(self.content, self.seen, n, self.names) for n in seats), key=rank)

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
        return EventDeck(self.content, self.seen, self.names) if self.seen.route.events else None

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
