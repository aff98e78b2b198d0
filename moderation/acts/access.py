"""Barring a player, and choosing the staff."""

from contextlib import suppress

from django import forms
from django.db import transaction
from django.http import QueryDict

from games.engines.core.phrases import count, listed
from games.errors import RequestError
from moderation import bars, log
from moderation.acts.base import Fields, PlayerAct
from moderation.acts.chat import HideChat
from moderation.acts.events import TakeDown
from moderation.forms import BarForm, OptionalReasonForm
from moderation.log import Decision
from tournaments.account_changes import organised_alone
from tournaments.models import LoggedAction, Tournament
from tournaments.organiser import by_staff


def _with_size(tournament: Tournament) -> str:
    entrants = count(tournament.entered_or_waiting().count(), "entrant")
    return f"{tournament} ({tournament.get_status_display().lower()}, {entrants})"


class Bar(PlayerAct):
    slug, label, done = "bar", "Bar the player", "The player is barred."
    consequences = (
        "Their open pages, sign-in, API tokens and replies by mail stop at once.",
        "Bots take their seats, and they leave lobbies, events and leaderboards.",
        "They are told. You can lift the bar, but that gives back no seat or entry.",
    )

    @property
    def question(self) -> str:
        return f"Bar {self.target}?"

    def fits(self) -> bool:
        return self.target.is_active

    def forbidden(self) -> str:
        if self.target == self.by:
            return "You cannot bar yourself."
        return "The site's owner cannot be barred." if self.target.is_owner else super().forbidden()

    def form(self, data: QueryDict | None) -> forms.Form:
        form = BarForm(data)
        if not self._written_in():
            del form.fields["erase_messages"]
        if names := [_with_size(each.target) for each in self._take_downs()]:
            form.fields["take_down_events"].help_text = (
                f"{listed(names)}. Their standings go too, and this cannot be undone. "
                "Unticked, they stay and run by themselves."
            )
        else:
            del form.fields["take_down_events"]
        return form

    def apply(self, decision: Decision, fields: Fields) -> None:
        player = self.target
        player.is_active = player.is_staff = player.is_superuser = False
        player.save(update_fields=["is_active", "is_staff", "is_superuser"])
        log.record(decision, "barred", player=player, tell=[player])
        if fields["hide_chat"] and (hiding := HideChat(player, self.by)).fits():
            hiding.apply(decision, {})

    def run(self, decision: Decision, fields: Fields) -> None:
        """The bar comes first. If the rest is cut short, `bars.sweep` frees their seats."""
        super().run(decision, fields)
        if fields.get("erase_messages"):
            for tournament in self._written_in():
                with transaction.atomic():
                    by_staff.erase_messages(tournament, self.target)
                    log.record(
                        decision, "messages-erased", player=self.target, tournament=tournament
                    )
        if fields.get("take_down_events"):
            for take_down in self._take_downs():
                with suppress(RequestError):  # Another of the staff got there first.
                    take_down.run(decision, {})
        bars.leave_all(self.target, decision.now)

    def _written_in(self) -> list[Tournament]:
        written = LoggedAction.objects.filter(by=self.target).exclude(why="")
        return list(Tournament.objects.filter(pk__in=written.values("tournament")).order_by("pk"))

    def _take_downs(self) -> list[TakeDown]:
        each = (TakeDown(tournament, self.by) for tournament in organised_alone(self.target))
        return [take_down for take_down in each if not take_down.refusal()]


class LiftBar(PlayerAct):
    slug, label, done = "lift-bar", "Lift the bar", "The bar is lifted."
    consequences = (
        "They are told, and can sign in and play again.",
        "Their old seats stay with bots, and hidden chat stays hidden.",
    )
    form_class, is_grave = OptionalReasonForm, False

    @property
    def question(self) -> str:
        return f"Lift the bar on {self.target}?"

    def fits(self) -> bool:
        return not self.target.is_active

    def apply(self, decision: Decision, fields: Fields) -> None:
        self.target.is_active = True
        self.target.save(update_fields=["is_active"])
        self.target.staff_notices.filter(action__kind="barred").update(is_read=True)
        log.record(decision, "bar-lifted", player=self.target, tell=[self.target])


class _StaffAct(PlayerAct):
    form_class, is_grave = OptionalReasonForm, False

    def forbidden(self) -> str:
        if not self.by.is_superuser:
            return "Choosing the staff is for the site's owner."
        if self.target == self.by or self.target.is_owner:
            return "You and the site's owner stay on the staff."
        if self.target.is_guest:
            return "A guest cannot be staff. Ask them to add an address on their profile."
        return super().forbidden()


class MakeStaff(_StaffAct):
    slug, label, done = "make-staff", "Make staff", "They are now staff."
    consequences = (
        "They can read every report and every game's chat, but no hand.",
        "They can hide, rename, take down and bar, though not other staff.",
    )

    @property
    def question(self) -> str:
        return f"Make {self.target} staff?"

    def fits(self) -> bool:
        return self.target.is_active and not self.target.is_staff

    def apply(self, decision: Decision, fields: Fields) -> None:
        self.target.is_staff = True
        self.target.save(update_fields=["is_staff"])
        log.record(decision, "made-staff", player=self.target, tell=[self.target])


class RemoveStaff(_StaffAct):
    slug, label, done = "remove-staff", "Take off the staff", "They are no longer staff."
    consequences = ("They are told, and lose the staff pages and the admin at once.",)

    @property
    def question(self) -> str:
        return f"Take {self.target} off the staff?"

    def fits(self) -> bool:
        return self.target.is_staff

    def apply(self, decision: Decision, fields: Fields) -> None:
        self.target.is_staff = self.target.is_superuser = False
        self.target.save(update_fields=["is_staff", "is_superuser"])
        log.record(decision, "staff-removed", player=self.target, tell=[self.target])
