"""Run by `rally shell` on the site under test. Each prints JSON."""

import io
import json
from pathlib import Path

from django.core.management import CommandError, call_command
from django.test import Client

from accounts import players
from accounts.auth import api_tokens
from games.models import Game, Order, Remark, Seat
from mailroom.models import IncomingMail, OutgoingMail, Trouble


def make_players(tables):
    made = []
    for number in range(tables):
        on_web = players.get_or_create_verified(f"web{number}@example.org", "Ada")
        by_mail = players.get_or_create_verified(f"post{number}@example.org", "Bea")
        # So that only the mails which a game depends on have to be drawn.
        on_web.digest_at, by_mail.receipts = "08:00", False
        on_web.save(), by_mail.save()
        (browser := Client()).force_login(on_web)
        made.append((api_tokens.issue(on_web), browser.cookies["sessionid"].value))
    print(json.dumps(made))


def audit():
    orders = Order.objects.values_list(
        "hand__phase__game", "hand__phase__number", "hand__seat__number", "channel"
    )
    found = {
        "orders": list(orders),
        "turns": list(Seat.objects.exclude(player=None).values_list("game", "number", "turns")),
        "said": list(Remark.objects.exclude(seat=None).values_list("game", "text")),
        "set aside": [
            *Game.objects.exclude(fault="").values_list("fault", flat=True),
            *(row.note for row in OutgoingMail.objects.filter(status="set_aside")),
            *(row.note for row in IncomingMail.objects.filter(status="set_aside")),
        ],
        "blamed": [
            *(row.note for row in Trouble.objects.all()),
            *OutgoingMail.objects.filter(kind="reminder").values_list("cause", flat=True),
        ],
        "verified": {path.stem: _verify(path) for path in Path("records").iterdir()},
    }
    print(json.dumps(found))


def _verify(path):
    try:
        call_command("verify", path, stdout=(said := io.StringIO()))
    except CommandError as error:
        return str(error)
    return said.getvalue()
