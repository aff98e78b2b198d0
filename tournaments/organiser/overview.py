"""What an organiser needs to know now, in the same number of queries whatever the field."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from statistics import median

from games.engines.core.phrases import count, listed
from games.models import Game, Seat
from games.pace import HOUR, span_in_words
from games.queries import reliability
from mailroom.consent import bounce_status
from tournaments import schedule
from tournaments.models import Entrant, Round, Table, Tournament
from tournaments.results import Results
from tournaments.schedule import date_in_words

# Too few phases say nothing of a table's speed, and a game is never certainly about to end.
_PHASES_TO_JUDGE, _PHASES_LEFT = 6, 3
_TURNS_TIMED = 5000
_BANDS = (1, 3, 6, 12, 24, 48)
_SLOWEST_SHOWN = 8
_SET_ASIDE = "Its game is set aside for the site's staff to mend. Voiding it frees the round."


@dataclass(frozen=True)
class Concern:
    kind: str
    key: str  # the same for as long as it is the same trouble
    text: str
    table: Table | None = None
    call: int | None = None


@dataclass
class Progress:
    table: Table
    names: list[str]
    percent: int = 0
    label: str = "Starting"
    awaited: list[reliability.Awaited] = field(default_factory=list)
    ends: datetime | None = None
    overruns: bool = False
    troubles: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Bar:
    label: str
    value: str
    percent: int


class Health:
    def __init__(self, results: Results, now: datetime) -> None:
        self.results, self.event, self.now = results, results.event, now
        self.running = results.rounds_that_are(Round.Status.RUNNING)
        tables = [table for round in self.running for table in results.tables[round.pk]]
        self._games = [table.game_id for table in tables if table.game_id]
        self._seats, self._awaited = (
            reliability.seats(self._games),
            reliability.awaited(self._games),
        )
        self.concerns = [*self._of_the_event(), *self._calls()]
        self.tables = [self._progress(table) for table in tables]
        self.concerns += self._bounces()
        self.concerns.sort(key=lambda concern: KINDS.index(concern.kind))

    @property
    def finished(self) -> int:
        return sum(row.table.settled for row in self.tables)

    @property
    def hard_end(self) -> datetime | None:
        return max((round.hard_end for round in self.running if round.hard_end), default=None)

    @property
    def projected_end(self) -> datetime | None:
        latest = max((row.ends for row in self.tables if row.ends), default=None)
        return min(latest, self.hard_end) if latest and self.hard_end else latest

    @property
    def overrunning(self) -> int:
        return sum(row.overruns for row in self.tables)

    def charts(self) -> tuple[list[Bar], list[Bar]]:
        """How long this round's turns took, and who takes longest."""
        times = reliability.response_times(self._games, _TURNS_TIMED)
        if not times:
            return [], []
        counts = [0] * (len(_BANDS) + 1)
        by_player = defaultdict(list)
        for player, took in times:
            counts[sum(took > hours * HOUR for hours in _BANDS)] += 1
            by_player[player].append(took / HOUR)
        labels = [f"{a}–{b} h" for a, b in zip((0, *_BANDS), _BANDS, strict=False)]
        spread = [
            Bar(label, f"{100 * n / len(times):.0f}%", 100 * n // max(counts))
            for label, n in zip([*labels, f"over {_BANDS[-1]} h"], counts, strict=True)
        ]
        names = {s.player_id: s.player.name for t in self._seats.values() for s in t if s.player}
        usual = sorted(((median(h), names.get(p, "")) for p, h in by_player.items()), reverse=True)
        slowest = [
            Bar(name, f"{hours:.1f} h", round(100 * hours / (usual[0][0] or 1)))
            for hours, name in usual[:_SLOWEST_SHOWN]
        ]
        return spread, slowest

    def _of_the_event(self) -> list[Concern]:
        event, drafts = self.event, self.results.rounds_that_are(Round.Status.DRAFT)
        if event.fault:
            return [
                Concern("stalled", "fault", "The event is set aside for the site's staff to mend.")
            ]
        if event.status == Tournament.Status.ENTRY and event.starts_at <= self.now:
            return [Concern("start", "start", "The start date has come.")]
        if self.running or event.self_starting or not event.is_live:
            return []
        if event.redraw_at:
            text = "The next round is being seated, and will wait for you to publish it."
            return [Concern("seating", f"draft:{len(self.results.rounds) + 1}", text)]
        if drafts:
            text = f"{drafts[0]} is seated, and waits for you to publish it."
            text += (
                f" It goes by itself on {date_in_words(event, event.publish_at)}."
                if event.publish_at
                else ""
            )
            return [Concern("seating", f"draft:{drafts[0].number}", text)]
        return []

    def _calls(self) -> list[Concern]:
        calls = self.event.calls.filter(answered=False).select_related("player").order_by("pk")
        return [
            Concern("message", f"call:{c.pk}", f"{c.player.name}: “{c.text}”", call=c.pk)
            for c in calls
        ]

    def _bounces(self) -> list[Concern]:
        wanted = (Entrant.Status.INVITED, Entrant.Status.ENTERED, Entrant.Status.WAITING)
        people = {e.address: e for e in self.results.entrants.values() if e.status in wanted}
        # The server's own words may hold an address that the organiser was never given.
        said = {"bounce": "Mail to {} bounces.", "complaint": "{} has marked our mail as spam."}
        return [
            Concern("bounced", f"mail:{entrant.pk}", said[found.kind].format(entrant.name))
            for found in bounce_status.among(people)
            for entrant in [people[found.address]]
        ]

    def _progress(self, table: Table) -> Progress:
        row = Progress(table, [chair.entrant.name for chair in self.results.chairs(table)])
        if (game := table.game) is None:
            return row
        if game.status != Game.Status.RUNNING:
            row.percent, row.label = 100, "Finished"
            return row
        row.awaited = self._awaited[game.pk]
        row.label = row.awaited[0].label if row.awaited else "Bots moving"
        done, waits = game.phase_number - 1, schedule.waits(self.event)
        left = max(waits - done, _PHASES_LEFT)
        each = self.event.pace.lengths(1, len(row.names))[0]
        if done >= _PHASES_TO_JUDGE:
            each = (self.now - game.created_at) / done
        row.percent, row.ends = 100 * done // (done + left), self.now + left * each
        row.overruns = bool(table.round.hard_end and row.ends > table.round.hard_end)
        if game.is_paused(self.now):
            row.label = "Paused"
        found = (
            []
            if game.played_out and not game.fault
            else self._of_the_table(table, game, row.awaited)
        )
        row.troubles = list(dict.fromkeys(concern.kind for concern in found))
        self.concerns += found
        return row

    def _of_the_table(
        self, table: Table, game: Game, awaited: list[reliability.Awaited]
    ) -> list[Concern]:
        found = [
            _stand_in(table, seat)
            for seat in self._seats[game.pk]
            if seat.is_left and not game.played_out
        ]
        late = [one for one in awaited if one.deadline and one.deadline < self.now]
        waited = self.now - min((one.since for one in awaited), default=self.now)
        key, names = f"stalled:{game.pk}:{game.phase_number}", listed(one.name for one in awaited)
        if game.fault:
            found.append(Concern("stalled", key, _SET_ASIDE, table))
        elif self._is_stalled(game, waited):
            text = f"No move for {span_in_words(waited)}. Waiting for {names}."
            found.append(Concern("stalled", key, text, table))
        elif late:
            over = self.now - min(one.deadline or self.now for one in late)
            text = f"{listed(one.name for one in late)}: {count(-(-over // HOUR), 'hour')} late."
            found.append(Concern("overdue", "overdue", text, table))
        return found

    def _is_stalled(self, game: Game, waited: timedelta) -> bool:
        """Twice the pace, and more than a night: the clock alone would have moved it on by now."""
        counted = self.event.pace.time_between(self.now - waited, self.now)
        paused_lately = game.paused_until and game.paused_until > self.now - waited
        return not paused_lately and counted > max(2 * self.event.deadline_hours, 24) * HOUR


KINDS = ("seating", "start", "message", "stalled", "overdue", "stand-in", "bounced")


def _stand_in(table: Table, seat: Seat) -> Concern:
    name = seat.player.name if seat.player else "Someone"
    why = "who resigned" if seat.resigned else "who is away"
    asked = " A substitute is invited." if seat.invited else ""
    return Concern("stand-in", f"seat:{seat.pk}", f"A bot plays for {name}, {why}.{asked}", table)
