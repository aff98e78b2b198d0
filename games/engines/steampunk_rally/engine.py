"""Steampunk Rally behind the engine contract."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random

from games.engines.core.catalogue import Catalogue
from games.engines.core.contract import Applied, Moment, Progress, Result, Standing, Step
from games.engines.core.events import Event, Told
from games.engines.core.loose.meaning import Meaning
from games.engines.core.options import Options
from games.engines.core.phrases import count
from games.engines.steampunk_rally import choices, notation, observation, rules, solo, steps, story
from games.engines.steampunk_rally.board.board import Board, board
from games.engines.steampunk_rally.catalogue import catalogue
from games.engines.steampunk_rally.content_reader import read_content
from games.engines.steampunk_rally.grammar import Grammar
from games.engines.steampunk_rally.handbook import look_up
from games.engines.steampunk_rally.hindsight import Held, held, progress
from games.engines.steampunk_rally.lessons import Lessons, lessons
from games.engines.steampunk_rally.meanings import lexicon, meanings
from games.engines.steampunk_rally.observation import Observation
from games.engines.steampunk_rally.recap import Phases, recap, recap_game
from games.engines.steampunk_rally.resolution import resolve
from games.engines.steampunk_rally.seat import Seat
from games.engines.steampunk_rally.setup import setup
from games.engines.steampunk_rally.state import Draft, State
from games.engines.steampunk_rally.words import place_in_words


class RallyEngine:
    state_type = State
    draft_type = Draft

    def __init__(self, content: bytes) -> None:
        self.content = read_content(content)
        inventors = [name for i in self.content.inventors.values() for name in (i.id, i.full_id)]
        self._grammar = Grammar(self.content.cards, inventors, self.content.deck("project"))
        self.lexicon = lexicon(self.content)
        self._last: Seat | None = None

    def _seat(self, state: State, draft: Draft) -> Seat:
        """A turn's steps come one after another, so the last seat usually serves again."""
        seat = self._last
        if seat and seat.draft is draft and seat.state is state and seat.racer is draft.racer:
            return seat
        seat = self._last = Seat(self.content, state, draft)
        return seat

    def setup(self, options: Options, seats: int, seed: str) -> State:
        return setup(self.content, options, seats, seed)

    def pending(self, state: State) -> list[int]:
        return state.pending[:]

    def moment(self, state: State) -> Moment:
        if not state.round:
            return Moment(0, "inventors" if state.wait == "inventor" else "setup")
        pick = "draft" if state.solo else f"pick {state.pick}"
        wait = pick if state.wait == "pick" else state.wait.replace("-", " ")
        return Moment(state.round, f"R{state.round} {'last chance' if state.last_chance else wait}")

    def dealt(self, state: State, seat: int) -> list[str]:
        return state.hands[seat][:]

    def draft(self, state: State, seat: int) -> Draft:
        return Draft(seat, state.racers[seat].copy())

    def choices(self, state: State, draft: Draft) -> list[Step]:
        return choices.choices(self._seat(state, draft))

    def apply(self, state: State, draft: Draft, step: Step) -> Applied:
        return rules.apply(self._seat(state, draft), step)

    def submitted(self, draft: Draft) -> bool:
        return draft.done

    def settled(self, state: State, draft: Draft) -> bool:
        return choices.settled(Seat(self.content, state, draft))

    def replaces(self, state: State, earlier: Step, step: Step) -> bool:
        if isinstance(step, steps.PICKS):
            return isinstance(earlier, steps.PICKS) and not state.solo
        once = steps.ChooseInventor, steps.ChooseProject, steps.PlaceTile
        return isinstance(step, once) and type(earlier) is type(step)

    def resolve(self, state: State, drafts: Mapping[int, Draft]) -> list[Event]:
        self._last = None  # its track may change
        return resolve(self.content, state, drafts)

    def observe(self, state: State, seat: int | None, draft: Draft | None = None) -> Observation:
        return observation.observe(self.content, state, seat, draft)

    def imagine(self, seen: Observation, rng: Random) -> tuple[State, Draft]:
        return observation.imagine(self.content, seen, rng)

    def result(self, state: State) -> Result | None:
        if state.wait != "over":
            return None
        track = self.content.track(state.route)
        if state.solo:
            return Result([self._solo_standing(state)], state.round, by_the_rules=True)
        marks = [(track[racer.space].to_go, -len(racer.parts)) for racer in state.racers]
        standings = [
            Standing(
                seat=seat,
                place=1 + sum(other < (to_go, parts) for other in marks),
                score=track[0].to_go - to_go,
                character=self.content.inventors[state.racers[seat].inventor].name,
                summary=f"{place_in_words(to_go)}, {count(-parts, 'part')}",
            )
            for seat, (to_go, parts) in enumerate(marks)
        ]
        standings.sort(key=lambda standing: standing.place)
        return Result(standings, state.round, by_the_rules=state.round == state.final_round)

    def _solo_standing(self, state: State) -> Standing:
        [racer], track = state.racers, self.content.track(state.route)
        score = sum(line.points for line in solo.score_sheet(track, racer, state.round))
        where = place_in_words(track[racer.space].to_go)
        how = f"won in round {state.round}" if racer.crossed else "short of the line"
        name = self.content.inventors[racer.inventor].name
        return Standing(0, 1, score, name, f"{count(score, 'point')}, {how} ({where})")

    def parse(self, line: str) -> Step | None:
        return self._grammar.parse(line)

    def format(self, step: Step) -> str:
        return notation.write(step)

    def meanings(self, state: State, draft: Draft, names: Sequence[str]) -> Iterable[Meaning]:
        return meanings(Seat(self.content, state, draft), names)

    def tell(self, event: Event, names: Sequence[str], viewer: int | None) -> Told | None:
        return story.tell(self.content, event, names, viewer)

    def recap(self, phases: Phases, names: Sequence[str], viewer: int | None) -> list[str]:
        return recap(self.content, phases, names, viewer)

    def recap_game(self, phases: Phases, names: Sequence[str], viewer: int | None) -> list[str]:
        return recap_game(phases, names, viewer)

    def present(
        self,
        seen: Observation,
        choices: Sequence[Step],
        names: Sequence[str],
        earlier: Observation | None = None,
    ) -> Board:
        return board(self.content, seen, choices, names, earlier)

    def card(self, name: str) -> str:
        return look_up(self.content, name)

    def held(self, state: State, draft: Draft) -> Held:
        return held(self.content, state, draft)

    def progress(self, state: State) -> Progress:
        return progress(self.content, state)

    def catalogue(self) -> Catalogue:
        return catalogue(self.content)

    def lessons(self) -> Lessons:
        return lessons(self, self.content)
