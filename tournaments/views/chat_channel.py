"""Connect an event to its group's chat, or disconnect it."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from accounts.models import Player
from games.lobby import chat_channel
from games.views.chat_channel import CONNECTED, DISCONNECTED
from notifications import groups
from tournaments import channel
from tournaments.locking import locked_briefly
from tournaments.models import Tournament
from tournaments.views.helpers import for_organiser, showing_refusals


@require_POST
@for_organiser
def change(request: HttpRequest, player: Player, tournament: Tournament) -> HttpResponse:
    action, group = request.POST.get("action"), channel.group(tournament)
    with showing_refusals(request):
        if action == "connect":
            address = chat_channel.read(player, request.POST.get("webhook", ""))
            with locked_briefly(tournament), chat_channel.as_request_errors():
                groups.connect(
                    group, player, address, greeting=channel.GREETING, event=tournament.pk
                )
            messages.success(request, CONNECTED)
        elif action == "disconnect":
            groups.disconnect(group)
            messages.success(request, DISCONNECTED)
        else:
            raise Http404
    return redirect("event_settings", tournament.slug)
