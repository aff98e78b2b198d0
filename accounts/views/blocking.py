"""Blocking a player, which asks first, and unblocking them."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts import blocks
from accounts.models import Player
from accounts.views import shortcuts


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
@never_cache
def block(request: HttpRequest, pk: int) -> HttpResponse:
    """Unblocking posts here too, so that signing in again comes back to a page."""
    player, other = shortcuts.current_player(request), get_object_or_404(Player, pk=pk)
    if request.POST.get("action") == "unblock":
        return _unblock(request, player, other)
    if other == player or not other.is_active:
        raise Http404
    if request.method == "POST":
        try:
            blocks.block(player, other=other)
            messages.success(request, f"You have blocked {other.name}. They are not told.")
        except blocks.BlockError as error:
            messages.error(request, str(error))
    elif other.pk not in blocks.blocked_ids(player):
        return render(request, "accounts/block.html", {"player_id": pk, "name": other.name})
    return redirect("player", pk)


def _unblock(request: HttpRequest, player: Player, other: Player) -> HttpResponse:
    if other.pk in blocks.blocked_ids(player):
        blocks.unblock(player, other=other)
        messages.success(request, f"You have unblocked {other.name}.")
    return shortcuts.redirect_to_next(request, "profile")
