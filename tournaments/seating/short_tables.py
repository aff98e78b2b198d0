"""Seats at a round's smaller tables, shared so that nobody ends with two more than another."""

from collections import Counter
from collections.abc import Collection, Sequence

from tournaments.seating import fairness


class ShortTables:
    """How often each entrant sits at one in `rounds`, with `to_come` more rounds like the last."""

    def __init__(
        self, entrants: Collection[int], rounds: Sequence[list[list[int]]], to_come: int = 0
    ) -> None:
        self.times = fairness.short_tables(rounds)
        self._to_come = to_come
        self._seats_to_come = to_come * fairness.short_tables(rounds[-1:]).total()
        self._tally = Counter(self.times[entrant] for entrant in entrants)
        seats = sum(self.times[entrant] for entrant in entrants) + self._seats_to_come
        self.fewest, self.most = seats // len(entrants), -(-seats // len(entrants))
        self.unfairness = self._unfairness(self._tally)
        self._changes: dict[tuple[int, int], int] = {}

    def change(self, giver: int, taker: int) -> int:
        """What `hand_over` would add to `unfairness`."""
        times = self.times[giver], self.times[taker]
        if times not in self._changes:
            self._changes[times] = self._unfairness(self._moved(*times)) - self.unfairness
        return self._changes[times]

    def hand_over(self, giver: int, taker: int) -> None:
        """The giver leaves a smaller table, and the taker sits there."""
        self._tally = self._moved(self.times[giver], self.times[taker])
        self.times[giver] -= 1
        self.times[taker] += 1
        self.unfairness = self._unfairness(self._tally)
        self._changes.clear()

    def _moved(self, giver_times: int, taker_times: int) -> Counter[int]:
        tally = self._tally.copy()
        tally[giver_times] -= 1
        tally[giver_times - 1] += 1
        tally[taker_times] -= 1
        tally[taker_times + 1] += 1
        return tally

    def _unfairness(self, tally: Counter[int]) -> int:
        """0 if the rounds to come can leave everyone with `fewest` or `most`."""
        out_of_reach = owed = room = 0
        for times, people in tally.items():
            beyond = max(times - self.most, self.fewest - times - self._to_come, 0)
            out_of_reach += people * beyond
            owed += people * min(max(self.fewest - times, 0), self._to_come)
            room += people * min(max(self.most - times, 0), self._to_come)
        seats = self._seats_to_come
        return out_of_reach + max(owed - seats, 0) + max(seats - room, 0)
