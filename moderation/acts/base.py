"""What every act of the staff has: when it fits, who may do it, what it asks, and its effect."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar, Generic, TypeVar

from django import forms
from django.db import transaction
from django.db.models import Model
from django.http import QueryDict
from django.urls import reverse

from accounts.models import Player
from games.errors import RequestError
from moderation.forms import ReasonForm
from moderation.log import Decision

Target = TypeVar("Target", bound=Model)
Fields = dict[str, Any]


class Act(ABC, Generic[Target]):
    slug: ClassVar[str]
    model: ClassVar[type[Any]]
    label: ClassVar[str]  # on its buttons
    consequences: ClassVar[tuple[str, ...]]
    done: ClassVar[str]
    form_class: ClassVar[type[forms.Form]] = ReasonForm
    is_grave: ClassVar[bool] = True

    def __init__(self, target: Target, by: Player) -> None:
        self.target, self.by = target, by

    @property
    @abstractmethod
    def question(self) -> str: ...

    @property
    @abstractmethod
    def back(self) -> str:
        """The staff's page for its target."""

    @abstractmethod
    def fits(self) -> bool:
        """False once it has been done."""

    @abstractmethod
    def apply(self, decision: Decision, fields: Fields) -> None:
        """Make the change and log it, in a transaction that has locked the target."""

    @property
    def quote(self) -> str:
        """The words that it is about."""
        return ""

    @property
    def next_page(self) -> str:
        """Where there is more to do, if not on the page that it was begun from."""
        return ""

    @property
    def url(self) -> str:
        return reverse("staff_act", args=[self.slug, self.target.pk])

    def forbidden(self) -> str:
        """Why this one of the staff may not do it, if they may not."""
        return ""

    def refusal(self) -> str:
        stale = "That has been done already, or no longer applies."
        return self.forbidden() or ("" if self.fits() else stale)

    def form(self, data: QueryDict | None) -> forms.Form:
        return self.form_class(data)

    def run(self, decision: Decision, fields: Fields) -> None:
        with transaction.atomic():
            rows = self.model._default_manager.select_for_update(no_key=True)
            self.target = rows.filter(pk=self.target.pk).first()
            if refusal := self.refusal() if self.target else "That has been deleted.":
                raise RequestError(refusal)
            self.apply(decision, fields)


def only_superuser_for_staff(by: Player, *concerned: Player | None) -> str:
    if not by.is_superuser and any(player and player.is_staff for player in concerned):
        return "This concerns one of the staff, so it is for the site's owner."
    return ""


class PlayerAct(Act[Player]):
    model = Player

    @property
    def back(self) -> str:
        return reverse("staff_player", args=[self.target.pk])

    def forbidden(self) -> str:
        if self.target.is_deleted:
            return "That account has been deleted."
        return only_superuser_for_staff(self.by, self.target)
