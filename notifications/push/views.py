"""Turning a browser's notifications on and off. Only static/js/app/ calls these."""

from collections.abc import Callable
from functools import wraps

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.models import Player
from notifications.destinations import DestinationError
from notifications.push import devices, subscriptions, vapid


def _signed_in(
    view: Callable[[HttpRequest, Player], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """A script would take a redirect to the sign-in page for success."""

    @wraps(view)
    def wrapper(request: HttpRequest) -> HttpResponse:
        if isinstance(request.user, Player):
            return view(request, request.user)
        return JsonResponse({"error": "You are signed out. Sign in, and try again."}, status=401)

    return wrapper


@require_safe
@never_cache
@_signed_in
def state(request: HttpRequest, player: Player) -> HttpResponse:
    """What subscribing needs. The service worker has no page to read it from."""
    return JsonResponse(
        {"key": vapid.public_key(), "token": get_token(request), "device": devices.current(request)}
    )


@require_POST
@_signed_in
def subscribe(request: HttpRequest, player: Player) -> HttpResponse:
    response = JsonResponse({})
    try:
        # A device that its player has removed must not come back by itself.
        if "renewal" in request.POST and not devices.destination(request):
            devices.unsubscribe(request)
        else:
            devices.subscribe(request, response, player, subscriptions.read(player, request.POST))
    except DestinationError as error:
        return JsonResponse({"error": str(error)}, status=422)
    return response


@require_POST
@_signed_in
def unsubscribe(request: HttpRequest, player: Player) -> HttpResponse:
    devices.unsubscribe(request)
    return _stop_offering(player)


@require_POST
@_signed_in
def decline(request: HttpRequest, player: Player) -> HttpResponse:
    return _stop_offering(player)


def _stop_offering(player: Player) -> HttpResponse:
    player.declined_push = True
    player.save(update_fields=["declined_push"])
    return JsonResponse({})
