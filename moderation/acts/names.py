"""Setting and locking a player's name, and unlocking it."""

from django import forms
from django.contrib.admin.models import LogEntry
from django.http import QueryDict

from accounts import players
from moderation import log, queue
from moderation.acts.base import Fields, PlayerAct
from moderation.forms import OptionalReasonForm, RenameForm
from moderation.log import Decision
from moderation.models import Report


class Rename(PlayerAct):
    slug, label, done = "rename", "Rename and lock", "The name is set and locked."
    consequences = (
        "The new name shows everywhere at once, and their former names are erased.",
        "They are told, and cannot change it until you unlock it.",
    )

    @property
    def question(self) -> str:
        return f"Rename {self.target}?"

    def fits(self) -> bool:
        return True

    def form(self, data: QueryDict | None) -> forms.Form:
        return RenameForm(data, initial={"name": f"Player {self.target.pk}"})

    def apply(self, decision: Decision, fields: Fields) -> None:
        player = self.target
        players.set_name(player, fields["name"], locked=True)
        player.former_names = []
        player.save(update_fields=["former_names"])
        in_admin = LogEntry.objects.filter(content_type__model="player", object_id=str(player.pk))
        in_admin.update(object_repr=player.name)
        queue.close(decision.now, kind=Report.Kind.NAME, author=player)
        log.record(decision, "renamed", player=player, tell=[player])


class UnlockName(PlayerAct):
    slug, label, done = "unlock-name", "Unlock the name", "The name is unlocked."
    consequences = ("They are told, and can choose a name again.",)
    form_class, is_grave = OptionalReasonForm, False

    @property
    def question(self) -> str:
        return f"Unlock the name of {self.target}?"

    def fits(self) -> bool:
        return self.target.name_locked

    def apply(self, decision: Decision, fields: Fields) -> None:
        players.set_name(self.target, self.target.name, locked=False)
        log.record(decision, "name-unlocked", player=self.target, tell=[self.target])
