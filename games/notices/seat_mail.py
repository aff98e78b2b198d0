"""Build a letter about one seat: its board, news, chat, tips and reply token."""

from datetime import datetime
from enum import Enum, auto
from functools import cached_property
from typing import Any

import msgspec
from django.utils import timezone

from accounts.auth import mail_links
from accounts.models import Player
from games.models import Game, Hand, Seat, player_target
from games.notices import (
    digest_mail,
    event_news,
    late_receipts,
    late_reminders,
    mail_parts,
    news,
    notify,
    relevance,
    throttling,
    unmailed_chat,
)
from games.notices.tips import Tips
from games.pace import zone_in_words
from games.queries import history
from games.queries.outcome import Outcome
from games.queries.table import TableView, table
from mailroom import tokens
from mailroom.consent import opt_outs
from mailroom.models import OutgoingMail
from mailroom.outbound import allowance
from mailroom.outbound.letters import Letter
from notifications import policy
from notifications.categories import Category


class Extent(Enum):
    """How much of the game a letter shows."""

    WHOLE = auto()  # the board and the news
    BRIEF = auto()  # what is needed to finish the turn
    NONE = auto()  # the turn is in, or its own mail shows it


def as_sentence(subject: str) -> str:
    return f"{subject[0].upper()}{subject[1:]}."


class SeatMail:
    """One outbox row about a seat, while it is being composed."""

    def __init__(self, row: OutgoingMail, seat: Seat, player: Player) -> None:
        self.row, self.facts, self.seat, self.player = row, row.facts, seat, player
        self.now: datetime = timezone.now()
        self.tips = Tips(row, player)
        self.outcome: Outcome | None = None
        if carried := row.facts.get("outcome"):
            self.outcome = late_receipts.update_outcome(msgspec.convert(carried, Outcome), seat)

    @classmethod
    def about(cls, row: OutgoingMail) -> "SeatMail | None":
        """None unless the player whom the mail is for still holds the seat."""
        seat = relevance.held_seat(row.facts["seat"], row.facts["player"])
        return cls(row, seat, seat.player) if seat and seat.player else None

    @cached_property
    def view(self) -> TableView:
        return table(self.seat.game, self.seat)

    @property
    def still_due(self) -> bool:
        """The phase is checked first, so that a backlog of old mail loads no game states."""
        return relevance.is_current(self.seat, self.facts) and self.view.waiting_on_me

    def is_admitted(self) -> bool:
        """Whether the player takes this kind by mail. It may postpone."""
        return policy.admits_mail(self.row, self.player, self.now)

    @property
    def turn_cause(self) -> str:
        return notify.turn_cause(self.seat, self.player, self.view.phase)

    @cached_property
    def has_turn_mail(self) -> bool:
        """Whether the current turn, or the result, has a mail of its own, sent or still to go."""
        causes = [self.turn_cause, notify.result_cause(self.seat, self.player)]
        rows = OutgoingMail.objects.filter(cause__in=causes).exclude(pk=self.row.pk)
        states = set(rows.values_list("status", flat=True))
        if OutgoingMail.Status.WAITING in states:
            category = Category.RESULT if self.view.standings else Category.TURN
            if not policy.is_mailed(self.player, category):
                return False
            return not (self.player.digest_at or opt_outs.is_stopped(self.player.email, "games"))
        return OutgoingMail.Status.SENT in states

    @cached_property
    def hand(self) -> Hand | None:
        """While the game waits for the player."""
        if not self.view.waiting_on_me:
            return None
        hand = self.seat.hands.get(phase__number=self.view.phase)
        late_reminders.extend_deadline(hand, self.player, self.now)
        return hand

    @property
    def deadline(self) -> datetime | None:
        return self.hand.deadline if self.hand else None

    @property
    def by(self) -> str:
        return mail_parts.by_deadline(self.player, self.deadline, self.now)

    @property
    def your_move(self) -> str:
        return f"Your move in {self.view.name}, {self.view.label}{self.by and ','}{self.by}."

    @cached_property
    def is_throttled(self) -> bool:
        address = self.player.email
        return allowance.is_low_for(address) and not opt_outs.is_stopped(address, "games")

    @property
    def throttling_note(self) -> str:
        return throttling.NOTE if self.is_throttled else ""

    def combined(self) -> Letter | None:
        """While mail is throttled, one letter for all the player's unsent turns. It may postpone.

        None if this mail should go alone, as the usual letter.
        """
        if not self.is_throttled:
            return None
        throttling.wait_for_gap(self.row, self.now)
        unsent = throttling.unsent_turn_mails(self.row)
        return digest_mail.combined(self.row, self.player, unsent) if len(unsent) > 1 else None

    def _token(self) -> str:
        facts, player = mail_parts.token_facts(self.view, self.outcome), self.player.pk
        facts |= mail_parts.request_facts(self.view)
        if not self.seat.bot:
            facts["player"] = player
            return tokens.issue(kind="seat", target=self.seat.target, facts=facts)
        # A seat's token is revoked if a substitute comes, and "back" must still work then.
        facts = {"player": player, "games": {self.view.name: facts}}
        return tokens.issue(kind="player", target=player_target(player), facts=facts)

    def letter(
        self, kind: str, subject: str, headline: str, aside: str = "", extent: Extent = Extent.WHOLE
    ) -> Letter:
        view, outcome, game, token = self.view, self.outcome, self.seat.game, self._token()
        same_turn = kind == "receipt" and outcome is not None and outcome.phase == view.phase
        subject = f"{f'{game.name} {view.label}'.strip()}: {subject}"
        if kind == "turn" and (opening := event_news.opening(self.seat, self.player, view.phase)):
            subject = f"{view.tournament_label}: your move{self.by} in {game.name}"
            headline, aside = opening, f"{headline} {aside}".strip()
        elif kind == "result" or (outcome and outcome.wants_status):
            aside = " ".join([aside, *event_news.outlook(self.player, game)]).strip()
        context = {
            "table": view,
            "headline": headline,
            "aside": f"{aside} {mail_parts.asides(view, self.player)}".strip(),
            "moved": self.hand.get_moved_by_display() if self.hand else "",
            "reply_to": tokens.address(token),
        }
        return Letter(
            subject=subject,
            template="mail/turn",
            context=context | self._answer(extent) | self._body(extent) | self._ending(extent),
            kind=kind,
            reply_token=token,
            headers={"X-Rally-Game": game.name, "X-Rally-Phase": str(view.phase)},
            thread=f"{self.seat.pk}:{view.phase}",
            in_reply_to=self.facts.get("answers", "") if same_turn else "",
            topic=mail_parts.topic(
                self.player, asked_for=bool(outcome and not outcome.by_stand_in)
            ),
        )

    def _answer(self, extent: Extent) -> dict[str, Any]:
        """Last turn's steps are put in one line, or they would push the new turn off the screen."""
        view, outcome = self.view, self.outcome
        moved_on = extent is Extent.WHOLE and (view.waiting_on_me or view.standings)
        routine = outcome and outcome.clean and not outcome.by_stand_in
        routine = routine and outcome and not any(step.replaced for step in outcome.applied)
        if not (outcome and routine and moved_on and outcome.phase != view.phase):
            return {"outcome": outcome, "played": ""}
        return {
            "outcome": msgspec.structs.replace(outcome, applied=[]),
            "played": "; ".join(step.line for step in outcome.applied),
        }

    def _body(self, extent: Extent) -> dict[str, Any]:
        seat, view, game = self.seat, self.view, self.seat.game
        whole = extent is Extent.WHOLE and game.status != Game.Status.CANCELLED
        just_played = self.outcome and self.outcome.applied
        # Told once cover starts or ends, and not in the answer to every later reply.
        may_be_covered = (
            view.submitted and not just_played and (not self.outcome or self.outcome.notes)
        )
        teaching = extent is not Extent.NONE and view.waiting_on_me
        return {
            "brief": not whole,
            "show_board": view.phase > 0 and not view.score and extent is not Extent.NONE,
            "dangers": view.dangers if just_played else [],
            "shown_before": view.waiting_on_me and extent is Extent.NONE,
            "lessons": self.tips.lessons(game, view, in_receipt=not whole) if teaching else [],
            "story": history.recap_game(game, seat, view.names) if whole and view.standings else [],
            "news": news.since_last_turn(seat, self.player, view.names) if whole else [],
            "covered": news.covered_now(seat) if may_be_covered else "",
        }

    def _ending(self, extent: Extent) -> dict[str, Any]:
        view, queueing = self.view, self.view.queueing
        chat = unmailed_chat.take(self.row, self.player, about=[view.name])
        others = mail_parts.other_games(self.player, [view.id], self.now)
        asking = view.waiting_on_me and extent is Extent.WHOLE
        return {
            "chat": chat.pop(view.name, None),
            "chat_elsewhere": list(chat.values()),
            "link": mail_links.to_page(self.player, view.url),
            "list_players": asking and view.phase == 1 and view.has_bots,
            "zone": zone_in_words(self.player.time_zone),
            "others": others,
            "tips": self.tips.choose(
                reply=asking,
                queue_ahead=asking and queueing,
                queue=queueing and queueing.turns,
                queue_offer=queueing and queueing.offer,
                organiser=view.tournament_label,
                zone=self.deadline,
                games=others,
            ),
        }
