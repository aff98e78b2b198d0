"""Draw a Steam Works mail from a position, with no database."""

from django.template.loader import render_to_string

from games.engines.steam_works.title import TITLE
from games.presenters.steam_works.presenter import WorksPresenter
from tests.games.engines.steam_works.table import Table
from tests.support.templates import BARE_MAIL, bare_table

ENGINE = TITLE.fullest_engine()
NAMES = ["Ada", "Bea", "Cy", "Di", "Ed"]
STATUS = {"wants_status": True}


def board_of(state, seat, turn_state=None, names=NAMES, aids=True):
    choices = ENGINE.choices(state, turn_state) if turn_state else []
    seen = ENGINE.observe(state, seat, turn_state)
    return WorksPresenter(ENGINE).board(seen, choices, names[: len(state.works.players)], aids=aids)


def render(board, name="board.txt", **context):
    table, game = bare_table(aids=True, queueing=True), "brass-otter" if "brief" in name else ""
    context = {"board": board, "table": table, "game": game, "reply_to": "a@example.org"} | context
    return render_to_string(f"steam_works/mail/{name}", BARE_MAIL | context)


def mail(table, /, name="board.txt", aids=True, **context):
    turn_state = table.turn.turn_state if table.turn else ENGINE.turn_state(table.state, 0)
    return render(board_of(table.state, 0, turn_state, aids=aids), name, **context)


def busy():
    table = Table(age=3).hold("clockwork steam steam electrical monetiser alarm iterator steamwork")
    table.device("electrical manufacturer").device("steam turbine", owner=1)
    return table.device("steam expander").device("clockwork monetiser", owner=2)
