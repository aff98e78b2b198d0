from typing import TYPE_CHECKING, Any

import allauth.account.admin  # noqa: F401 (registers EmailAddress, so that it can be unregistered)
from allauth.account.models import EmailAddress
from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from accounts import players
from accounts.forms import AddressField
from accounts.models import DELETED_DOMAIN, ApiToken, Player

if TYPE_CHECKING:
    _Form = forms.ModelForm[Player]
    _Admin = admin.ModelAdmin[Player]
    _Inline = admin.TabularInline[ApiToken, Player]
else:
    _Form, _Admin, _Inline = forms.ModelForm, admin.ModelAdmin, admin.TabularInline

# Whoever could give a player another address could sign in as them and see their hand.
admin.site.unregister(EmailAddress)

_CONSEQUENCES = [
    "Their name, addresses, settings, chat, notes, packs and mail are erased.",
    "Bots play on in their running games, and they are withdrawn from events.",
    "Games and results stay whole, with “Former player” in their seat.",
]


def _may_manage(request: HttpRequest, player: Player | None) -> bool:
    """Only a superuser may change or delete staff."""
    return not (player and player.is_staff) or getattr(request.user, "is_superuser", False)


class NewPlayerForm(_Form):
    email = AddressField()

    def clean_email(self) -> str:
        email: str = self.cleaned_data["email"]
        if players.find(email):
            raise forms.ValidationError("A player already has this address.")
        return email


class ApiTokenInline(_Inline):
    model = ApiToken
    fields = ["created"]
    readonly_fields = ["created"]
    extra = max_num = 0


@admin.register(Player)
class PlayerAdmin(_Admin):
    list_display = ["name", "email", "is_active", "is_staff", "joined", "last_login"]
    list_filter = ["is_active", "is_staff"]
    search_fields = ["name", "email", "emailaddress__email"]
    ordering = ["name"]
    filter_horizontal = ["groups"]
    inlines = [ApiTokenInline]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        return super().get_queryset(request).exclude(email__endswith=f"@{DELETED_DOMAIN}")

    def get_form(
        self, request: HttpRequest, obj: Player | None = None, change: bool = False, **kwargs: Any
    ) -> type[_Form]:
        if obj is None:
            kwargs["form"] = NewPlayerForm
        return super().get_form(request, obj, change, **kwargs)

    def get_fields(self, request: HttpRequest, obj: Player | None = None) -> list[Any]:
        if obj is None:
            return ["email", "name"]
        permissions = ["is_active", "is_staff", "is_superuser", "groups"]
        about = ["name", "name_locked", "addresses"]
        return [*about, *permissions, "staff_page", "joined", "last_login"]

    def get_readonly_fields(self, request: HttpRequest, obj: Player | None = None) -> list[str]:
        if obj is None:
            return []
        # The staff pages change these, and log it. A bar there also frees the player's seats.
        always = ["name", "name_locked", "is_active", "is_staff"]
        always += ["addresses", "staff_page", "joined", "last_login"]
        if getattr(request.user, "is_superuser", False):
            return always
        return [*always, "is_superuser", "groups"]

    def has_change_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        return super().has_change_permission(request, obj) and _may_manage(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        return super().has_delete_permission(request, obj) and _may_manage(request, obj)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Django would list every row that points at a player, but `Player.delete` keeps those."""
        listed = [[player.name, _CONSEQUENCES] for player in objs]
        forbidden = {"staff member" for p in objs if not self.has_delete_permission(request, p)}
        return [line for lines in listed for line in lines], {"players": len(listed)}, forbidden, []

    def addresses(self, player: Player) -> str:
        return ", ".join(players.addresses(player))

    def staff_page(self, player: Player) -> str:
        link = reverse("staff_player", args=[player.pk])
        return format_html('<a href="{}">Rename, bar or make staff</a>', link)

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        # Only what was edited, or an address or a setting changed meanwhile would be put back.
        edited = set(form.changed_data) - {"groups"}
        obj.save(update_fields=edited if change else None)
        if not change:
            players.set_primary_address(obj, obj.email)
