"""Download a player's own data, or delete their account."""

from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts import export as account_export
from accounts.forms import DeletionForm
from accounts.models import Player
from accounts.views.shortcuts import post_data
from games import account_deletion
from games.models import Game
from games.queries import export
from games.views.helpers import for_player


@require_safe
@never_cache
@for_player
def download(request: HttpRequest, player: Player) -> HttpResponse:
    now = timezone.now()
    data = {"exported_at": now, **account_export.account_data(player), **export.player_data(player)}
    for _, more in account_deletion.exporting.send(Player, player=player):
        data |= more if isinstance(more, dict) else {}
    return JsonResponse(
        data,
        json_dumps_params={"indent": 2, "ensure_ascii": False},
        headers={"Content-Disposition": f'attachment; filename="rally-post-{now:%Y-%m-%d}.json"'},
    )


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@for_player
def delete_account(request: HttpRequest, player: Player) -> HttpResponse:
    form = DeletionForm(post_data(request))
    if not form.is_valid():
        running = player.seats.filter(game__status=Game.Status.RUNNING, resigned=False).count()
        return render(request, "accounts/delete.html", {"form": form, "running": running})
    account_deletion.delete_account(player, timezone.now())
    auth.logout(request)
    messages.success(request, "Your account is deleted. Thank you for playing.")
    return redirect("home")
