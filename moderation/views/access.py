"""Who may join the site, who its staff are, and who is barred."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts import admission
from accounts.models import Player
from accounts.views.shortcuts import post_data
from moderation import log
from moderation.forms import OptionalReasonForm
from moderation.views.helpers import for_staff, undeleted_players

BARRED_A_PAGE = 30


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@for_staff
def access(request: HttpRequest, staff: Player) -> HttpResponse:
    form = OptionalReasonForm(post_data(request))
    if form.is_bound and not staff.is_superuser:
        raise PermissionDenied("Choosing who may join is for the site's owner.")
    if form.is_valid():
        decision = log.Decision(staff, form.cleaned_data["why"], timezone.now())
        try:
            _switch(decision, on=request.POST.get("invitation_only") != "off")
        except admission.SwitchError as error:
            messages.error(request, str(error))
        return redirect("staff_access")
    barred = undeleted_players().filter(is_active=False).order_by("-pk")
    context = {
        "form": form,
        "invitation_only": admission.is_invitation_only(),
        "is_forced": admission.is_forced(),
        "staff": Player.objects.filter(is_staff=True).order_by("pk"),
        "page": Paginator(barred, BARRED_A_PAGE).get_page(request.GET.get("page")),
    }
    return render(request, "moderation/access.html", context)


@transaction.atomic
def _switch(decision: log.Decision, *, on: bool) -> None:
    if on != admission.is_invitation_only():
        admission.set_invitation_only(on)
        log.record(decision, "invitation-only" if on else "opened-to-all")
