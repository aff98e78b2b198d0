"""Close a wait: merge the turn states, settle what seats did to each other, and open the next."""

from collections.abc import Mapping

from games.engines.core.events import SCORED, Event
from games.engines.steampunk_rally.content.box import Content
from games.engines.steampunk_rally.effects import strikes
from games.engines.steampunk_rally.rules import (
    damage,
    decks,
    event_decks,
    invention,
    scoring,
    standing_answers,
)
from games.engines.steampunk_rally.rules.actions import preparing
from games.engines.steampunk_rally.rules.actions.draft_steps import free_inventors, take_the_wheel
from games.engines.steampunk_rally.rules.actions.race_steps import roll_pool
from games.engines.steampunk_rally.rules.actor import Actor
from games.engines.steampunk_rally.rules.state import ROUND_CAP, State, TurnState


class Resolver:
    def __init__(self, content: Content, state: State) -> None:
        self.content, self.state = content, state
        self.track = content.track(state.route)
        self.events: list[Event] = []
        self.discarded: list[str] = []

    def resolve(self, turn_states: Mapping[int, TurnState]) -> list[Event]:
        state = self.state
        if state.wait == "inventor":
            self._hand_out_inventors(turn_states)
        elif state.wait == "prepare":
            self._prepare(turn_states)
        else:
            self._close_wait([turn_states[n] for n in state.play_order() if n in state.pending])
        return self.events

    def actor(self, seat: int) -> Actor:
        """An actor that changes the state itself, and adds its events to the resolver's."""
        racer = self.state.racers[seat]
        turn_state = TurnState(seat, racer, events=self.events, discarded=self.discarded)
        return Actor(self.content, self.state, turn_state)

    def actors(self) -> list[Actor]:
        return [self.actor(seat) for seat in self.state.play_order()]

    def _hand_out_inventors(self, turn_states: Mapping[int, TurnState]) -> None:
        """Every first wish before any second; between equal wishes, the earlier seat."""
        state, racers = self.state, self.state.racers
        wishes = [
            (i, n, wish) for n in state.pending for i, wish in enumerate(turn_states[n].wishes)
        ]
        for _, seat, wish in sorted(wishes):
            if not racers[seat].inventor and wish in free_inventors(actor := self.actor(seat)):
                take_the_wheel(actor, wish)
        state.pending = [seat for seat in state.pending if not racers[seat].inventor]
        self.events += [Event("outbid", seat, (), seat) for seat in state.pending]
        if state.pending:
            return
        if state.projects or state.placers:
            preparing.open_wait(self.content, state)
        else:
            self._start_round()

    def _prepare(self, turn_states: Mapping[int, TurnState]) -> None:
        self.events += preparing.close_wait(self.content, self.state, turn_states)
        if not self.state.pending:
            self._start_round()

    def _close_wait(self, turn_states: list[TurnState]) -> None:
        state = self.state
        for turn_state in turn_states:
            self.merge(turn_state, racing=state.racing)
        self.watch_the_ramp()
        asked = []
        if self.has_attacks(turn_states):
            safe_so_far = [actor for actor in self.actors() if not actor.doomed()]
            self.settle_attacks(turn_states)
            asked = [] if state.last_chance else strikes.last_chances(safe_so_far)
        self.pile_discards()
        self.watch_the_line()
        state.last_chance = bool(asked)
        if asked:
            state.pending = asked
            return
        if state.wait == "race" or any(racer.owed or racer.exploded for racer in state.racers):
            self.settle_damage()
        self._open_next()

    def has_attacks(self, turn_states: list[TurnState]) -> bool:
        """Damage from earlier in the round costs parts only now, so it is answered only now."""
        if any(turn_state.strikes for turn_state in turn_states):
            return True
        return self.state.racing and any(r.struck and r.if_hit for r in self.state.racers)

    def settle_attacks(self, turn_states: list[TurnState]) -> None:
        """Shields, attacks, and then standing answers, whose own attacks set off no more."""
        coming = list(strikes.blows(turn_states))
        strikes.raise_shields(coming, self.actor)
        ready = {actor.turn_state.seat: actor for actor in self.actors() if actor.racer.if_hit}
        for turn_state in turn_states:
            if turn_state.seat in ready:
                ready[turn_state.seat].turn_state.fresh = turn_state.fresh
        for blow in coming:
            if blow.target in ready and strikes.needs_a_shield(blow, ready[blow.target]):
                standing_answers.raise_a_shield(ready[blow.target])
        unpushed = {seat: standing_answers.to_go(actor) for seat, actor in ready.items()}
        strikes.land_all(coming, self.actor)
        for seat, actor in ready.items():
            if actor.racer.struck:
                standing_answers.play_what_saves(actor, unpushed[seat])
        strikes.land_all(strikes.blows([actor.turn_state for actor in ready.values()]), self.actor)
        self.watch_the_ramp()

    def settle_damage(self) -> None:
        actors = self.actors()
        for actor in actors:
            damage.settle(actor)
        damage.tow_the_exploded(actors)
        self.pile_discards()

    def merge(self, turn_state: TurnState, *, racing: bool) -> None:
        before, racer = self.state.racers[turn_state.seat], turn_state.racer
        self.state.racers[turn_state.seat] = racer
        if racer.if_hit or turn_state.if_hit:
            racer.if_hit = standing_answers.standing(turn_state)
        self.discarded += turn_state.discarded
        self.events += turn_state.events
        for card in turn_state.picks:
            self.state.hands[turn_state.seat].remove(card)
        if turn_state.picks:
            racer.due = ()  # anything left there had no answer to give
        if racer.space != before.space or racing:
            to_go = self.track[racer.space].to_go
            gained = self.track[before.space].to_go - to_go
            self.events.append(Event("advanced", turn_state.seat, (gained, to_go)))

    def watch_the_ramp(self) -> None:
        state = self.state
        if not state.route.on_ramp or state.ramp_left:
            return
        if any(racer.space >= self.track.first_tile for racer in state.racers):
            state.ramp_left = state.round
            self.events.append(Event("ramp-left", None, (state.round + 1,)))

    def watch_the_line(self) -> None:
        state = self.state
        last = state.round if state.solo else state.round + 1
        for racer in state.racers:
            if racer.crossed and not 0 < state.final_round <= last:
                state.final_round = last
                self.events.append(Event("final-round", None, (last,)))

    def pile_discards(self) -> None:
        decks.discard(self.content, self.state, self.discarded)
        self.discarded.clear()

    def _open_next(self) -> None:
        state, seats = self.state, len(self.state.racers)
        state.pending = list(range(seats))
        if state.wait == "short-deck":
            self._deal()
        elif state.wait == "pick" and state.pick < state.last_pick:
            state.hands = [state.hands[(n - state.direction) % seats] for n in range(seats)]
            state.pick += 1
        elif state.wait == "pick":
            state.wait, state.pick = "race", 0
            for actor in self.actors():
                roll_pool(actor)
        else:
            if not self.is_last_round():
                self.upkeep()
            # An event can carry a solo racer over the line, and so end the game after all.
            if self.is_last_round():
                self.end()
            else:
                self._start_round()

    def is_last_round(self) -> bool:
        return self.state.round == (self.state.final_round or ROUND_CAP)

    def upkeep(self) -> None:
        state = self.state
        state.wait = "pick"  # dice gained from here on are unrolled, and kept for the next Race
        for actor in self.actors():
            upkeep(actor)
        if not state.route.events:
            state.direction = -state.direction
            return
        event_decks.play(self.content, state, self.actors, self.events)
        self.watch_the_ramp()
        self.watch_the_line()
        damage.tow_the_exploded(self.actors())
        self.pile_discards()

    def end(self) -> None:
        state = self.state
        state.wait, state.pending = "over", []
        if state.solo:
            sheet = scoring.score_sheet(self.track, state.racers[0], state.round)
            self.events += [Event(SCORED, 0, tuple(line)) for line in sheet]

    def _start_round(self) -> None:
        state, racers = self.state, self.state.racers
        state.round += 1
        holders = enumerate(racers) if decks.short(state) else ()
        state.pending = [n for n, r in holders if decks.excess(self.content, state, r)]
        if state.pending:
            state.wait = "short-deck"
            self.events.append(Event("short-deck", None, tuple(decks.short(state))))
        else:
            self._deal()

    def _deal(self) -> None:
        state = self.state
        state.wait, state.pick, state.pending = "pick", 1, list(range(len(state.racers)))
        if reshuffled := decks.deal(state):
            self.events.append(Event("reshuffled", None, tuple(reshuffled)))


def upkeep(actor: Actor) -> None:
    racer = actor.racer
    kept = [die[0] for die in invention.dice_to_store(actor.content, racer)]
    if kept:
        actor.note("stored", " ".join(kept))
    for part in racer.parts:
        if kept or part.stored:
            room = actor.card(part).storage
            part.stored, kept = kept[:room], kept[room:]
    racer.pool, racer.store, racer.canal, racer.bulb = [], None, None, True
    racer.weather = racer.weather_next
    racer.shielded = racer.weather_next = racer.glide = racer.struck = False
