"""Mail about one seat. Each letter shows the game as it stands when it is sent."""

from datetime import datetime
from functools import cached_property

import msgspec
from django.utils import timezone

from accounts.hours import Hours
from accounts.models import Player
from games.engines.core.phrases import count, listed, ordinal
from games.models import Game, Seat, player_target
from games.notices import shown
from games.pace import zone_in_words
from games.reading import history, timing, visitors
from games.reading.outcome import Outcome, Verdict
from games.reading.table import Table, table
from mailroom import outbox, tokens
from mailroom.letters import Letter
from mailroom.models import OutgoingMail

WAITING = "waiting for the others"
NOT_IN = "Not in yet"


def turn(row: OutgoingMail) -> Letter | None:
    if (mail := _Mail.about(row)) is None:
        return None
    if mail.player.digest_at and not (mail.outcome or mail.seat.game.solo):
        deadline = mail.seat.hands.filter(awaited=True).values_list("deadline", flat=True).first()
        if timing.digest_in_time(mail.player, row.created_at, deadline):
            return None
    if not mail.still_due:
        # The turn was played meanwhile, but a reply must still get its answer.
        return mail.receipt()
    return mail.letter("turn", f"your move{mail.by}", mail.your_move)


def receipt(row: OutgoingMail) -> Letter | None:
    mail = _Mail.about(row)
    return mail.receipt() if mail else None


def reminder(row: OutgoingMail) -> Letter | None:
    if (mail := _due_and_awake(row)) is None or (deadline := mail.seen.deadline) is None:
        return None
    # A vacation or a pause has given the turn another deadline, with a reminder of its own.
    if not mail.seat.hands.filter(awaited=True, reminder=row.cause).exists():
        return None
    mail.seen.deadline = max(deadline, timing.time_to_act(mail.player, mail.now))
    warning = "After that, a bot plays this turn for you."
    return mail.letter("reminder", f"your move{mail.by}", f"Reminder. {mail.your_move}", warning)


def nudge(row: OutgoingMail) -> Letter | None:
    if (mail := _due_and_awake(row)) is None:
        return None
    aside = f"{row.facts['by']} nudges you: the table is waiting."
    return mail.letter("nudge", f"your move{mail.by}", mail.your_move, aside)


def result(row: OutgoingMail) -> Letter | None:
    if (mail := _Mail.about(row)) is None:
        return None
    if score := mail.seen.score:
        news = f"you scored {count(score.points, 'point')}" + ", a personal best" * score.is_best
        return mail.letter("result", news, _sentence(news))
    standings = mail.seen.standings
    mine = next(standing for standing in standings if standing.is_me)
    winners = listed(standing.short_name for standing in standings if standing.place == 1)
    news = "you won" if mine.place == 1 else f"{winners} won, you came {ordinal(mine.place)}"
    return mail.letter("result", news, _sentence(news))


def _due_and_awake(row: OutgoingMail) -> "_Mail | None":
    if (mail := _Mail.about(row)) is None or not mail.still_due:
        return None
    if (awake := Hours.of(mail.player).awake_from(mail.now)) > mail.now:
        raise outbox.Postpone(awake)
    return mail


def _sentence(news: str) -> str:
    return f"{news[0].upper()}{news[1:]}."


class _Mail:
    def __init__(self, row: OutgoingMail, seat: Seat, player: Player) -> None:
        self.facts, self.seat, self.player = row.facts, seat, player
        self.now: datetime = timezone.now()
        carried = row.facts.get("outcome")
        self.outcome = msgspec.convert(carried, Outcome) if carried else None

    @classmethod
    def about(cls, row: OutgoingMail) -> "_Mail | None":
        """None unless the player whom the mail is for still holds the seat."""
        held = Seat.objects.filter(pk=row.facts["seat"], player=row.facts["player"])
        # `first` would sort the one row, which takes Django longer than fetching it.
        seat = next(iter(held.select_related("game", "player").order_by()), None)
        return cls(row, seat, seat.player) if seat and seat.player else None

    @cached_property
    def seen(self) -> Table:
        return table(self.seat.game, self.seat)

    @property
    def still_due(self) -> bool:
        """Mail for a past phase is dropped unread, which keeps a backlog quick."""
        return bool(self.seat.game.phase_number == self.facts["phase"] and self.seen.waiting_on_me)

    @property
    def by(self) -> str:
        return shown.by(self.player, self.seen.deadline, self.now)

    @property
    def your_move(self) -> str:
        return f"Your move in {self.seen.name}, {self.seen.label}{self.by and ','}{self.by}."

    def receipt(self) -> Letter | None:
        if (outcome := self.outcome) is None:
            return None
        seen = self.seen
        if outcome.resigning:
            return self.letter("receipt", "confirm that you resign", "Do you mean to resign?")
        if seen.waiting_on_me:
            if outcome.phase != seen.phase or outcome.verdict in (Verdict.LATE, Verdict.UNSEEN):
                return self.letter("receipt", f"your move{self.by}", self.your_move)
            due = f" It is due{self.by}." if self.by else ""
            return self.letter("receipt", NOT_IN, f"Your turn is not in yet.{due}")
        news = self._standing(outcome)
        awaited = listed(place.short_name for place in seen.awaited if not place.by_bot)
        waiting = f" Waiting for {awaited}." if awaited else ""
        lead = waiting.strip() if waiting and news == WAITING else _sentence(news) + waiting
        return self.letter("receipt", news, lead)

    def _standing(self, outcome: Outcome) -> str:
        seat, seen = self.seat, self.seen
        if seen.status != Game.Status.RUNNING:
            over = {"open": "waiting for players", "cancelled": "called off"}
            return over.get(seen.status, "the game is over")
        if seat.bot:
            return "you have resigned" if seat.resigned else "a bot has your seat"
        if outcome.by_stand_in:
            return "a bot played your turn"
        if seen.submitted or (outcome.applied and outcome.submitted):
            return "your turn is in"
        if outcome.queue and seen.queueing and seen.queueing.turns:
            return "your next turn is queued"
        return WAITING

    def _token(self) -> str:
        facts, player = shown.facts(self.seen, self.outcome), self.player.pk
        if not self.seat.bot:
            return tokens.issue(
                kind="seat", target=self.seat.target, facts=facts | {"player": player}
            )
        # A seat's token dies if a substitute comes, and "back" must still be heard.
        facts = {"player": player, "games": {self.seen.name: facts}}
        return tokens.issue(kind="player", target=player_target(player), facts=facts)

    def letter(self, kind: str, news: str, headline: str, aside: str = "") -> Letter:
        seat, seen, outcome, game = self.seat, self.seen, self.outcome, self.seat.game
        # A receipt within a turn need not repeat the news that its turn mail gave.
        same_turn = kind == "receipt" and outcome is not None and outcome.phase == seen.phase
        catching_up = outcome and (
            outcome.wants_status or outcome.verdict in (Verdict.LATE, Verdict.UNSEEN)
        )
        # A queue can come just as the turn does, from someone who has yet to see that turn.
        unseen = outcome and outcome.queue and not outcome.queue.after_this and seen.waiting_on_me
        brief = same_turn and not (catching_up or unseen)
        since = history.last_turn(game, seat)
        token = self._token()
        answers = self.facts.get("answers", "")
        teaching = visitors.is_newcomer(game, self.player) and not brief
        return Letter(
            subject=f"{f'{game.name} {seen.label}'.strip()}: {news}",
            template="mail/turn",
            context={
                "table": seen,
                "outcome": outcome,
                "brief": brief,
                "show_board": seen.phase > 0
                and not seen.score
                and (seen.waiting_on_me or not brief),
                "headline": headline,
                "aside": aside,
                "newcomer": visitors.is_newcomer(game, self.player),
                "lessons": getattr(seen.board, "mail_lessons", []) if teaching else [],
                "news": [] if brief else history.recap(game, seat, seen.names),
                "chat": [] if brief else history.chat(game, seen.names, since),
                "reply_to": tokens.address(token),
                "zone": zone_in_words(self.player.time_zone) if seen.deadline else "",
                "others": shown.other_games(self.player, [game.pk], self.now),
            },
            kind=kind,
            reply_token=token,
            headers={"X-Rally-Game": game.name, "X-Rally-Phase": str(seen.phase)},
            thread=f"{seat.pk}:{seen.phase}",
            in_reply_to=answers if same_turn else "",
            topic=shown.topic(self.player, asked_for=bool(outcome and not outcome.by_stand_in)),
        )
