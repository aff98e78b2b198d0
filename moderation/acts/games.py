"""Calling off a game."""

from django.urls import reverse

from games.lobby import cancellation
from games.models import Game
from moderation import log
from moderation.acts.base import Act, Fields, only_superuser_for_staff
from moderation.log import Decision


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
        return self.target.status in Game.LIVE

    def forbidden(self) -> str:
        if self.target.tournament_name:
            return "This game is part of an event. Take the event over, and void the table there."
        seats = self.target.seats.select_related("player", "owner")
        seated = [player for seat in seats for player in (seat.player, seat.owner)]
        return only_superuser_for_staff(self.by, self.target.host, *seated)

    def apply(self, decision: Decision, fields: Fields) -> None:
        cancellation.call_off_by_staff(self.target, decision.now)
        log.record(decision, "game-called-off", game=self.target, tell=[self.target.host])
