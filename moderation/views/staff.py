"""The staff's queue and log, and the page that asks before each act."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.models import Player
from accounts.views.shortcuts import next_url, post_data
from games.errors import RequestError
from moderation import acts, log, queue
from moderation.models import StaffAction
from moderation.views.helpers import for_staff

CASES_A_PAGE, ACTIONS_A_PAGE = 10, 50


@require_safe
@never_cache
@for_staff
def reports(request: HttpRequest, staff: Player) -> HttpResponse:
    page = Paginator(queue.first_reports(), CASES_A_PAGE).get_page(request.GET.get("page"))
    cases = [(queue.Case(first, staff), acts.offered_for_report(first, staff)) for first in page]
    return render(request, "moderation/reports.html", {"page": page, "cases": cases})


@require_safe
@never_cache
@for_staff
def log_page(request: HttpRequest, staff: Player) -> HttpResponse:
    actions = log.with_names(StaffAction.objects.all())
    page = Paginator(actions, ACTIONS_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "moderation/log.html", {"page": page})


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@for_staff
def act(request: HttpRequest, staff: Player, slug: str, pk: int) -> HttpResponse:
    if (kind := acts.BY_SLUG.get(slug)) is None:
        raise Http404
    asked = kind(get_object_or_404(kind.model, pk=pk), staff)
    back, form = next_url(request) or asked.back, asked.form(post_data(request))
    try:
        if refusal := asked.refusal():
            raise RequestError(refusal)
        if not form.is_valid():
            context = {"act": asked, "form": form, "back": back}
            return render(request, "moderation/confirm.html", context)
        asked.run(log.Decision(staff, form.cleaned_data["why"], timezone.now()), form.cleaned_data)
    except RequestError as error:
        messages.error(request, str(error))
        return redirect(back)
    messages.success(request, asked.done)
    return redirect(asked.next_page or back)
