"""The matcher, on the race's small set of cards and on Steam Works."""

from itertools import cycle
from random import Random

import pytest

from games.engines.core import lines
from games.engines.core.free_text import effort
from games.engines.core.free_text.message import MessageText
from games.engines.core.free_text.reader import understand
from games.engines.core.turn import Turn, parse_stored
from games.engines.registry import TITLES
from tests.games.engines.steam_works.table import Table as Workshop
from tests.games.engines.steampunk_rally.table import Table, drafting, racing

NAMES = ["Sam", "Bea", "Widget", "Gasket"]


def read(turn, text, **known):
    return understand(MessageText(text, ["Sam Hill"], **known), turn.engine, NAMES, turn)


def played(turn, text):
    """The orders, or None if the writer is asked first."""
    found = read(turn, text)
    written = (turn.engine.format(line.order) for line in found.reading.lines)
    return None if found.doubts else "; ".join(written)


@pytest.fixture
def pick():
    _, me, _ = drafting()
    return me.has(hand=["rocket", "rack and pinion", "boiler", "head of steam"]).turn


@pytest.fixture
def race():
    _, me, _ = racing()
    parts = "rocket", "paddle", "boiler"
    return me.has(*parts, pool="h5 h4 s4 s1", cogs=3, stash=["sprint"]).turn


@pytest.mark.parametrize(
    ("text", "orders"),
    [
        ("Hi! I'll grab the Rocket, it looks handy. Cheers, Sam", "attach rocket"),
        ("B, the rack and pinion", "attach rack and pinion"),
        ("the last one please", "stash head of steam"),
        ("C for cogs", "sell boiler cogs"),
        ("Selling the boiler for the dice because I need them", "sell boiler dice"),
        ("Can I have the rocket?", "attach rocket"),
        ("attch b", "attach rack and pinion"),
        ("Take the rocket instead of the boiler", "attach rocket"),
        ("attach a\nThe boiler was tempting\nB", None),
        ("Sell the boiler", "sell boiler"),
        ("rocket or boiler", None),
        ("Take the rocket. Actually sell the boiler for cogs", None),
        ("Should I take the rocket?", None),
        ("If the boiler fits, attach the rocket", None),
        ("Don't take the rocket", ""),
        ("Bea took the rocket that I wanted", ""),
        ("Take care, everyone", ""),
        ("Well done Bea!", ""),
        ("Please", ""),
        ("Ooh a head of steam, save that one", "stash head of steam"),
        ("Another rocket for me, in case Bea wants it", "attach rocket"),
        ("Would you sell the boiler, dice not cogs?", "sell boiler dice"),
        ("anything but the boiler", None),
        ("Any of them apart from the boiler", None),
        ("I'll take whichever, but not the boiler", ""),
    ],
)
def test_a_pick(pick, text, orders):
    assert played(pick, text) == orders


@pytest.mark.parametrize(
    ("text", "orders"),
    [
        ("both heat dice on the rocket", "use h5 h4 on rocket"),
        ("5 on rocket 4 on boiler", "use h5 on rocket; use h4 on boiler"),
        (
            "fire the rocket with the 5 and the 4 on the boiler",
            "use h5 on rocket; use h4 on boiler",
        ),
        ("blue 4 into the paddle for cogs", "use s4 on paddle, cogs"),
        ("bump the 5 to a 6 and put it on the rocket", "raise h5; use h6 on rocket"),
        ("reroll the one", "reroll s1"),
        (
            "Play my boost, flip the light bulb for cogs, and that's it",
            "play sprint; bulb cogs; done",
        ),
        ("5 on the rocket. I'll save my cogs for next round. Done", "use h5 on rocket; done"),
        ("The fast one please, I need to catch up", "plan 2"),
        ("play it safe", "plan 1"),
        ("Option 3", "plan 3"),
        ("2", "plan 2"),
        ("Switch on and fire the sprint", None),
        ("use the 2", None),
        ("the 1", None),
        ("Plan 2 but don't use the boost", None),
        ("5 on the rocket and 2", None),
        ("use the 4", None),
        ("6 on the rocket, done", None),
        ("Chuck the lot at the spinny thing. Done", None),
        ("Done. Oh, and whack the big one on the rocket", None),
        ("just the bulb for cogs, im holding on to the 5. turn over", "bulb cogs; done"),
        ("Bump it up twice, then the 5 on the rocket", None),
        ("Safe travels!", None),
        ("Sprint can wait. 5 on the rocket", None),
        ("The sprint rests today", None),
        (
            "Bump h4, that makes them a 5 and a 5, then both on the rocket",
            "raise h4; use h5 h5 on rocket",
        ),
        ("5 on rocket 12", None),
        ("my lowest heat on the rocket", "use h4 on rocket"),
    ],
)
def test_a_race(race, text, orders):
    assert played(race, text) == orders


def test_nothing_is_suggested_that_was_ruled_out_or_leaves_out_the_card_named(pick, race):
    assert read(pick, "make it the rocket not the boiler").replies == [("attach rocket",)]
    assert {reply[0].split()[-1] for reply in read(race, "1 in the rocket").replies} == {"rocket"}


def test_fallbacks_for_an_inventor():
    turn = Table().players[0].turn
    first, second = [
        choice.wishes[0] for choice in turn.engine.choices(turn.state, turn.turn_state)[:2]
    ]
    text = f"{first.title()} please, or {second.title()} if he's taken"
    assert played(turn, text) == f"inventor {first} or {second}"


@pytest.mark.parametrize(
    ("text", "orders"),
    [
        ("A steam source for me", "use p2; take steam"),
        ("Visit Bea's Monetiser and take the £3", "use 1a"),
        ("take the chrome from the belt using device 2", "use 2a; take chrome with librarifier"),
        ("Let's make a device out of my distiller and a steam", "use p3; build distiller, steam"),
        ("Make a device from my sourcer and a steam", None),
        ("I'll pass this time and collect the wages", "pass"),
        ("use one of Bea's", None),
        ("I won't pass, I'll take the £3 from my own one", ""),
        ("8 pounds and a steam", None),
        ("build both distillers with a steam", None),
    ],
)
def test_a_steam_works_turn(text, orders):
    table = Workshop().hold("steam sourcer distiller").belt("a", "rack chrome")
    table.powered("monetiser", owner=1).powered("librarifier", owner=1)
    table.works.belts[1][:] = [""] * len(table.works.belts[1])
    assert played(Turn.open(TITLES["steam-works"], table.engine, table.state, 0), text) == orders


@pytest.mark.parametrize("words", ["5, 4, 1, ", "the 4 raise on keep rocket 5 and ", "the 4\n"])
def test_a_message_with_endless_readings_is_refused_whole(race, words, monkeypatch):
    monkeypatch.setattr(effort, "LIMIT", effort.LIMIT // 10)
    found = read(race, "use h5 on rocket\n" + (words * 25 + "\n") * 18 + "done")
    assert found.reading.lines == []
    assert "too much to work out" in found.reading.misses[0].problem


def test_what_is_asked_owes_nothing_to_the_real_dice():
    answers = set()
    for face in range(1, 7):
        _, me, _ = racing()
        me.has("rocket", "paddle", pool="h1 s4", cogs=3).will_roll(face)
        found = read(me.turn, "reroll the 1, then the zap on the rocket, done")
        assert found.reading.lines == []
        answers.add(repr(found))
    assert len(answers) == 1


def test_words_after_a_roll_are_read_against_the_real_one():
    _, me, _ = racing()
    me.has("rocket", pool="h1", cogs=1).will_roll(6)
    assert played(me.turn, "reroll the 1 and put it on the rocket") == "reroll h1; use h6 on rocket"
    assert me.turn.steps == []


def whole_game(title, options, seed):
    """Each turn of a game between steady bots, with the steps that its bot made."""
    title = TITLES[title]
    options = title.check(options, 2)
    engine = title.engine(title.content(options))
    state = engine.setup(options, 2, seed)
    while seats := engine.pending(state):
        turn_states = {}
        for seat in seats:
            turn = Turn.open(title, engine, state, seat)
            fresh = turn.copy()
            turn.play_out(title.bot("steady"), Random(0))
            yield fresh, turn.steps
            turn_states[seat] = turn.turn_state
        engine.resolve(state, turn_states)


GAMES = [
    ("steampunk-rally", {}),
    ("steampunk-rally", {"edition": "fusion", "events": "on", "projects": "on"}),
    ("steam-works", {"personas": "draft"}),
]


@pytest.mark.slow(reason="whole games")
@pytest.mark.parametrize(("title", "options"), GAMES)
@pytest.mark.parametrize("between", ["\n", "; ", " "])
def test_exact_orders_mean_the_same_however_their_lines_are_broken(title, options, between):
    for turn, steps in whole_game(title, options, "exact"):
        if len(steps) <= lines.MAX_ORDERS and len(text := between.join(steps)) < lines.MAX_LINE:
            exact, found = turn.copy(), read(turn, text)
            exact.apply_lines(lines.read("\n".join(steps), turn.engine.parse).moves, Random(0))
            assert not turn.apply_lines(found.reading.moves, Random(0)).refused
            assert (found.doubts, turn.turn_state) == ([], exact.turn_state)


@pytest.mark.slow(reason="whole games")
@pytest.mark.parametrize(("title", "options"), GAMES)
def test_words_can_be_read_at_every_step_of_a_game_and_talk_is_never_a_move(title, options):
    talk = cycle(["Well played, Bea!", "Sorry all, busy week.", "Right, best of luck", "Take care"])
    for turn, steps in whole_game(title, options, "talk"):
        for step in steps[:6]:
            found = read(turn, next(talk))
            assert (found.reading.lines, found.doubts) == ([], [])
            turn.apply(parse_stored(turn.engine, step), Random(0))


MANGLES = [
    lambda rng, line: line.replace("use ", rng.choice(["", "whack ", "maybe use ", "uze "])),
    lambda rng, line: " ".join(rng.sample(line.split(), len(line.split()))),
    lambda rng, line: " ".join(w for w in line.split() if rng.random() < 0.7) or line,
    lambda rng, line: " ".join(rng.choice([w, w, "thingy"]) for w in line.split()),
    lambda rng, line: line[: (at := rng.randrange(len(line)))] + line[at + 1 :],
    lambda rng, line: f"{rng.choice(['Oh and', 'I suppose I had better', 'Erm,'])} {line} innit",
    lambda rng, line: " ".join(w[1:] if w[1:].isdigit() else w for w in line.split()),
    lambda rng, line: f"{line}?",
]


@pytest.mark.slow(reason="whole games")
@pytest.mark.parametrize(("title", "options"), GAMES[:2])
def test_no_race_is_ended_by_done_while_a_line_that_placed_dice_is_ignored(title, options):
    rng, asked, played_out = Random(14), 0, 0
    for turn, steps in whole_game(title, options, "mangled"):
        uses = [n for n, line in enumerate(steps) if line.startswith("use ")]
        for _ in range(12 if uses else 0):
            at, trial = rng.choice(uses), turn.copy()
            ending = rng.choice(["done", "Done.", "I'm done", "that's my turn"])
            trial.apply_lines(
                lines.read("\n".join(steps[:at]), turn.engine.parse).moves, rng, keep_open=True
            )
            before, written = len(trial.steps), [rng.choice(MANGLES)(rng, steps[at]), ending]
            text = rng.choice(["\n", ". ", ", "]).join(
                rng.choice([written, written, written[::-1]])
            )
            found = read(trial, text)
            trial.apply_lines(found.reading.moves, rng, keep_open=bool(found.doubts))
            assert trial.steps[before:] != ["done"], text
            asked += bool(found.doubts)
            played_out += trial.submitted
    assert min(asked, played_out) > 15
