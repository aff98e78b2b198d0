"""Calling off a game, and taking an event down or over."""

from django.urls import reverse

from accounts.models import Player
from games.lobby import cancellation
from games.models import Game
from moderation import log, queue, reporting
from moderation.acts.base import Act, Fields
from moderation.log import Decision
from tournaments.models import Tournament
from tournaments.organiser import by_staff


class CallOff(Act[Game]):
    model = Game
    slug, label, done = "call-off", "Call the game off", "The game is called off."
    consequences = (
        "It ends at once and counts for nothing. This cannot be undone.",
        "Its players are told, and its host is given your reason.",
    )

    @property
    def question(self) -> str:
        return f"Call off {self.target}?"

    @property
    def back(self) -> str:
        return reverse("staff_game", args=[self.target.pk])

    def fits(self) -> bool:
        return self.target.status in (Game.Status.OPEN, Game.Status.RUNNING)

    def forbidden(self) -> str:
        if self.target.tournament_name:
            return "This game is part of an event. Take the event over, and void the table there."
        return ""

    def apply(self, decision: Decision, fields: Fields) -> None:
        cancellation.call_off_by_staff(self.target, decision.now)
        log.record(decision, "game-called-off", game=self.target, tell=[self.target.host])


class _EventAct(Act[Tournament]):
    model = Tournament

    @property
    def quote(self) -> str:
        return reporting.event_words(self.target)

    @property
    def back(self) -> str:
        return reverse("staff_event", args=[self.target.pk])

    def _organisers(self) -> list[Player]:
        return list(Player.objects.filter(organising__tournament=self.target))


class TakeDown(_EventAct):
    slug, label, done = "take-down", "Take it down", "The event is taken down."
    consequences = (
        "It is called off, and its name, description and standings go. This cannot be undone.",
        "Its entrants are told, and its organisers are given your reason.",
        "To mend its words and keep its standings, take it over instead.",
    )

    @property
    def question(self) -> str:
        return "Take this event down?"

    def fits(self) -> bool:
        return self.target.taken_down_at is None

    def apply(self, decision: Decision, fields: Fields) -> None:
        organisers, name = self._organisers(), self.target.name
        by_staff.take_down(self.target, decision.now)
        queue.close(decision.now, tournament=self.target)
        log.record(decision, "event-taken-down", tournament=self.target, tell=organisers, name=name)


class TakeOver(_EventAct):
    slug, label = "take-over", "Take it over"
    done = "You now organise the event. You can change its words or add organisers here."
    consequences = (
        "You become its only organiser. Its games and standings stay.",
        "Its entrants are told, and its organisers are given your reason.",
    )

    @property
    def question(self) -> str:
        return "Take this event over?"

    def fits(self) -> bool:
        return self.target.taken_down_at is None and self._organisers() != [self.by]

    @property
    def next_page(self) -> str:
        return reverse("event_settings", args=[self.target.slug])

    def apply(self, decision: Decision, fields: Fields) -> None:
        organisers = self._organisers()
        by_staff.take_over(self.target, self.by, decision.now)
        queue.close(decision.now, tournament=self.target)
        log.record(decision, "event-taken-over", tournament=self.target, tell=organisers)
