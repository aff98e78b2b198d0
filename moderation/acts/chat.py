"""Hiding chat, and showing it again."""

from django.db.models import QuerySet
from django.urls import reverse

from games.models import Remark
from games.play import chat
from moderation import log, queue
from moderation.acts.base import Act, Fields, PlayerAct, only_superuser_for_staff
from moderation.forms import OptionalReasonForm
from moderation.log import Decision
from moderation.models import Report


class _LineAct(Act[Remark]):
    model = Remark

    @property
    def quote(self) -> str:
        return self.target.text

    @property
    def back(self) -> str:
        return reverse("staff_game", args=[self.target.game_id])

    def forbidden(self) -> str:
        return only_superuser_for_staff(self.by, self.target.speaker)

    def _record(self, decision: Decision, kind: str) -> None:
        speaker = self.target.speaker
        log.record(decision, kind, player=speaker, game=self.target.game, tell=[speaker])


class HideLine(_LineAct):
    slug, label, done = "hide-line", "Hide the line", "The line is hidden."
    consequences = (
        "It goes from the table, the log and all mail that has not left.",
        "Its speaker is told. You can show it again.",
    )

    @property
    def question(self) -> str:
        return f"Hide this line by {self.target.speaker}?"

    def fits(self) -> bool:
        return self.target.seat_id is not None and self.target.hidden_at is None

    def apply(self, decision: Decision, fields: Fields) -> None:
        chat.set_hidden(Remark.objects.filter(pk=self.target.pk), decision.now)
        queue.close(decision.now, remark=self.target)
        self._record(decision, "line-hidden")


class ShowLine(_LineAct):
    slug, label, done = "show-line", "Show the line again", "The line is back."
    consequences = ("It returns to the table and the log, and its speaker is told.",)
    form_class, is_grave = OptionalReasonForm, False

    @property
    def question(self) -> str:
        return f"Show this line by {self.target.speaker} again?"

    def fits(self) -> bool:
        return self.target.hidden_at is not None

    def apply(self, decision: Decision, fields: Fields) -> None:
        chat.set_hidden(Remark.objects.filter(pk=self.target.pk), None)
        self._record(decision, "line-shown")


class HideChat(PlayerAct):
    slug, label, done = "hide-chat", "Hide all chat", "Their chat is hidden."
    consequences = (
        "All that they have said so far goes from every table, log and unsent mail.",
        "They are told, and can still speak. You can show it again.",
    )

    @property
    def question(self) -> str:
        return f"Hide all chat by {self.target}?"

    def fits(self) -> bool:
        return Remark.objects.filter(speaker=self.target, hidden_at=None).exists()

    def apply(self, decision: Decision, fields: Fields) -> None:
        player = self.target
        lines = chat.set_hidden(Remark.objects.filter(speaker=player), decision.now)
        queue.close(decision.now, kind=Report.Kind.CHAT, author=player)
        log.record(decision, "chat-hidden", player=player, tell=[player], lines=lines)


class ShowChat(PlayerAct):
    slug, label, done = "show-chat", "Show their chat again", "Their chat is back."
    consequences = ("Lines that were hidden one at a time stay hidden.", "They are told.")
    form_class, is_grave = OptionalReasonForm, False

    @property
    def question(self) -> str:
        return f"Show the chat of {self.target} again?"

    def fits(self) -> bool:
        return self._hidden_together().exists()

    def apply(self, decision: Decision, fields: Fields) -> None:
        lines = chat.set_hidden(self._hidden_together(), None)
        log.record(decision, "chat-shown", player=self.target, tell=[self.target], lines=lines)

    def _hidden_together(self) -> QuerySet[Remark]:
        times = self.target.staff_actions.filter(kind="chat-hidden").values("at")
        return Remark.objects.filter(speaker=self.target, hidden_at__in=times)
