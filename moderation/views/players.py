"""A player reports something, or puts away a notice from staff."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts import blocks
from accounts.models import Player
from accounts.views.shortcuts import post_data
from games.errors import RateLimited
from games.views.helpers import for_player, with_sheet
from moderation import reporting
from moderation.forms import ReportForm
from moderation.models import Report


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@for_player
def report(request: HttpRequest, player: Player, kind: str, pk: int) -> HttpResponse:
    if (draft := reporting.draft(kind, pk, player)) is None:
        raise Http404
    if earlier := reporting.earlier(draft):
        return redirect("report_sent", earlier.pk)
    form, status = ReportForm(post_data(request)), 200
    if form.is_valid():
        try:
            filed = reporting.file(draft, form.cleaned_data["why"], timezone.now())
        except RateLimited as refusal:
            form.add_error(None, str(refusal))
            status = 429
        else:
            return redirect("report_sent", filed.pk)
    context = {"report": draft, "form": form, "back": _where_it_is(draft)}
    return render(request, "moderation/report.html", context, status=status)


@require_safe
@never_cache
@for_player
def report_sent(request: HttpRequest, player: Player, pk: int) -> HttpResponse:
    sent = get_object_or_404(player.reports_made, pk=pk)
    behind_it = Player.objects.filter(is_active=True).exclude(pk=player.pk)
    if sent.tournament:
        behind_it = behind_it.filter(organising__tournament=sent.tournament)
    else:
        behind_it = behind_it.filter(reports_against=sent)
    context = {
        "people": behind_it.order_by("pk").values("pk", "name"),
        "blocked": blocks.blocked_ids(player),
        "back": _where_it_is(sent),
    }
    return render(request, "moderation/report_sent.html", context)


@require_POST
@for_player
def read_notice(request: HttpRequest, player: Player, pk: int) -> HttpResponse:
    """And all before it, which were shown with it."""
    player.staff_notices.filter(pk__lte=pk).update(is_read=True)
    return redirect("home")


def _where_it_is(report: Report) -> str:
    if report.remark:
        return with_sheet(report.remark.game, "chat")
    if report.tournament and not report.tournament.taken_down_at:
        return report.tournament.get_absolute_url()
    if report.author and report.author.is_active:
        return reverse("player", args=[report.author.pk])
    return reverse("home")
