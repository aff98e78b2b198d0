"""Staff see how mail is moving, never what it says: no bodies, facts or tokens."""

from typing import TYPE_CHECKING, Any

from django.contrib import admin
from django.contrib.auth import get_permission_codename
from django.db.models import QuerySet
from django.http import HttpRequest

from mailroom.inbound import handling
from mailroom.models import IncomingMail, Outage, OutgoingMail, PolledMailbox, ReplyToken, Trouble
from mailroom.outbound import sending

if TYPE_CHECKING:
    _ModelAdmin = admin.ModelAdmin[Any]
else:
    _ModelAdmin = admin.ModelAdmin


class _StatusAdmin(_ModelAdmin):
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        # These rows are what stops a mail being sent, or applied, a second time.
        return False

    def has_retry_permission(self, request: HttpRequest) -> bool:
        codename = get_permission_codename("change", self.opts)
        return request.user.has_perm(f"{self.opts.app_label}.{codename}")

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Otherwise ?token__startswith=a would spell out a hidden field, letter by letter.
        return lookup in {f"{name}{end}" for name in self.list_filter for end in ("", "__exact")}


@admin.register(OutgoingMail)
class OutgoingMailAdmin(_StatusAdmin):
    list_display = ("id", "kind", "to", "status", "attempts", "created_at", "finished_at", "note")
    fields = ("kind", "to", "status", "attempts", "created_at", "due_at", "finished_at", "note")
    list_filter = ("status", "kind")
    search_fields = ("to",)
    actions = ("try_again",)

    @admin.action(description="Try again mail that was set aside", permissions=["retry"])
    def try_again(self, request: HttpRequest, rows: QuerySet[OutgoingMail]) -> None:
        self.message_user(request, f"Put back in the outbox: {sending.try_again(rows)}.")


@admin.register(IncomingMail)
class IncomingMailAdmin(_StatusAdmin):
    list_display = ("id", "target", "return_path", "status", "received_at", "finished_at", "note")
    fields = ("target", "return_path", "status", "failures", "received_at", "finished_at", "note")
    list_filter = ("status",)
    search_fields = ("target", "return_path")
    actions = ("try_again",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[IncomingMail]:
        return super().get_queryset(request).defer("raw")

    @admin.action(description="Try again mail that was set aside", permissions=["retry"])
    def try_again(self, request: HttpRequest, rows: QuerySet[IncomingMail]) -> None:
        self.message_user(request, f"Put back in the inbox: {handling.try_again(rows)}.")


@admin.register(ReplyToken)
class ReplyTokenAdmin(_StatusAdmin):
    list_display = ("id", "kind", "target", "created_at", "revoked_at")
    fields = ("kind", "target", "created_at", "revoked_at")
    list_filter = ("kind",)
    search_fields = ("target",)


@admin.register(Trouble)
class TroubleAdmin(_StatusAdmin):
    list_display = fields = ("address", "kind", "note", "at")
    list_filter = ("kind",)
    search_fields = ("address",)


@admin.register(Outage)
class OutageAdmin(_StatusAdmin):
    list_display = fields = ("since", "failures", "due_at", "note")


@admin.register(PolledMailbox)
class PolledMailboxAdmin(_StatusAdmin):
    list_display = fields = ("name", "looked_at", "failures", "due_at", "note")
