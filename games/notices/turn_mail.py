"""Mail about one seat. Each letter shows the game as it stands when it is sent."""

from datetime import datetime, timedelta
from enum import Enum, auto
from functools import cached_property
from typing import Any

import msgspec
from django.utils import timezone

from accounts.auth import mail_links
from accounts.hours import Hours
from accounts.models import Player
from games.engines.core.phrases import count, listed, ordinal
from games.models import Game, Hand, Seat, player_target
from games.notices import (
    digest_mail,
    late_reminders,
    mail_parts,
    notify,
    receipts,
    throttling,
    unmailed_chat,
)
from games.notices.tips import Mentions
from games.pace import zone_in_words
from games.queries import history, timing
from games.queries.outcome import Outcome, Verdict
from games.queries.table import TableView, table
from mailroom import tokens
from mailroom.consent import opt_outs
from mailroom.models import OutgoingMail
from mailroom.outbound import allowance, outbox
from mailroom.outbound.letters import Letter

WAITING = "waiting for the others"
NOT_IN = "Not in yet"
STAND_IN_WARNING = "After that, a bot plays this turn for you."


class Extent(Enum):
    """How much of the game a letter shows."""

    WHOLE = auto()  # the board and the news
    BRIEF = auto()  # what is needed to finish the turn
    NONE = auto()  # the turn is in, or its own mail shows it


def turn(row: OutgoingMail) -> Letter | None:
    throttling.put_down(row)
    if throttling.was_carried(row) or (mail := _Mail.about(row)) is None:
        return None
    # A reply must get its answer, even if the turn has been played meanwhile.
    if not mail.still_due:
        return mail.receipt()
    by_digest = mail.player.digest_at and not (mail.outcome or mail.seat.game.solo)
    if by_digest and timing.digest_in_time(mail.player, row.created_at, mail.deadline):
        return None
    return mail.folded() or mail.letter("turn", f"your move{mail.by}", mail.your_move, mail.note)


def receipt(row: OutgoingMail) -> Letter | None:
    mail = _Mail.about(row)
    return mail.receipt() if mail else None


def reminder(row: OutgoingMail) -> Letter | None:
    throttling.put_down(row)
    if (mail := _due_and_awake(row)) is None or mail.hand is None or mail.deadline is None:
        return None
    # A vacation or a pause has given the turn another deadline, with a reminder of its own.
    if mail.hand.reminder != row.cause:
        return None
    throttling.wait_for_turn_mail(mail.turn_cause, mail.now)
    if throttling.was_carried(row):
        return None
    return mail.folded() or mail.letter(
        "reminder", f"your move{mail.by}", f"Reminder. {mail.your_move}", STAND_IN_WARNING
    )


def nudge(row: OutgoingMail) -> Letter | None:
    if (mail := _due_and_awake(row)) is None:
        return None
    aside = f"{mail_parts.name_of(row.facts['by'])} nudges you: the table is waiting."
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
    awake = Hours.of(mail.player).awake_from(mail.now)
    # A host that is up only in the player's quiet hours must send it then, or never.
    if awake > mail.now and mail.now - row.created_at < timedelta(days=1):
        raise outbox.Postpone(awake)
    return mail


def _sentence(news: str) -> str:
    return f"{news[0].upper()}{news[1:]}."


def _what_happened(outcome: Outcome) -> str:
    if outcome.by_stand_in:
        return "a bot played your last turn"
    if outcome.verdict is Verdict.LATE:
        return "that reply came too late"
    return "your last turn is in" if outcome.applied else "your reply was read"


class _Mail:
    def __init__(self, row: OutgoingMail, seat: Seat, player: Player) -> None:
        self.row, self.facts, self.seat, self.player = row, row.facts, seat, player
        self.now: datetime = timezone.now()
        self.mentions = Mentions(row, player)
        self.outcome: Outcome | None = None
        if carried := row.facts.get("outcome"):
            self.outcome = receipts.as_it_stands(msgspec.convert(carried, Outcome), seat)

    @classmethod
    def about(cls, row: OutgoingMail) -> "_Mail | None":
        """None unless the player whom the mail is for still holds the seat."""
        held = Seat.objects.filter(pk=row.facts["seat"], player=row.facts["player"])
        # `first` would sort the one row, which takes Django longer than fetching it.
        seat = next(iter(held.select_related("game", "player").order_by()), None)
        return cls(row, seat, seat.player) if seat and seat.player else None

    @cached_property
    def seen(self) -> TableView:
        return table(self.seat.game, self.seat)

    @property
    def still_due(self) -> bool:
        """Mail for a past phase is dropped unread, which keeps a backlog quick."""
        return bool(self.seat.game.phase_number == self.facts["phase"] and self.seen.waiting_on_me)

    @property
    def turn_cause(self) -> str:
        return notify.turn_cause(self.seat, self.player, self.seen.phase)

    @cached_property
    def had_turn(self) -> bool:
        """Whether the present turn, or the result, has a mail of its own, sent or still to go."""
        causes = [self.turn_cause, notify.result_cause(self.seat, self.player)]
        rows = OutgoingMail.objects.filter(cause__in=causes).exclude(pk=self.row.pk)
        states = set(rows.values_list("status", flat=True))
        if OutgoingMail.Status.WAITING in states:
            return not (self.player.digest_at or opt_outs.is_stopped(self.player.email, "games"))
        return OutgoingMail.Status.SENT in states

    @cached_property
    def hand(self) -> Hand | None:
        """While the game waits for the player."""
        if not self.seen.waiting_on_me:
            return None
        hand = self.seat.hands.get(phase__number=self.seen.phase)
        late_reminders.extend_deadline(hand, self.player, self.now)
        return hand

    @property
    def deadline(self) -> datetime | None:
        return self.hand.deadline if self.hand else None

    @property
    def by(self) -> str:
        return mail_parts.by(self.player, self.deadline, self.now)

    @property
    def your_move(self) -> str:
        return f"Your move in {self.seen.name}, {self.seen.label}{self.by and ','}{self.by}."

    @cached_property
    def is_rationed(self) -> bool:
        address = self.player.email
        return allowance.is_low_for(address) and not opt_outs.is_stopped(address, "games")

    @property
    def note(self) -> str:
        return throttling.NOTE if self.is_rationed else ""

    def folded(self) -> Letter | None:
        """While mail is rationed, wait for the player's gap, then carry all that they are owed.

        None if this mail is owed alone, and should be the usual letter.
        """
        if not self.is_rationed:
            return None
        throttling.wait_for_gap(self.row, self.now)
        owed = throttling.owed(self.row)
        return digest_mail.folded(self.row, self.player, owed) if len(owed) > 1 else None

    def receipt(self) -> Letter | None:
        if (outcome := self.outcome) is None:
            return None
        seen, extent = self.seen, self._extent(outcome)
        # A whole letter is the only one to show the next turn.
        if extent is Extent.NONE and throttling.is_routine(outcome) and self.is_rationed:
            return None
        if outcome.resigning:
            news, lead = "confirm that you resign", "Do you mean to resign?"
        elif not seen.waiting_on_me:
            news = self._standing(outcome)
            awaited = listed(place.short_name for place in seen.awaited if not place.by_bot)
            waiting = f" Waiting for {awaited}." if awaited else ""
            lead = waiting.strip() if waiting and news == WAITING else _sentence(news) + waiting
        elif not self._is_behind(outcome):
            due = f" It is due{self.by}." if self.by else ""
            news, lead = NOT_IN, f"Your turn is not in yet.{due}"
        elif extent is Extent.WHOLE:
            news, lead = f"your move{self.by}", self.your_move
        else:
            news = _what_happened(outcome)
            lead = f"{_sentence(news)} {self.your_move}"
        if extent is Extent.NONE and seen.waiting_on_me:
            # This letter points to it, and it may be waiting for the player to leave the page.
            outbox.send_now(self.turn_cause)
        return self.letter("receipt", news, lead, extent=extent)

    def _is_behind(self, outcome: Outcome) -> bool:
        """Whether the reply was written for some other moment than the present turn."""
        return outcome.phase != self.seen.phase or outcome.verdict in (Verdict.LATE, Verdict.UNSEEN)

    def _extent(self, outcome: Outcome) -> Extent:
        if outcome.wants_status:
            return Extent.WHOLE
        awaited = self.seen.waiting_on_me
        # A queue can come just as the turn does, from someone who has yet to see that turn.
        crossed = awaited and outcome.queue and not outcome.queue.after_this
        if crossed or self._is_behind(outcome):
            return Extent.NONE if self.had_turn else Extent.WHOLE
        if not awaited:
            return Extent.NONE
        # Under a question's numbered options, the turn's own offers would only compete with them.
        stuck = (outcome.refused or outcome.skipped) and not outcome.offered
        playing = self.seen.revision or stuck or outcome.tried
        return Extent.BRIEF if playing or not self.had_turn else Extent.NONE

    def _standing(self, outcome: Outcome) -> str:
        seat, seen = self.seat, self.seen
        if seen.status != Game.Status.RUNNING:
            over = {"open": "waiting for players", "cancelled": "called off"}
            return over.get(seen.status, "the game is over")
        if seat.bot:
            return "you have resigned" if seat.resigned else "a bot has your seat"
        if outcome.by_stand_in:
            return "a bot played your turn"
        if seen.submitted and outcome.refused and not outcome.applied:
            return "not changed, and your earlier turn stands"
        if seen.submitted or (outcome.applied and outcome.submitted):
            return "your turn is in"
        if outcome.queue and seen.queueing and seen.queueing.turns:
            return "your next turn is queued"
        return WAITING

    def _token(self) -> str:
        facts, player = mail_parts.facts(self.seen, self.outcome), self.player.pk
        if not self.seat.bot:
            return tokens.issue(
                kind="seat", target=self.seat.target, facts=facts | {"player": player}
            )
        # A seat's token dies if a substitute comes, and "back" must still be heard.
        facts = {"player": player, "games": {self.seen.name: facts}}
        return tokens.issue(kind="player", target=player_target(player), facts=facts)

    def letter(
        self, kind: str, news: str, headline: str, aside: str = "", extent: Extent = Extent.WHOLE
    ) -> Letter:
        seen, outcome, game, token = self.seen, self.outcome, self.seat.game, self._token()
        same_turn = kind == "receipt" and outcome is not None and outcome.phase == seen.phase
        context = {
            "table": seen,
            "headline": headline,
            "aside": aside,
            "moved": self.hand.get_moved_by_display() if self.hand else "",
            "reply_to": tokens.address(token),
        }
        return Letter(
            subject=f"{f'{game.name} {seen.label}'.strip()}: {news}",
            template="mail/turn",
            context=context | self._answer(extent) | self._body(extent) | self._ending(extent),
            kind=kind,
            reply_token=token,
            headers={"X-Rally-Game": game.name, "X-Rally-Phase": str(seen.phase)},
            thread=f"{self.seat.pk}:{seen.phase}",
            in_reply_to=self.facts.get("answers", "") if same_turn else "",
            topic=mail_parts.topic(
                self.player, asked_for=bool(outcome and not outcome.by_stand_in)
            ),
        )

    def _answer(self, extent: Extent) -> dict[str, Any]:
        """Last turn's steps are put in one line, or they would push the new turn off the screen."""
        seen, outcome = self.seen, self.outcome
        moved_on = extent is Extent.WHOLE and (seen.waiting_on_me or seen.standings)
        routine = outcome and outcome.clean and not outcome.by_stand_in
        routine = routine and outcome and not any(step.replaced for step in outcome.applied)
        if not (outcome and routine and moved_on and outcome.phase != seen.phase):
            return {"outcome": outcome, "played": ""}
        return {
            "outcome": msgspec.structs.replace(outcome, applied=[]),
            "played": "; ".join(step.line for step in outcome.applied),
        }

    def _body(self, extent: Extent) -> dict[str, Any]:
        seat, seen, game = self.seat, self.seen, self.seat.game
        whole = extent is Extent.WHOLE
        teaching = whole and seen.waiting_on_me
        return {
            "brief": not whole,
            "show_board": seen.phase > 0 and not seen.score and extent is not Extent.NONE,
            "dangers": seen.dangers if self.outcome and self.outcome.applied else [],
            "shown_before": seen.waiting_on_me and extent is Extent.NONE,
            "lessons": self.mentions.lessons(game, seen) if teaching else [],
            "story": history.recap_game(game, seat, seen.names) if whole and seen.standings else [],
            "news": history.recap(game, seat, seen.names) if whole else [],
        }

    def _ending(self, extent: Extent) -> dict[str, Any]:
        seen, queueing = self.seen, self.seen.queueing
        talk = unmailed_chat.take(self.row, self.player, about=[seen.name])
        others = mail_parts.other_games(self.player, [seen.id], self.now)
        asking = seen.waiting_on_me and extent is Extent.WHOLE
        return {
            "talk": talk.pop(seen.name, None),
            "talk_elsewhere": list(talk.values()),
            "link": mail_links.to_page(self.player, seen.url),
            "list_players": asking and seen.phase == 1 and seen.has_bots,
            "zone": zone_in_words(self.player.time_zone),
            "others": others,
            "tips": self.mentions.tips(
                reply=asking,
                queue_ahead=asking and queueing,
                queue=queueing and queueing.turns,
                queue_offer=queueing and queueing.offer,
                organiser=seen.tournament_label,
                zone=self.deadline,
                games=others,
            ),
        }
