"""Two short marks that change whenever a page would. They show only who has submitted."""

from dataclasses import dataclass
from zlib import crc32

from games.models import Game, Hand, Seat
from games.reading import hints


@dataclass(frozen=True)
class Pulse:
    turn: str  # the phase and the viewer's own order, queue and hint
    others: str  # who is awaited, and the chat
    brisk: bool  # only bots, the resolver or a hint are awaited, so news is moments away


def take(game: Game, viewer: Seat | None) -> Pulse:
    if not game.phase_number:
        seats = game.seats.values_list("player", "bot")
        filled = "".join(str(int(bool(player or bot))) for player, bot in seats)
        return Pulse(f"0.{game.status}", filled, brisk=False)
    hands = Hand.objects.filter(phase__game=game, phase__number=game.phase_number)
    rows = list(hands.order_by("pk").values_list("seat", "awaited", "seat__bot", "order__revision"))
    revision = next((row[3] for row in rows if viewer and row[0] == viewer.pk), None) or 0
    awaited = "".join(str(int(row[1])) for row in rows)
    playing = viewer is not None and not viewer.bot
    due = viewer and any(row[0] == viewer.pk and row[1] for row in rows)
    hint = hints.asked(game, viewer.pk, revision) if viewer and due else None
    thinking = hint is not None and hint.status == "thinking"
    return Pulse(
        turn=f"{game.phase_number}.{revision}.{int(bool(game.fault))}.{int(playing)}"
        + (f".{crc32(repr(viewer.queue).encode())}" if viewer and viewer.queue else "")
        + (f".{hint.status}" if hint else ""),
        others=f"{awaited}.{game.remarks.count()}",
        brisk=game.status == Game.Status.RUNNING
        and not game.fault
        and (thinking or all(bot or not waiting for _, waiting, bot, _ in rows)),
    )
