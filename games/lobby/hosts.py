"""Who may change a game's pace or call it off, and whether the others must agree."""

from datetime import timedelta

from accounts.models import Player
from games import rate_limits
from games.errors import RequestError
from games.models import Channel, Game, Order, Seat
from games.play import control
from games.play.hosting import succession

CHANGES_A_DAY = 10  # to one game's settings, since each is mailed to the table


def check_may_ask(game: Game, player: Player, what: str) -> None:
    """`what` is the act, such as "call it off". In a running game with no host, any player may."""
    if game.status != Game.Status.OPEN:
        control.check_running(game)
    if game.tournament_name:
        control.check_casual_game(game, what)
    if game.host is None and game.seats.filter(player=player).exclude(Seat.LEFT).exists():
        control.check_running(game)
        return
    if game.host != player:
        ask = f" Ask {game.host.name}." if game.host else ""
        raise RequestError(f"Only the host can {what}.{ask}")
    if succession.host_has_left(game):
        raise RequestError(f"You have left your seat in {game}, so you cannot {what}.")


def decides_alone(game: Game, player: Player) -> bool:
    """While no other person has made a move, in person or by a bot that they asked to cover."""
    channels = [*Channel.of_own_turns(), Channel.COVER]
    moves = Order.objects.filter(hand__phase__game=game, channel__in=channels).exclude(steps=[])
    own = game.seats.filter(player=player, had_substitute=False)
    return game.host == player and not moves.exclude(hand__seat__in=own).exists()


def may_slow_down(game: Game, player: Player) -> bool:
    """By a moderate step, unasked. Only once, or many small steps would stop the clock."""
    return game.host == player and not game.slowed_from


def count_change(game: Game) -> None:
    refusal = f"The settings of {game} have changed {CHANGES_A_DAY} times today. Try tomorrow."
    day = timedelta(days=1)
    rate_limits.spend(f"settings:{game.pk}", limit=CHANGES_A_DAY, per=day, refusal=refusal)
