"""Seeded floods of text: nothing may crash, hang or half apply."""

import subprocess
import sys
from random import Random

import pytest

from games.engines.core import lines
from games.engines.core.contract import Step
from games.engines.core.errors import OrderError
from games.engines.core.turn import parse_stored
from games.engines.steampunk_rally.orders.grammar import FORMS
from games.engines.steampunk_rally.orders.keywords import ANSWERS
from tests import ROOT
from tests.games.engines.steampunk_rally.table import Table, drafting, racing, venting

TRACK = "coal-mine ( rails 3 | glaciers crowd steam-pony ) jump 3 3 finish ."
DICE = ("h1", "h5", "s2", "s6", "e3", "h0", "e9", "heat", "all heat", "best steam", "all e", "h٣")
CARDS = ("a", "d", "1", "2", "3", "99", "wheel", "cap", "paddle", "fan", "cage", "purse", "eve")
JUNK = (*",,,:;.?!\n\0\ud800²ßİ", "", "on", "by 2", "to 6", "and", "first", "lose", "1:a1", "try")
SLOTS = {"D": DICE, "C": CARDS, "A": tuple(ANSWERS), "V": tuple(FORMS)}
SLOTS["X"] = (*DICE, *CARDS, *ANSWERS, *JUNK, *JUNK)
PATTERNS = (
    *("V", "V X", "V X X", "V X X X X", "X X X", "V C", "V D", "V D D", "sell C dice", "undo"),
    *("use D on C", "use D D on C , A", "use D on C , discard D on C", "use D on C , C first"),
    *("bulb A", "choose A", "choose A , A", "choose pay D", "choose lose C", "choose discard D"),
    *("play C", "play C if needed", "vent D on C by 2", "scrap C , C", "try V D", "undo all"),
)
# Each would take longer than the age of the universe in a pattern that can backtrack.
LONG_LINES = """
from games.engines.core.lines import MAX_CHARACTERS, MAX_LINE, read
from games.engines.steampunk_rally.orders.grammar import FORMS
from games.engines.steampunk_rally.title import TITLE
parse = TITLE.engine(TITLE.content(TITLE.check({}, 2))).parse
units = ("1:a11", "1:a1 ", "h 1 ", "heat die ", "e, and ", "a ", "on ", "by 2 ", ", ", "try ")
units += ("ok ", "the ", "1 ", "for ", "cogs ", "then ", "and done", "- ", "please ", "ﷺ", "first ")
for unit in units:
    for start in ("", *(f"{verb} " for verb in FORMS), "use h1 on ", "vent h1 on "):
        read(start + unit * (900 // len(unit)) + "x:", parse)
    read(unit * (MAX_CHARACTERS // len(unit)), parse)
print("read")
"""


def some_line(rng):
    words = rng.choice(PATTERNS).split()
    return " ".join(rng.choice(SLOTS[word]) if word in SLOTS else word for word in words)


def some_player(rng):
    if (position := rng.choice([racing, racing, racing, venting, drafting, None])) is None:
        return Table().players[0]
    _, ada, _ = position(TRACK)
    return ada.has(
        *("wheel: h5", "paddle", "fan", "left cap", "top cap", "tank", "fuse", "wheel"),
        pool="h1 h5 h5 s2 s6 e3" if position is racing else "h s e",
        stash=["cage", "purse", "sprint"],
        cogs=3,
        gauge=rng.choice([0, -6]),
        space=rng.randrange(6),
    )


@pytest.mark.parametrize("seed", range(4))
def test_no_text_crashes_a_turn_and_what_stood_replays_to_the_same_draft(seed):
    rng, stood = Random(seed), 0
    for _ in range(30):
        player = some_player(rng)
        engine, state, turn = player.table.engine, player.table.state, player.turn
        for _ in range(80):
            if turn.apply_lines(lines.read(some_line(rng), engine.parse).moves, rng).made:
                stood += 1
                replayed = engine.turn_state(state, player.seat)
                for line in turn.steps:
                    engine.apply(state, replayed, parse_stored(engine, line))
                assert replayed == turn.turn_state
    assert stood > 50


@pytest.mark.parametrize("seed", range(4))
def test_a_refused_step_changes_nothing_and_says_why(seed):
    rng, refusals = Random(seed), []
    for _ in range(30):
        player = some_player(rng)
        engine, state, turn_state = player.table.engine, player.table.state, player.turn.turn_state
        text = "\n".join(some_line(rng) for _ in range(70))
        for line in lines.read(text, engine.parse).lines:
            if isinstance(line.order, Step):
                before = turn_state.copy()
                try:
                    engine.apply(state, turn_state, line.order)
                except OrderError as error:
                    refusals.append(str(error))
                    assert turn_state == before
    assert len(refusals) > 500
    assert all(message.endswith((".", "?")) for message in refusals)


def test_no_characters_crash_the_reader_or_come_back_unprintable():
    rng, parse = Random(0), Table().engine.parse
    for _ in range(2000):
        noise = (chr(rng.randrange(rng.choice([0x80, 0x3000, 0x110000]))) for _ in range(6))
        reading = lines.read(f"{rng.choice([*FORMS, 'say', ''])} {''.join(noise)}", parse)
        assert all(line.replace("\u200c", "").isprintable() for line in reading.transcript)


def test_no_long_line_makes_a_pattern_blow_up(subprocesses):
    # A runaway match cannot be interrupted, so it gets a process that can be given up on.
    root = ROOT
    command = [sys.executable, "-c", LONG_LINES]
    assert subprocess.check_output(command, cwd=root, timeout=300, text=True) == "read\n"
