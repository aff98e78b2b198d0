"""Which subscription is this browser's. It lasts only as long as the sign-in that made it.

The session holds the subscription's digest, and each page repeats it, so the browser can tell
that its subscription has changed or is nobody's. A cookie holds it too, since signing in as
someone else empties the session before we are told.
"""

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from accounts import players
from accounts.models import Player
from notifications import destinations
from notifications.categories import Category
from notifications.models import Destination
from notifications.push import CHANNEL_NAME
from notifications.push.subscriptions import Subscription, label

_KEY = "rally_push"


def current(request: HttpRequest) -> str:
    """The digest of the subscription that was made in this session, if one was."""
    # An error page may be drawn before the session is attached.
    return str(getattr(request, "session", {}).get(_KEY, ""))


def destination(request: HttpRequest) -> Destination | None:
    return _here(request).filter(owner=request.user.pk).first() if current(request) else None


def may_offer(request: HttpRequest) -> bool:
    player = request.user
    return isinstance(player, Player) and not (player.declined_push or current(request))


def takes_turns(request: HttpRequest) -> bool:
    """Whether this browser is told of its player's turns."""
    here = destination(request)
    return here is not None and not here.stopped_at and Category.TURN not in here.muted


def subscribe(
    request: HttpRequest, response: HttpResponse, player: Player, subscription: Subscription
) -> None:
    """It takes the place of this browser's earlier one, and keeps the choices made for that."""
    digest, name = subscription.digest, label(request.headers.get("User-Agent", ""))
    with transaction.atomic():
        players.lock(player)
        held = _here(request) | _all().filter(device=digest)
        kept = held.filter(owner=player).values_list("pk", flat=True)[:1]
        destinations.remove(held.exclude(pk__in=list(kept)))
        held.update(address=subscription.endpoint)
        destinations.add(
            player,
            CHANNEL_NAME,
            subscription.endpoint,
            keys=subscription.keys,
            label=name,
            device=digest,
        )
    request.session[_KEY] = digest
    response.set_signed_cookie(
        _KEY,
        digest,
        max_age=settings.SESSION_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def unsubscribe(request: HttpRequest, **_: object) -> None:
    """Signing out does this too."""
    if _digest(request):
        destinations.remove(_here(request))
        request.session.pop(_KEY, None)


def on_sign_in(request: HttpRequest, user: Player, **_: object) -> None:
    """End another player's subscription here. A guest's has just moved to the account they join."""
    if digest := _digest(request):
        destinations.remove(_here(request).exclude(owner=user))
        if _here(request).exists():
            request.session[_KEY] = digest


def end_others(request: HttpRequest, player: Player, **_: object) -> None:
    """For when the player's other devices are signed out."""
    destinations.remove(_all().filter(owner=player).exclude(device=current(request)))


def _digest(request: HttpRequest) -> str:
    return current(request) or request.get_signed_cookie(_KEY, "") or ""


def _here(request: HttpRequest) -> QuerySet[Destination]:
    digest = _digest(request)
    return _all().filter(device=digest) if digest else _all().none()


def _all() -> QuerySet[Destination]:
    return Destination.objects.filter(channel=CHANNEL_NAME)
