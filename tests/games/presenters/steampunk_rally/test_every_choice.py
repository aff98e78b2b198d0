"""Over real games, every step that the engine allows can be tapped, and every button is legal."""

import re
from random import Random

import pytest
from msgspec.structs import replace

from games.engines.core.contract import Done
from games.engines.core.turn import Turn, parse_stored
from games.engines.steampunk_rally.rules import invention, steps
from games.engines.steampunk_rally.rules.lookup import find_part
from games.engines.steampunk_rally.title import TITLE
from games.presenters.steampunk_rally.end_of_turn import EndOfTurn
from tests.games.presenters.steampunk_rally.drawing import board_of, lines_in, table_of

FUSION = {"edition": "fusion", "events": "on", "projects": "on"}
COMMON = {"Use", "Bulb", "Vent", "Play", "Raise", "Reroll", "Choose", "Discard", "Arrange", "Scrap"}
ROUNDS = 5


def positions(options, seats):
    """The first seat's turn, each time that it has a new mix of kinds of step after a pick."""
    options = TITLE.check(options, seats)
    engine, bot, rng = TITLE.engine(TITLE.content(options)), TITLE.bot("steady"), Random(0)
    state, met = engine.setup(options, seats, "every choice"), set()
    while state.pending and state.round <= ROUNDS:
        turns = {seat: Turn.open(TITLE, engine, state, seat) for seat in state.pending}
        for seat, turn in turns.items():
            while legal := engine.choices(state, turn.turn_state):
                seen, kinds = engine.observe(state, seat, turn.turn_state), set(map(type, legal))
                playing = seen.wait in ("pick", "race") and steps.Sell not in kinds
                if playing and (key := (state.round, frozenset(kinds))) not in met:
                    met.add(key)
                    yield turn, legal
                turn.apply(bot(engine, seen, legal, rng), rng)
        engine.resolve(state, {seat: turn.turn_state for seat, turn in turns.items()})


def is_offered(turn, step, offered):
    """Whether a button plays the step, or is an honest equivalent."""
    racer, content = turn.turn_state.racer, turn.engine.content
    match step:
        case steps.Use() | steps.Bulb() | steps.Play() | steps.Reveal():
            # A button may also answer what the step would go on to ask.
            return any(
                replace(other, answers=step.answers) == step and {*step.answers} <= {*other.answers}
                for other in offered
                if type(other) is type(step)
            )
        case steps.Scrap((name,)):
            first = invention.scrap_order(content, racer)[0]
            named = {other.parts[0] for other in offered if isinstance(other, steps.Scrap)}
            return name in named or find_part(name, racer.parts) is first
        case steps.Store(dice) if racer.debt:
            # Damage may leave less storage, so several steps may come to the same.
            end = EndOfTurn(board_of(turn).position.previewer.actor)
            stores = [other.dice for other in offered if isinstance(other, steps.Store)]
            ways = [None, *([die[0] for die in other] for other in stores)]
            kept = [sorted(end.stored(way)) for way in ways]
            return sorted(end.stored([die[0] for die in dice])) in kept
        case Done() if step not in offered:
            [opening] = table_of(turn).xpath("//*[@id='main-button']/@value")
            later = turn.copy()
            later.apply(parse_stored(turn.engine, opening), Random(0))
            return "done" in lines_in(table_of(later))
    return step in offered


@pytest.mark.parametrize(
    ("options", "seats", "rarer"),
    [
        ({"track": "hoverdrome"}, 3, {"IfHit", "Store"}),
        (FUSION | {"track": "mars", "express": "on"}, 3, {"Roll", "Run", "Lower", "GearUp"}),
        (FUSION | {"track": "machu-picchu"}, 1, {"Run", "Lower"}),
    ],
    ids=["classic", "express", "solo"],
)
def test_every_choice_has_a_button_on_a_piece_and_no_order_language_shows(options, seats, rarer):
    kinds = set()
    for turn, legal in positions(options, seats):
        page = table_of(turn, "machine")
        for hand in page.find_class("hand"):
            hand.drop_tree()
        offered = [parse_stored(turn.engine, line) for line in lines_in(page)]
        assert not [turn.engine.format(s) for s in legal if not is_offered(turn, s, offered)]
        for step in offered:
            turn.copy().apply(step, Random(0))
        pieces = page.xpath("//button[not(ancestor::*[@popover])]/@popovertarget")
        assert set(pieces) == set(page.xpath("//*[@popover]/@id"))
        assert not re.search(r"\b[hsef]\d\b", " ".join(page.itertext()))
        kinds |= {type(step).__name__ for step in legal}
    assert (COMMON | rarer) - kinds == set()
