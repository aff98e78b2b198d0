"""The news for a mail: many turns, or a whole game, in a few lines."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from games.engines.core.events import Event
from games.engines.core.phrases import count, listed
from games.engines.steam_works.content.box import POWERS
from games.engines.steam_works.content.descriptions import (
    age_name,
    amount,
    persona_in_words,
    short_name,
)
from games.engines.steam_works.content.reader import Content
from games.engines.steam_works.text import story
from games.engines.steam_works.text.tally import Tally, tally

Phases = Sequence[Sequence[Event]]
_MOST_NAMED = 3  # tiles in one line; more are only counted


def recap(content: Content, phases: Phases, names: Sequence[str], viewer: int | None) -> list[str]:
    """However many phases there are: a line for each seat, and three more at most.

    News starts at the viewer's last turn, which is left out, as they know what they did.
    """
    events, teller = list(chain.from_iterable(phases)), _Teller(content, names, viewer)
    seats = tally(content, events)
    lines = [teller.calendar(events), teller.most_gained(events, seats)]
    if viewer is not None and viewer in seats:
        lines.append(teller.income(seats[viewer]))
        seats[viewer] = tally(content, _after_own_turn(phases, viewer))[viewer]
    lines += [teller.deeds(seat, done) for seat, done in seats.items()]
    return list(filter(None, lines))


def recap_briefly(
    content: Content, phases: Phases, names: Sequence[str], viewer: int | None
) -> list[str]:
    """A new round, what the viewer's devices earned, and the rivals' deeds from the latest back."""
    events, teller = list(chain.from_iterable(phases)), _Teller(content, names, viewer)
    seats = tally(content, events)
    movers = dict.fromkeys(turn[0].seat for turn in reversed(phases) if turn)
    lines = [teller.calendar(events)]
    if viewer is not None and viewer in seats:
        lines.append(teller.income(seats[viewer]))
    lines += [teller.deeds(n, seats[n]) for n in movers if n is not None and n != viewer]
    return list(filter(None, lines))


def recap_game(
    content: Content, phases: Phases, names: Sequence[str], viewer: int | None
) -> list[str]:
    teller = _Teller(content, names, viewer)
    events = list(chain.from_iterable(phases))
    rounds, seats = list(_rounds(content, events)), tally(content, events)
    lines = [teller.end_of_age(each) for each in rounds if each.ends_age]
    lines += [teller.lead(rounds), teller.best_round(rounds), teller.busiest(seats)]
    if viewer is not None and viewer in seats:
        lines.append(teller.career(seats[viewer]))
    return list(filter(None, lines))


def _after_own_turn(phases: Phases, viewer: int) -> Iterator[Event]:
    first, *later = phases
    if first and first[0].seat == viewer:
        # A phase is one turn, and then any passes that the rules forced.
        first = [event for event in first if event.kind == "passed" and event.facts[-1]]
    return chain(first, *later)


class _Round(NamedTuple):
    number: int
    ends_age: int  # the age that gave way to another after it, or 0
    gained: Counter[int]  # prestige, by seat
    scores: Counter[int]  # at its end


def _rounds(content: Content, events: Sequence[Event]) -> Iterator[_Round]:
    number, start, scores = 1, 0, Counter[int]()
    for end, event in enumerate(events):
        if event.kind == "over" or (event.kind == "round" and event.facts[0] != 1):
            played = events[start:end]
            gained = _prestige(tally(content, played))
            scores = scores + gained
            ended = next((int(e.facts[0]) - 1 for e in played if e.kind == "age"), 0)
            yield _Round(number, ended, gained, scores)
            number, start = number + 1, end


def _prestige(seats: dict[int, Tally]) -> Counter[int]:
    return +Counter({seat: done.prestige for seat, done in seats.items()})


def _leaders(scores: Counter[int]) -> list[int]:
    return sorted(seat for seat, points in scores.items() if points == max(scores.values()))


def _goods(goods: Counter[str]) -> list[str]:
    sources = {power: goods[power] for power in POWERS if goods[power]}
    kind = f"{next(iter(sources))} source" if len(sources) == 1 else "source"
    money = [f"£{goods['money']}"] * bool(goods["money"])
    return money + [count(sum(sources.values()), kind)] * bool(sources)


def _prestige_gained(by_deeds: int, by_visits: int) -> str:
    """Told apart, or the deed seems to have scored what the visitors paid."""
    if by_deeds and by_visits:
        return f" (+{by_deeds} prestige, +{by_visits} from visits)"
    if by_visits:
        return f" (+{by_visits} prestige from visits)"
    return f" (+{by_deeds} prestige)" if by_deeds else ""


class _Teller:
    def __init__(self, content: Content, names: Sequence[str], viewer: int | None) -> None:
        self.content, self.names, self.viewer = content, names, viewer

    def calendar(self, events: Sequence[Event]) -> str:
        latest = {event.kind: event for event in events}
        if over := latest.get("over"):
            return story.tell(self.content, over, self.names, self.viewer).text
        if "round" not in latest:
            return ""
        number = latest["round"].facts[0]
        if "age" not in latest:
            return f"Round {number} has begun."
        age = age_name(int(latest["age"].facts[0]))
        return f"Round {number} has begun, and it is now {age}: more mechanics, and a new belt."

    def most_gained(self, events: Sequence[Event], seats: dict[int, Tally]) -> str:
        gained = _prestige(seats)
        best, new_round = _leaders(gained), any(event.kind == "round" for event in events)
        if not (new_round and len(gained) > len(best) == 1):
            return ""
        return f"{self._subject(*best)} gained most lately: {gained[best[0]]} prestige."

    def income(self, mine: Tally) -> str:
        prestige = [f"{mine.earned['prestige']} prestige"] * bool(mine.earned["prestige"])
        if not (goods := listed(prestige + _goods(mine.earned))):
            return ""
        if visits := mine.visits.total():
            return f"{count(visits, 'visit')} to your devices earned you {goods}."
        return f"Your devices earned you {goods}."

    def deeds(self, seat: int, done: Tally) -> str:
        clauses = list(self._clauses(seat, done))
        if not clauses:
            return ""
        # The viewer's income has a line of its own.
        earned = 0 if seat == self.viewer else done.earned["prestige"]
        gain = _prestige_gained(done.took["prestige"], earned)
        *first, last = clauses
        told = f"{', '.join(first)}, and {last}" if first else last
        return f"{self._subject(seat)} {told}{gain}."

    def _clauses(self, seat: int, done: Tally) -> Iterator[str]:
        if done.persona:
            yield f"chose {persona_in_words(self.content, *done.persona)}"
        took = [*self._tiles(done.tiles), *_goods(done.took), *["the automaton"] * done.automaton]
        if done.passes:
            verb = "could only pass" if done.forced_passes == done.passes else "passed"
            yield verb + {1: "", 2: " twice"}.get(done.passes, f" {done.passes} times")
        if took:
            yield f"took {listed(took)}"
        if len(done.built) == 1:
            [(number, tiles)] = done.built.items()
            yield f"built device {number} with {listed(self._tiles(tiles))}"
        elif done.built:
            yield f"built {len(done.built)} devices"
        yield from self._additions(seat, done)
        if done.moved_marker:
            yield "moved the start marker"
        if done.spaces and not (took or done.built or done.added or done.moved_marker):
            places = dict.fromkeys(map(story.place_of, done.spaces))
            yield f"used {listed(places) if len(places) <= _MOST_NAMED else 'devices'}"

    def _additions(self, seat: int, done: Tally) -> Iterator[str]:
        gifts = [each for each in done.added if each[2] == self.viewer != seat]
        others = [each for each in done.added if each not in gifts]
        for added, whose in (gifts, "your "), (others, ""):
            if devices := {number for _, number, _ in added}:
                tiles = listed(self._tiles([tile for tile, _, _ in added]))
                where = f"device {min(devices)}" if len(devices) == 1 else "devices"
                yield f"added {tiles} to {whose}{where}"

    def end_of_age(self, last: _Round) -> str:
        if not last.scores:
            return ""
        who, age = self._subject(*_leaders(last.scores)), age_name(last.ends_age)
        return f"{who} led after {age}, with {max(last.scores.values())} prestige."

    def lead(self, rounds: Sequence[_Round]) -> str:
        if not rounds or not (winners := _leaders(rounds[-1].scores)):
            return ""
        who = self._subject(*winners)
        if len(winners) > 1:
            return f"{who} finished level on prestige."
        behind = [each.number for each in rounds if _leaders(each.scores) != winners]
        if not behind:
            return f"{who} led from the first round to the last."
        if behind[-1] + 1 == rounds[-1].number:
            return f"{who} took the lead in the last round."
        return f"{who} took the lead for good in round {behind[-1] + 1}."

    def best_round(self, rounds: Sequence[_Round]) -> str:
        gains = [(n, each.number, seat) for each in rounds for seat, n in each.gained.items()]
        if not gains:
            return ""
        points, number, seat = max(gains)
        return f"{self._subject(seat)} had the best round: {points} prestige in round {number}."

    def busiest(self, seats: dict[int, Tally]) -> str:
        visited = [(n, d, seat) for seat, done in seats.items() for d, n in done.visits.items()]
        if not visited:
            return ""
        visits, device, owner = max(visited)
        whose = "Your" if owner == self.viewer else f"{self.names[owner]}'s"
        return f"{whose} device {device} was the busiest, with {count(visits, 'visit')} by rivals."

    def career(self, mine: Tally) -> str:
        if not mine.built:
            return "You built no device."
        devices, visits = count(len(mine.built), "device"), count(mine.visits.total(), "visit")
        return f"You built {devices}, which drew {visits}."

    def _subject(self, *seats: int) -> str:
        """For the start of a sentence. A player's name keeps its own case."""
        others = [self.names[seat] for seat in seats if seat != self.viewer]
        return listed(["You"] * (self.viewer in seats) + others)

    def _tiles(self, tiles: Sequence[str]) -> list[str]:
        if len(tiles) > _MOST_NAMED:
            return [count(len(tiles), "tile")]
        return [
            amount(copies, tile)
            if tile in POWERS
            else f"{copies} × " * (copies > 1) + short_name(self.content, tile)
            for tile, copies in Counter(tiles).items()
        ]
