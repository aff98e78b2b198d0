"""The Mailbox pages, which only the site's owner may open."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django import forms
from django.conf import settings
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh

from mailroom.inbound import inbox
from mailroom.local import mail_client
from mailroom.models import IncomingMail, LocalMail
from mailroom.parsing import mime

PAGE_SIZE = 25
SLOW_AFTER_SECONDS = 10

View = Callable[..., HttpResponse]


class ReplyForm(forms.Form):
    words = forms.CharField(
        max_length=10_000,
        error_messages={"required": "The reply is empty. Write your orders, one a line."},
    )


def _owner_only(view: View) -> View:
    @wraps(view)
    @never_cache
    def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        if not settings.RALLY_LOCAL_MAILBOX:
            raise Http404("This site sends real mail, so it has no local mailbox.")
        if request.session.get("rally_owner"):
            return view(request, **kwargs)
        if _is_poll(request):
            return HttpResponseClientRefresh()
        return render(request, "mailroom/locked.html", status=403)

    return guarded


@_owner_only
@require_safe
def mailbox(request: HttpRequest) -> HttpResponse:
    to = mime.clean(request.GET.get("to", "")).lower()
    mails = _mails().filter(to=to) if to else _mails()
    page = Paginator(mails, PAGE_SIZE).get_page(request.GET.get("page"))
    context = {"to": to, "page": page, "count": page.paginator.count}
    if not _is_poll(request):
        recipients = LocalMail.objects.order_by("to").values_list("to", flat=True).distinct()
        return render(request, "mailroom/list.html", {**context, "recipients": recipients})
    if request.GET.get("count") == str(page.paginator.count):
        return _unchanged()
    return render(request, "mailroom/mails.html", context)


@_owner_only
@require_http_methods(["GET", "HEAD", "POST"])
def show_mail(request: HttpRequest, pk: int) -> HttpResponse:
    mail = get_object_or_404(LocalMail, pk=pk)
    newer = _mails().filter(to=mail.to, pk__gt=pk)
    if _is_poll(request):
        if request.GET.get("count") == str(newer.count()):
            return _unchanged()
        return render(request, "mailroom/newer.html", _newer_context(mail, newer))

    form = ReplyForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        newest = newer.first() or mail
        try:
            reply = mail_client.reply(mail, form.cleaned_data["words"])
        except (inbox.UnknownRecipient, mime.OverLimit) as error:
            form.add_error("words", f"Not sent. {error}")
        else:
            return redirect("mailbox_answer", after=newest.pk, reply=reply)
    context = {"opened": mail_client.open_mail(mail), "form": form, **_newer_context(mail, newer)}
    return render(request, "mailroom/mail.html", context)


@_owner_only
@require_safe
def await_answer(request: HttpRequest, after: int, reply: int) -> HttpResponse:
    """Wait for the next mail to the person who replied, then open it."""
    to = get_object_or_404(_mails(), pk=after).to
    sent = get_object_or_404(IncomingMail.objects.defer("raw"), pk=reply)
    answer = _mails().filter(to=to, pk__gt=after).last()
    if answer is not None:
        url = reverse("mailbox_mail", args=[answer.pk])
        return HttpResponseClientRedirect(url) if _is_poll(request) else redirect(url)
    is_slow = (timezone.now() - sent.received_at).total_seconds() > SLOW_AFTER_SECONDS
    template = "mailroom/progress.html" if _is_poll(request) else "mailroom/waiting.html"
    return render(request, template, {"to": to, "status": sent.status, "is_slow": is_slow})


def _mails() -> QuerySet[LocalMail]:
    return LocalMail.objects.defer("raw").order_by("-pk")


def _newer_context(mail: LocalMail, newer: QuerySet[LocalMail]) -> dict[str, Any]:
    return {"mail": mail, "newest": newer.first(), "count": newer.count()}


def _is_poll(request: HttpRequest) -> bool:
    return request.headers.get("HX-Request") == "true"


def _unchanged() -> HttpResponse:
    """HTMX swaps nothing for a 204, so the reader's focus and selection survive a poll."""
    return HttpResponse(status=204)
