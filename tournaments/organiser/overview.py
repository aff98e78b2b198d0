"""Each table's progress and whatever needs an organiser, in a fixed number of queries."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from functools import cached_property
from hashlib import sha256
from statistics import median

from django.db.models import Max

from accounts.hours import Hours, zone
from games.announcements import Kind
from games.engines.core.phrases import count, listed
from games.models import Game, Remark, Seat
from games.pace import HOUR, span_in_words
from games.queries import absences, reliability
from mailroom.consent import bounce_status
from tournaments import schedule
from tournaments.models import Entrant, OrganiserMessage, Round, Table, Tournament
from tournaments.organiser import dismissals
from tournaments.results import Results
from tournaments.schedule import date_in_words

# Too few phases say nothing of a table's speed, and a game is never certainly about to end.
_PHASES_TO_JUDGE, _PHASES_LEFT = 6, 3
_TURNS_TIMED = 5000
_HOUR_BANDS = (1, 3, 6, 12, 24, 48)
_SLOWEST_SHOWN = 8
# The kinds of concern, most urgent first.
KINDS = ("seating", "start", "message", "stalled", "overdue", "stand-in", "bounced")
_HANDED_TO_A_BOT = (Kind.RESIGNED.value, Kind.LOST_SEAT.value, Kind.MINDED.value)
_SET_ASIDE = "Its game is set aside for the site's staff to mend. Voiding it frees the round."


@dataclass(frozen=True)
class Concern:
    """Something that needs an organiser's attention."""

    kind: str  # one of `KINDS`
    key: str  # stays the same while the problem does, so that it is mailed once
    text: str
    table: Table | None = None
    message_id: int | None = None
    state: tuple[object, ...] = ()  # changes when something new happens, which ends a dismissal
    met_by: str = ""  # the key of a dismissal that an organiser's act makes

    @property
    def occasion(self) -> str:
        """What a dismissal names. It is a digest, since `state` may hold an address or a key."""
        digest = sha256(repr(self.state).encode()).hexdigest()[:12]
        return f"{self.key}:{digest}" if self.state else self.key


@dataclass
class TableProgress:
    table: Table
    names: list[str]
    percent: int = 0
    label: str = "Starting"
    awaited: list[reliability.Awaited] = field(default_factory=list)
    ends: datetime | None = None
    overruns: bool = False
    concern_kinds: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Bar:
    label: str
    value: str
    percent: int


class Overview:
    def __init__(self, results: Results, now: datetime) -> None:
        self.results, self.tournament, self.now = results, results.tournament, now
        self.running = results.rounds_that_are(Round.Status.RUNNING)
        tables = [table for round in self.running for table in results.tables[round.pk]]
        self._games = [table.game_id for table in tables if table.game_id]
        self._hours = Hours(zone(self.tournament.time_zone), None, None)
        self._seats = reliability.seats(self._games)
        self._awaited = reliability.awaited(self._games)
        self._names = {e.player_id: e.name for e in results.entrants.values()}
        self._handed_over = self._last_handed_to_a_bot()
        self._found = [*self._tournament_concerns(), *self._messages(), *self._bounces()]
        self.tables = [self._progress(table) for table in tables]
        dismissed = dismissals.in_force(self.tournament, now)
        self.concerns: list[Concern] = []
        self.put_away: list[Concern] = []
        rows = {row.table: row for row in self.tables}
        for concern in sorted(self._found, key=lambda concern: KINDS.index(concern.kind)):
            if dismissed & {concern.occasion, concern.met_by}:
                self.put_away.append(concern)
                continue
            self.concerns.append(concern)
            row = rows.get(concern.table) if concern.table else None
            if row and concern.kind not in row.concern_kinds:
                row.concern_kinds.append(concern.kind)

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
        counts = [0] * (len(_HOUR_BANDS) + 1)
        by_player = defaultdict(list)
        for player, took in times:
            counts[sum(took > hours * HOUR for hours in _HOUR_BANDS)] += 1
            by_player[player].append(took / HOUR)
        labels = [f"{a}–{b} h" for a, b in zip((0, *_HOUR_BANDS), _HOUR_BANDS, strict=False)]
        spread = [
            Bar(label, f"{100 * n / len(times):.0f}%", 100 * n // max(counts))
            for label, n in zip([*labels, f"over {_HOUR_BANDS[-1]} h"], counts, strict=True)
        ]
        names = {s.player_id: s.player.name for t in self._seats.values() for s in t if s.player}
        names |= self._names
        usual = sorted(((median(h), names.get(p, "")) for p, h in by_player.items()), reverse=True)
        slowest = [
            Bar(name, f"{hours:.1f} h", round(100 * hours / (usual[0][0] or 1)))
            for hours, name in usual[:_SLOWEST_SHOWN]
        ]
        return spread, slowest

    def _tournament_concerns(self) -> list[Concern]:
        tournament, drafts = self.tournament, self.results.rounds_that_are(Round.Status.DRAFT)
        if tournament.fault:
            text = "The event is set aside for the site's staff to mend."
            return [Concern("stalled", "fault", text, state=(tournament.fault,))]
        if tournament.status == Tournament.Status.ENTRY and tournament.starts_at <= self.now:
            text = "The start date has come. Start the event, or move the date in its settings."
            return [Concern("start", "start", text, state=(tournament.starts_at.timestamp(),))]
        if self.running or tournament.self_starting or not tournament.is_live:
            return []
        if tournament.redraw_at:
            text = "The next round is being seated, and will wait for you to publish it."
            return [Concern("seating", f"draft:{len(self.results.rounds) + 1}", text)]
        if drafts:
            text = f"{drafts[0]} is seated, and waits for you to publish it."
            if tournament.publish_at:
                text += f" It goes by itself on {date_in_words(tournament, tournament.publish_at)}."
            return [Concern("seating", f"draft:{drafts[0].number}", text)]
        return []

    def _messages(self) -> list[Concern]:
        messages = self.tournament.messages.filter(answered=False).order_by("pk")
        return [
            Concern("message", f"call:{m.pk}", f"{who}: “{m.text}”", self._table_of(m), m.pk)
            for m in messages.select_related("player")
            for who in [self._names.get(m.player_id, m.player.name)]
        ]

    def _table_of(self, message: OrganiserMessage) -> Table | None:
        """Where it was written or else, of its writer's latest tables then, one still playing."""
        if message.table_id:
            return self._published_tables.get(message.table_id)
        begun = [
            table
            for table in self._tables_by_player.get(message.player_id, ())
            if table.round.started_at and table.round.started_at <= message.at
        ]
        return max(begun, key=lambda t: (t.round.started_at, not t.settled), default=None)

    @cached_property
    def _published_tables(self) -> dict[int, Table]:
        results = self.results
        return {table.pk: table for r in results.published for table in results.tables[r.pk]}

    @cached_property
    def _tables_by_player(self) -> dict[int | None, list[Table]]:
        found = defaultdict(list)
        for table in self._published_tables.values():
            for assignment in self.results.assignments(table):
                found[assignment.entrant.player_id].append(table)
        return found

    def _last_handed_to_a_bot(self) -> dict[tuple[int, int | None], int]:
        """By game and player, the id of its announcement. It tells one absence from the next."""
        remarks = Remark.objects.filter(game__in=self._games, kind__in=_HANDED_TO_A_BOT)
        latest = remarks.values_list("game", "about").annotate(last=Max("pk"))
        return {(game, player): last for game, player, last in latest}

    def _bounces(self) -> list[Concern]:
        if not self.tournament.is_live:
            return []
        wanted = (Entrant.Status.INVITED, Entrant.Status.ENTERED, Entrant.Status.WAITING)
        people = {e.address: e for e in self.results.entrants.values() if e.status in wanted}
        # The server's own words may hold an address that the organiser was never given.
        said = {"bounce": "Mail to {} bounces.", "complaint": "{} has marked our mail as spam."}
        return [
            Concern("bounced", f"mail:{entrant.pk}", text, state=(found.address, found.kind))
            for found in bounce_status.among(people)
            for entrant in [people[found.address]]
            for text in [said[found.kind].format(entrant.name)]
        ]

    def _progress(self, table: Table) -> TableProgress:
        row = TableProgress(table, [a.entrant.name for a in self.results.assignments(table)])
        if (game := table.game) is None:
            return row
        if game.status != Game.Status.RUNNING:
            row.percent, row.label = 100, "Finished"
            return row
        row.awaited = [
            replace(one, name=self._names.get(one.player, one.name))
            for one in self._awaited[game.pk]
        ]
        row.label = row.awaited[0].label if row.awaited else "Bots moving"
        done, waits = game.phase_number - 1, schedule.waits(self.tournament)
        left = max(waits - done, _PHASES_LEFT)
        each = self.tournament.pace.lengths(1, len(row.names))[0]
        if done >= _PHASES_TO_JUDGE:
            each = (self.now - game.created_at) / done
        row.percent, row.ends = 100 * done // (done + left), self.now + left * each
        row.overruns = bool(table.round.hard_end and row.ends > table.round.hard_end)
        if game.is_paused(self.now):
            row.label = "Paused"
        if game.fault or not game.played_out:
            self._found += self._table_concerns(table, game, row.awaited)
        return row

    def _table_concerns(
        self, table: Table, game: Game, awaited: list[reliability.Awaited]
    ) -> list[Concern]:
        found = [
            self._stand_in(table, seat)
            for seat in self._seats[game.pk]
            if seat.is_left and not game.played_out
        ]
        late = [one for one in awaited if one.deadline and one.deadline < self.now]
        waited = self.now - min((one.since for one in awaited), default=self.now)
        key, hours = f"stalled:{game.pk}:{game.phase_number}", self._hours
        names = listed(absences.with_note(one.name, one, hours) for one in awaited)
        met_by = dismissals.waiting_key(game)
        if game.fault:
            found.append(Concern("stalled", key, _SET_ASIDE, table, state=(game.fault,)))
        elif self._is_stalled(game, waited):
            text = f"No move for {span_in_words(waited)}. Waiting for {names}."
            found.append(Concern("stalled", key, text, table, met_by=met_by))
        elif late:
            over = self.now - min(one.deadline or self.now for one in late)
            text = f"{listed(one.name for one in late)}: {count(-(-over // HOUR), 'hour')} late."
            found.append(Concern("overdue", f"overdue:{met_by}", text, table, met_by=met_by))
        return found

    def _is_stalled(self, game: Game, waited: timedelta) -> bool:
        """Twice the pace, and more than a night: the clock alone would have moved it on by now."""
        counted = self.tournament.pace.time_between(self.now - waited, self.now)
        paused_lately = game.paused_until and game.paused_until > self.now - waited
        return not paused_lately and counted > max(2 * self.tournament.deadline_hours, 24) * HOUR

    def _stand_in(self, table: Table, seat: Seat) -> Concern:
        name = self._names.get(seat.player_id, seat.player.name) if seat.player else "Someone"
        why = "who resigned" if seat.resigned else "who is away"
        asked = " A substitute is invited, and has not answered." if seat.invited else ""
        since = self._handed_over.get((seat.game_id, seat.player_id))
        return Concern(
            "stand-in",
            f"seat:{seat.pk}",
            f"A bot plays for {name}, {why}.{asked}",
            table,
            state=(seat.player_id, seat.resigned, since, seat.key, seat.invited),
            met_by=dismissals.offer_key(seat.game_id, seat.number) if seat.invited else "",
        )
