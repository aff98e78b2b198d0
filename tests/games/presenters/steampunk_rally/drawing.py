"""Draws the race's own part of the table for a turn, with no site."""

import lxml.html
from django.template import engines

from games.presenters.steampunk_rally.presenter import RallyPresenter
from tests.support.templates import BARE_PAGE, bare_table

_TABLE = """
<div id="board">{% include "steampunk_rally/table/board.html" %}</div>
{% if board.position.choices %}
  <div id="turn">{% include "steampunk_rally/table/prompt.html" %}</div>
  <div id="actions">{% include "steampunk_rally/table/actions.html" %}</div>
{% endif %}
{% if sheet %}
  <div id="sheet">{% include "steampunk_rally/table/sheets/" ~ sheet ~ ".html" %}</div>
{% endif %}
"""
_template = engines["jinja2"].from_string(_TABLE)


def board_of(turn, *, watching=False, aids=True):
    engine, state = turn.engine, turn.state
    seen = engine.observe(state, *((None, None) if watching else (turn.seat, turn.turn_state)))
    choices = [] if watching else engine.choices(state, turn.turn_state)
    names = [f"Racer {seat}" for seat in range(len(state.racers))]
    return RallyPresenter(engine).board(seen, choices, names, aids=aids)


def table_of(turn, sheet="", *, watching=False, aids=True):
    board = board_of(turn, watching=watching, aids=aids)
    seen = board.position.seen
    table = bare_table(observation=seen, board=board, steps=turn.steps, submitted=turn.submitted)
    context = BARE_PAGE | {"board": board, "table": table, "sheet": sheet}
    return lxml.html.fromstring(f"<main>{_template.render(context)}</main>")


def lines_in(element):
    return element.xpath(".//button[@name='text']/@value")
