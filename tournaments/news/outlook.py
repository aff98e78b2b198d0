"""Choose the sentences that tell one entrant where they stand, and what follows."""

from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime

from accounts.models import Player
from games.engines.core.phrases import Phrase, phrase
from tournaments import entries, schedule
from tournaments.models import Entrant, Round, Table, Tournament
from tournaments.news.situations import Part, Situation
from tournaments.results import seat_result
from tournaments.seating import knockout
from tournaments.standings import cuts
from tournaments.wording.next_up import State, say

Status = Entrant.Status


@dataclass(frozen=True)
class NextUp:
    entrant: Entrant
    state: State
    lines: list[str]  # where they stand: one sentence, or one for each of `tables`
    later: str = ""  # what follows, and when
    tables: list[Table] = field(default_factory=list)  # those at which they are playing
    after_round: int = 0  # the round that put them through or out

    @property
    def text(self) -> str:
        return " ".join([*self.lines, self.later]).strip()

    @property
    def needs_answer(self) -> bool:
        return self.state in (State.INVITED, State.CHECK_IN)


def _named(round: Round) -> Phrase:
    return phrase("final") if round.is_final else phrase("round", number=round.number)


def _by_place(part: Part, going: int, still_in: Collection[int]) -> cuts.Cut:
    seats, void = [seat_result(a) for a in part.seated], bool(part.table and part.table.void)
    return cuts.by_place(cuts.contenders(seats, still_in, void=void), going)


class Outlook:
    def __init__(self, situation: Situation, reader: Player | None, now: datetime) -> None:
        self.situation, self.now = situation, now
        self.entrant, self.tournament = situation.entrant, situation.entrant.tournament
        self.zone = reader.time_zone if reader else self.tournament.time_zone
        self.published = [r for r in situation.rounds if r.status != Round.Status.DRAFT]
        self.running = [r for r in self.published if r.status == Round.Status.RUNNING]
        self.draft = next((r for r in situation.rounds if r.status == Round.Status.DRAFT), None)
        self.parts = [situation.parts[r.pk] for r in self.published if r.pk in situation.parts]
        self.is_knockout = self.tournament.format == Tournament.Format.KNOCKOUT

    def next_up(self) -> NextUp:
        tournament, entrant = self.tournament, self.entrant
        if tournament.status == Tournament.Status.CANCELLED:
            later = say("games-go-on") if self.parts else ""
            return self._is(State.CALLED_OFF, say("called-off"), later)
        if entrant.barred:
            return self._is(State.REMOVED, say("removed"), say("ask-organisers"))
        if tournament.status == Tournament.Status.FINISHED:
            return self._is(State.FINISHED, say("finished"), self._title())
        if entrant.status not in (Status.ENTERED, Status.WAITING):
            return self._outside()
        if tournament.check_in_open and not entrant.checked_in:
            return self._check_in()
        if entrant.status == Status.WAITING:
            return self._waiting()
        if not self.published:
            checked_in = tournament.check_in_open and entrant.checked_in
            line = say("checked-in" if checked_in else "entered")
            return self._is(State.ENTERED, line, self._start())
        return self._playing() or self._after_a_cut() or self._between_games()

    def _is(self, state: State, line: str, *later: str, after_round: int = 0) -> NextUp:
        follows = " ".join(filter(None, later))
        return NextUp(self.entrant, state, [line], follows, after_round=after_round)

    def _title(self) -> str:
        if not (told := self.tournament.champions_told) or self.tournament.champions_in_doubt:
            return ""
        if self.entrant.pk in told["winners"]:
            return say("champion")
        if not (final := next((part for part in self.parts if part.round.is_final), None)):
            return ""
        cut = _by_place(final, 1, [a.entrant_id for a in final.seated if not a.entrant.barred])
        return say("lost-tied-final") if self.entrant.pk in cut.tied else ""

    def _outside(self) -> NextUp:
        is_open = entries.takes_entries(self.tournament)
        if self.entrant.status == Status.INVITED:
            later = self._start() if is_open else say("closed")
            return self._is(State.INVITED, say("invited"), later)
        again = say("may-enter") if is_open else ""
        if self.entrant.status == Status.DECLINED:
            return self._is(State.DECLINED, say("declined"), again)
        started = self.tournament.status == Tournament.Status.RUNNING
        missed = self.tournament.needs_check_in and started and not self.entrant.checked_in
        why = say("absent") if missed and not self.parts else ""
        return self._is(State.WITHDRAWN, say("withdrawn"), why, again)

    def _check_in(self) -> NextUp:
        if (start := self.tournament.starts_at) <= self.now:
            return self._is(State.CHECK_IN, say("check-in-now"), self._start())
        line = say("check-in", when=self._time(start))
        return self._is(State.CHECK_IN, line, say("check-in-closes"))

    def _waiting(self) -> NextUp:
        line = say("waiting", number=self.situation.place_in_line)
        if tables := self.situation.substituting:
            return self._is(State.WAITING, say("substituting", table=str(tables[0])), line)
        if not entries.takes_entries(self.tournament):
            return self._is(State.WAITING, line, say("may-substitute"))
        checked_in = say("waiting-checked-in") if self.tournament.check_in_open else ""
        return self._is(State.WAITING, line, checked_in, say("may-get-place"), self._start())

    def _playing(self) -> NextUp | None:
        if not (parts := [part for part in self.parts if part.is_playing]):
            return None
        names, me = self.situation.names, self.entrant.pk
        lines = [
            say("away" if part.is_away else "playing", table=str(part.table), opponents=opponents)
            for part in parts
            for opponents in [[names[a.entrant_id] for a in part.seated if a.entrant_id != me]]
        ]
        back = say("take-back") if any(part.is_away for part in parts) else ""
        later = " ".join(filter(None, [back, self._cut(parts[0]), self._start()]))
        tables = [part.table for part in parts if part.table]
        return NextUp(self.entrant, State.PLAYING, lines, later, tables)

    def _after_a_cut(self) -> NextUp | None:
        """Once it is known whether they have a seat in a knockout's next round, or in a final."""
        last = self.published[-1]
        if (self.is_knockout or last.is_final) and last.pk not in self.situation.parts:
            return self._cut_from(last)
        if self.draft and not self.running and (self.is_knockout or self.draft.is_final):
            if self.draft.pk not in self.situation.parts:
                return self._cut_from(self.draft)
            return self._through(_named(self.draft), last)
        if not self.is_knockout or last.is_final:
            return None
        part = self.situation.parts[last.pk]
        if not (part.table and part.table.settled):
            return None
        still_in = [a.entrant_id for a in part.seated if a.entrant.status == Status.ENTERED]
        cut = _by_place(part, self._places(part), still_in)
        if self.entrant.pk in cut.through:
            return self._through(phrase("next-round"), last)
        if self.entrant.pk in cut.tied:
            return self._is(State.BETWEEN_GAMES, say("tied"), self._others(), self._start())
        return self._cut_from(last)

    def _through(self, to: Phrase, after: Round) -> NextUp:
        line = say("through", round=to)
        return self._is(State.THROUGH, line, self._start(named=False), after_round=after.number)

    def _cut_from(self, round: Round) -> NextUp:
        if self.is_knockout:
            last = self.parts[-1].round if self.parts else self.published[0]
            state, line, after = State.OUT, say("out", round=_named(last)), last.number
        else:
            line = say("missed-final", places=self.tournament.table_size)
            state, after = State.MISSED_FINAL, round.number - 1
        return self._is(state, line, self._why_out(after), say("no-more-games"), after_round=after)

    def _why_out(self, after_round: int) -> str:
        """If their place does not explain it."""
        following = next((r for r in self.situation.rounds if r.number == after_round + 1), None)
        if following is None:
            return ""
        part = self.parts[-1] if self.is_knockout and self.parts else None
        if part and part.table and part.table.game and part.table.game.rulings:
            cut = _by_place(part, self._places(part), [a.entrant_id for a in part.seated])
            if self.entrant.pk in cut.through:
                return say("ruled-too-late", round=_named(following))
        tie = cuts.as_drawn([self.entrant.pk], (), following.ties)
        return say("lost-tie", measure=tie.label) if tie.decided_by else ""

    def _between_games(self) -> NextUp:
        current = [part for part in self.parts if part.round in self.running]
        later = (self._others(), self._cut(None), self._start())
        if len(current) > 1:
            return self._is(State.BETWEEN_GAMES, say("all-played"), *later)
        if current:
            state, kind = (
                (State.BETWEEN_GAMES, "played") if current[0].table else (State.BYE, "bye")
            )
            return self._is(state, say(kind, round=_named(current[0].round)), *later)
        if self.running or not self.parts:  # They entered after the round began.
            return self._is(State.ENTERED, say("entered"), self._start())
        line = say("round-over", round=_named(self.published[-1]))
        return self._is(State.BETWEEN_GAMES, line, *later)

    def _places(self, part: Part) -> int:
        terms = schedule.terms(self.tournament)
        return knockout.places_that_advance(len(part.seated), part.field, terms)

    def _cut(self, part: Part | None) -> str:
        """Who will go on, if not everyone."""
        if self.is_knockout and part and not part.round.is_final:
            going = self._places(part)
            return say("places", places=going) if going > 1 else say("one-place")
        if not self.is_knockout and self._coming() == phrase("final"):
            return say("final-places", places=self.tournament.table_size)
        return ""

    def _others(self) -> str:
        tables = self.situation.tables_playing
        return say("others-playing", tables=tables) if tables else ""

    def _coming(self) -> Phrase | None:
        """The round that starts next, if there is one."""
        done = len(self.published)
        if done and self.published[-1].is_final:
            return None
        if self.draft:
            return _named(self.draft)
        if self.is_knockout and done:
            return phrase("next-round")
        if self.is_knockout or done < self.tournament.round_count:
            return phrase("round", number=done + 1)
        return phrase("final") if self.tournament.has_final else None

    def _start(self, *, named: bool = True) -> str:
        """When the next round starts or, with none to come, when the event ends."""
        tournament, coming = self.tournament, self._coming()
        if tournament.status == Tournament.Status.ENTRY:
            return self._planned_start()
        hard_ends = [r.hard_end for r in self.running if r.hard_end and self._others()]
        latest = max([self.now, *hard_ends])
        if coming and not tournament.self_starting:
            waits_until = None if self.running else tournament.publish_at
            latest = waits_until or latest + schedule.PUBLISH_AFTER
        if coming and not named:
            coming = phrase("it")
        if latest <= self.now:
            return say("starts-soon", round=coming) if coming else say("ends-soon")
        when = self._time(latest)
        return say("starts-by", round=coming, when=when) if coming else say("ends-by", when=when)

    def _planned_start(self) -> str:
        tournament = self.tournament
        if tournament.starts_at <= self.now:
            return say("awaits-entrants" if tournament.self_starting else "awaits-organisers")
        planned = say("planned", when=self._time(tournament.starts_at))
        if tournament.needs_check_in and not tournament.check_in_open:
            opens = self._time(tournament.starts_at - schedule.CHECK_IN)
            return f"{planned} {say('check-in-opens', when=opens)}"
        return planned

    def _time(self, when: datetime) -> str:
        return schedule.time_in_words(when, self.zone)
