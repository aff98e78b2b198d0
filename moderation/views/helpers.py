from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from accounts.models import DELETED_DOMAIN, Player
from games.views.helpers import for_player

P = ParamSpec("P")


def for_staff(
    view: Callable[Concatenate[HttpRequest, Player, P], HttpResponse],
) -> Callable[Concatenate[HttpRequest, P], HttpResponse]:
    @wraps(view)
    def wrapper(
        request: HttpRequest, player: Player, /, *args: P.args, **kwargs: P.kwargs
    ) -> HttpResponse:
        if not player.is_staff:
            raise PermissionDenied("This page is for the site's staff.")
        return view(request, player, *args, **kwargs)

    return for_player(wrapper)


def undeleted_players() -> QuerySet[Player]:
    return Player.objects.exclude(email__endswith=f"@{DELETED_DOMAIN}")
