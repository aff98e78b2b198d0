"""Play many games between bots, for any title, and keep only the totals."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, NamedTuple

from games.engines.core.contract import AnyEngine, Bot, Result
from games.engines.core.events import Event
from games.engines.core.options import Options
from games.engines.core.simulation.estimates import median


class Played(NamedTuple):
    result: Result
    steps: int
    waits: int  # phases that waited for anyone, setup aside
    events: list[Event]
    longest_turn: int = 0  # in steps
    state: Any = None  # at the end


def play(
    engine: AnyEngine,
    options: Options,
    bots: Sequence[Bot],
    seed: str,
    each_round: Callable[[Any], None] = lambda state: None,
    each_step: Callable[[int, Any], None] = lambda seat, turn_state: None,
) -> Played:
    """One game, with a bot for each seat.

    `each_round` is shown the state as a round opens, and `each_step` a turn state after a step.
    """
    state = engine.setup(options, len(bots), seed)
    rngs = [Random(f"{seed}/bot/{seat}") for seat in range(len(bots))]
    steps = waits = longest = opened = 0
    events: list[Event] = []
    while (result := engine.result(state)) is None:
        if (number := engine.moment(state).round) > opened:
            opened = number
            each_round(state)
        turn_states = {seat: engine.turn_state(state, seat) for seat in engine.pending(state)}
        waits += bool(turn_states) and number > 0
        for seat, turn_state in turn_states.items():
            before = steps
            while not engine.submitted(turn_state):
                seen = engine.observe(state, seat, turn_state)
                choices = engine.choices(state, turn_state)
                engine.apply(state, turn_state, bots[seat](engine, seen, choices, rngs[seat]))
                each_step(seat, turn_state)
                steps += 1
            longest = max(longest, steps - before)
        events += engine.resolve(state, turn_states)
    return Played(result, steps, waits, events, longest, state)


def seated(bots: Sequence[str], game: int) -> list[str]:
    """The bots move round a seat each game."""
    return [bots[(seat - game) % len(bots)] for seat in range(len(bots))]


def wins_by_seat(result: Result) -> list[float]:
    """A shared win is split."""
    winners = [standing.seat for standing in result.standings if standing.place == 1]
    return [(seat in winners) / len(winners) for seat in range(len(result.standings))]


@dataclass
class Tally:
    games: int = 0
    finished: int = 0  # by the rules, not by the round cap
    steps: int = 0
    waits: int = 0
    rounds: Counter[int] = field(default_factory=Counter)
    bot_wins: defaultdict[str, float] = field(default_factory=lambda: defaultdict(float))
    character_wins: defaultdict[str, float] = field(default_factory=lambda: defaultdict(float))
    character_games: Counter[str] = field(default_factory=Counter)

    def add(self, seating: Sequence[str], played: Played) -> None:
        result = played.result
        self.games += 1
        self.finished += result.by_the_rules
        self.steps += played.steps
        self.waits += played.waits
        self.rounds[result.rounds] += 1
        wins = wins_by_seat(result)
        for standing in result.standings:
            share = wins[standing.seat]
            self.bot_wins[seating[standing.seat]] += share
            self.character_wins[standing.character] += share
            self.character_games[standing.character] += 1

    @property
    def median_rounds(self) -> float:
        return median(self.rounds).value

    @property
    def waits_per_round(self) -> float:
        return self.waits / sum(rounds * games for rounds, games in self.rounds.items())

    @property
    def win_share_by_bot(self) -> dict[str, float]:
        """Each bot's share of all wins, however many seats it had. The shares add up to 1."""
        return {bot: wins / self.games for bot, wins in sorted(self.bot_wins.items())}

    @property
    def win_rate_by_character(self) -> dict[str, float]:
        """Each character's wins, as a share of the games that it was in."""
        played = sorted(self.character_games.items())
        return {name: self.character_wins[name] / games for name, games in played}
