"""What has happened in a game: its log and, once it is over, its replay and record."""

import msgspec
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import Player
from games.models import Game
from games.queries import history, log
from games.queries.proof import proof
from games.queries.replay import Replay
from games.queries.table import table
from games.views.chart import chart
from games.views.helpers import for_player, game_or_404, wants_fragment


@require_safe
@never_cache
@for_player
def log_page(request: HttpRequest, player: Player, name: str) -> HttpResponse:
    game, seat = game_or_404(name, player)
    if not game.has_board:
        return redirect(game)
    view, newest_first = table(game, seat), request.GET.get("order") != "oldest"
    rounds = log.rounds(game, seat, view.names, newest_first=newest_first, reader=player)
    context = {"table": view, "rounds": rounds, "newest_first": newest_first}
    return render(request, "games/log.html", context)


@require_safe
@never_cache
@for_player
def replay_page(request: HttpRequest, player: Player, name: str) -> HttpResponse:
    """A step at a time, with the chart and the proof of the seed."""
    game, seat = game_or_404(name, player)
    if game.status == Game.Status.CANCELLED:
        return redirect(game)
    view = table(game, seat)
    if (record := history.record(game)) is None:
        return render(request, "games/replay/not_yet.html", {"table": view}, status=409)
    replay = Replay(game, seat, view.names)
    numbers = {str(number): number for number, _ in replay.contents}
    if (number := numbers.get(request.GET.get("step", "1"))) is None:
        raise Http404
    context = {
        "table": view,
        "contents": replay.contents,
        "rounds": replay.rounds() if view.title.in_turns else [],
        "step": replay.step(number),
        "previous": numbers.get(str(number - 1)),
        "next": numbers.get(str(number + 1)),
    }
    if wants_fragment(request):
        return render(request, "games/replay/step.html", context)
    ranking = [standing.seat for standing in record.result.standings]
    context |= {"chart": chart(replay.round_ends(), view.names, ranking), "proof": proof(record)}
    return render(request, "games/replay/page.html", context)


@require_safe
@for_player
def download_record(request: HttpRequest, player: Player, name: str) -> HttpResponse:
    if (record := history.record(game_or_404(name, player)[0])) is None:
        raise Http404
    headers = {"Content-Disposition": f'attachment; filename="{record.name}.json"'}
    return HttpResponse(msgspec.json.encode(record), "application/json", headers=headers)
