"""The Notifications page: where a player is reached, about what, and when."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe
from django_htmx.http import HTMX_STOP_POLLING

from accounts.forms import PreferencesForm
from accounts.models import Player
from accounts.views.shortcuts import current_player
from notifications import chat_addresses, destinations, mail_check, places
from notifications.calendar import feeds
from notifications.categories import Category
from notifications.destinations import DestinationError
from notifications.handles import HandlesForm
from notifications.push import devices

_MAIL_TEST = "rally_mail_test"  # in the session: the cause of the last test mail
_REMOVED_ALREADY = "That one is not yours, or it has been removed already."


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
@never_cache
def page(request: HttpRequest) -> HttpResponse:
    """Every form on the page posts here, so that signing in again can come back to it."""
    action = _ACTIONS.get(request.POST.get("action", ""))
    try:
        return action(request, current_player(request)) if action else _page(request)
    except DestinationError as error:
        return _back(request, "places", str(error), messages.ERROR)


@require_safe
@never_cache
def place(request: HttpRequest, key: str) -> HttpResponse:
    """One row of the page, which asks for this until its test has an outcome."""
    known = _places(request) if request.user.is_authenticated else []
    if (found := next((each for each in known if each.key == key), None)) is None:
        return HttpResponse(status=HTMX_STOP_POLLING)
    if found.test and found.test.is_awaited:
        return HttpResponse(status=204)
    return render(
        request,
        "notifications/place.html",
        {"place": found, "this_device": devices.current(request)},
    )


def _places(request: HttpRequest) -> list[places.Place]:
    return places.of(current_player(request), request.session.get(_MAIL_TEST, ""))


def _page(request: HttpRequest, **context: Any) -> HttpResponse:
    player = current_player(request)
    defaults = {
        "places": _places(request),
        "this_device": devices.current(request),
        "categories": list(Category),
        "address_error": "",
        "preferences_form": PreferencesForm(player),
        "handles_form": HandlesForm(player),
        "calendars": [
            (feeds.address(feed), feeds.webcal_address(feed))
            for feed in player.calendar_feeds.all()
        ],
        "is_local": feeds.is_local(),
    }
    return render(request, "notifications/settings.html", defaults | context)


def _back(
    request: HttpRequest, section: str, message: str, level: int = messages.SUCCESS
) -> HttpResponse:
    messages.add_message(request, level, message, extra_tags=section)
    return redirect(reverse("notifications", fragment=section))


def _add_address(request: HttpRequest, player: Player) -> HttpResponse:
    try:
        chat_addresses.add_own(player, request.POST.get("address", ""))
    except DestinationError as error:
        return _page(request, address_error=str(error))
    return _back(request, "places", "Added. Send it a test to see that it works.")


def _remove(request: HttpRequest, player: Player) -> HttpResponse:
    if not (chosen := places.destination(player, request.POST.get("place", ""))):
        raise DestinationError(_REMOVED_ALREADY)
    destinations.remove(chosen)
    return _back(request, "places", "Removed. Nothing more is sent there.")


def _test(request: HttpRequest, player: Player) -> HttpResponse:
    key = request.POST.get("place", "")
    if key == places.MAIL:
        if _places(request)[0].state not in (places.State.ON, places.State.FAILING):
            raise DestinationError("You get no mail at present, so there is nothing to test.")
        request.session[_MAIL_TEST] = mail_check.send(player)
    elif destination := places.destination(player, key).first():
        destinations.send_test(destination)
    else:
        raise DestinationError(_REMOVED_ALREADY)
    return redirect(reverse("notifications", fragment=f"place-{key}"))


def _stop_mail(request: HttpRequest, player: Player) -> HttpResponse:
    places.turn_mail(player, on=False)
    return _back(request, "places", "Mail about your games is off.")


def _resume_mail(request: HttpRequest, player: Player) -> HttpResponse:
    places.turn_mail(player, on=True)
    return _back(request, "places", "Mail about your games is on. If it fails, we will say so.")


def _save_choices(request: HttpRequest, player: Player) -> HttpResponse:
    # The page says what it offered, or a device turned on since it was drawn would lose everything.
    for each in _places(request):
        offered = request.POST.get(f"offered-{each.key}", "").split()
        places.choose(player, each, offered, request.POST.getlist(f"takes-{each.key}"))
    return _back(request, "choices", "Your choices are saved.")


def _save_times(request: HttpRequest, player: Player) -> HttpResponse:
    form = PreferencesForm(player, request.POST)
    if not form.save():
        return _page(request, preferences_form=form)
    return _back(request, "times", "Your times are saved.")


def _save_handles(request: HttpRequest, player: Player) -> HttpResponse:
    form = HandlesForm(player, request.POST)
    if not form.is_valid():
        return _page(request, handles_form=form)
    form.save()
    return _back(request, "mentions", "Your handles are saved.")


def _make_calendar(request: HttpRequest, player: Player) -> HttpResponse:
    had_one = player.calendar_feeds.exists()
    feeds.renew(player)
    text = "The old address no longer works." if had_one else "Your calendar is ready."
    return _back(request, "calendar", text)


def _revoke_calendar(request: HttpRequest, player: Player) -> HttpResponse:
    feeds.revoke(player)
    text = "The address no longer works. Remove the calendar from your app too."
    return _back(request, "calendar", text)


_ACTIONS = {
    "add_address": _add_address,
    "remove": _remove,
    "test": _test,
    "stop_mail": _stop_mail,
    "resume_mail": _resume_mail,
    "save_choices": _save_choices,
    "save_times": _save_times,
    "save_handles": _save_handles,
    "make_calendar": _make_calendar,
    "revoke_calendar": _revoke_calendar,
}
