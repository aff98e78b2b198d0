"""Connect a table to its group's chat, or disconnect it."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts.models import Player
from games.errors import RequestError
from games.lobby import chat_channel
from games.views.helpers import for_player, game_or_404

CONNECTED = "Connected. A greeting is on its way to the chat."
DISCONNECTED = "Disconnected. The chat will hear no more."


@require_POST
@for_player
def change(request: HttpRequest, player: Player, name: str) -> HttpResponse:
    game, action = game_or_404(name, player)[0], request.POST.get("action")
    setup, typed = chat_channel.setup(game.pk, player), request.POST.get("webhook", "")
    try:
        if action == "connect" and setup.may_connect:
            chat_channel.connect(game, player, chat_channel.read(player, typed))
            messages.success(request, CONNECTED)
        elif action == "disconnect":
            chat_channel.disconnect(game, player)
            messages.success(request, DISCONNECTED)
        else:
            raise Http404
    except RequestError as error:
        if action == "connect":
            context = {"name": game.name, "setup": setup, "typed": typed, "error": str(error)}
            return render(request, "games/channel.html", context)
        messages.error(request, str(error))
    return redirect(game)
