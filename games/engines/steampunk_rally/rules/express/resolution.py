"""Close an express wait: settle the Race, play the ranked draft out, and deal the one after."""

from collections.abc import Mapping

from games.engines.core.events import Event
from games.engines.steampunk_rally.rules.actions import preparing
from games.engines.steampunk_rally.rules.express import dealing
from games.engines.steampunk_rally.rules.resolution import Resolver
from games.engines.steampunk_rally.rules.state import TurnState


class ExpressResolver(Resolver):
    def resolve(self, turn_states: Mapping[int, TurnState]) -> list[Event]:
        state = self.state
        if state.round:
            self._close_race([turn_states[seat] for seat in state.play_order()])
        else:
            self.events += preparing.close_wait(self.content, state, turn_states)
            state.inventors = []
        if state.round and self.is_last_round():
            self.end()
            return self.events
        # None were dealt at the limit of rounds, but crossing the line then earns one round more.
        if not state.next_hands:
            self.events += dealing.deal_hands(state)
        # Before upkeep, which turns the direction that these hands were dealt under.
        rankings = {seat: turn_state.ranking for seat, turn_state in turn_states.items()}
        drafted = dealing.draft(self.content, state, rankings)
        if state.round:
            self.upkeep()
        elif not state.route.events:
            state.direction = -state.direction
        self.events += drafted
        self._start_round()
        return self.events

    def _close_race(self, turn_states: list[TurnState]) -> None:
        self.state.wait = "race"
        for turn_state in turn_states:
            self.merge(turn_state, racing=True)
        self.watch_the_ramp()
        if self.has_attacks(turn_states):
            self.settle_attacks(turn_states)
        self.pile_discards()
        self.watch_the_line()
        self.settle_damage()
        self.events.append(Event("round-ended", None, (self.state.round,)))

    def _start_round(self) -> None:
        state = self.state
        if state.round and state.ramp_left == state.round:
            dealing.add_boosts(state)
        state.round += 1
        state.wait, state.pick, state.pending = "pick", 1, list(range(len(state.racers)))
        state.short_decks = ()
        if not self.is_last_round():
            self.events += dealing.deal_hands(state)
