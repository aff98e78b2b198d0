"""The Django admin. Fields are listed, not excluded, so that a new secret is hidden by default."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from games.models import Game, Hand, Order, Pack, Phase, Seat
from games.play.locking import clear_fault


class ReadOnly(admin.ModelAdmin):  # type: ignore[type-arg]
    """Only `games.play` may write a running game."""

    secrets: tuple[str, ...] = ()  # shown once the game is over
    path_to_game = ""

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        game = obj if self.secrets else None
        for name in filter(None, self.path_to_game.split("__")):
            game = getattr(game, name)
        over = game is not None and game.status == Game.Status.FINISHED
        return [*(self.fields or self.list_display), *(self.secrets if over else ())]

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Django lets a URL filter by any column, which would spell out a seed letter by letter.
        offered = [getattr(f, "parameter_name", f) for f in self.list_filter]
        return lookup.removesuffix("__exact") in offered

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class SetAside(admin.SimpleListFilter):
    title = "trouble"
    parameter_name = "trouble"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("set-aside", "Set aside")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Game]) -> QuerySet[Game]:
        return queryset.exclude(fault="") if self.value() else queryset


@admin.register(Game)
class GameAdmin(ReadOnly):
    list_display = ("name", "title", "status", "phase_number", "host", "created_at", "fault")
    fields = (
        *list_display,
        "options",
        "public",
        "solo",
        "pack_name",
        "rules_version",
        "content",
        "seed_hash",
        "result",
    )
    secrets = ("seed",)
    list_filter = ("status", SetAside)
    search_fields = ("name",)
    actions = ("try_again",)

    def has_retry_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("games.change_game")

    @admin.action(description="Try the selected games again", permissions=["retry"])
    def try_again(self, request: HttpRequest, games: QuerySet[Game]) -> None:
        for game in games:
            clear_fault(game.pk)
        self.message_user(request, "The next sweep will try them.")


@admin.register(Pack)
class PackAdmin(ReadOnly):
    list_display = ("name", "title", "owner", "uploaded_at")
    fields = (*list_display, "options", "summary")
    search_fields = ("name", "owner__name")


@admin.register(Seat)
class SeatAdmin(ReadOnly):
    list_display = ("__str__", "player", "invited", "bot", "seen_at")
    list_select_related = ("game", "player")
    search_fields = ("game__name", "player__name")


@admin.register(Phase)
class PhaseAdmin(ReadOnly):
    list_display = ("__str__", "number", "opened_at", "closed_at", "resolved_at")
    list_select_related = ("game",)
    search_fields = ("game__name",)


@admin.register(Hand)
class HandAdmin(ReadOnly):
    list_display = ("__str__", "must_act", "awaited")
    secrets = ("cards",)
    list_filter = ("awaited",)
    list_select_related = ("seat", "phase__game")
    search_fields = ("phase__game__name",)
    path_to_game = "phase__game"


@admin.register(Order)
class OrderAdmin(ReadOnly):
    list_display = ("__str__", "channel", "submitted_at")
    secrets = ("steps", "revision")
    list_filter = ("channel",)
    list_select_related = ("hand__seat", "hand__phase__game")
    search_fields = ("hand__phase__game__name",)
    path_to_game = "hand__phase__game"
