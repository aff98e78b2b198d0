"""Both titles' guides, over whole games with no site round them."""

import re
from collections import Counter
from random import Random
from typing import Any, NamedTuple

import pytest

from games.engines import registry
from games.engines.core.turn import Turn, parse_stored
from games.engines.steam_works.rules import scoring
from games.engines.steam_works.rules import steps as works_steps
from games.engines.steam_works.title import TITLE as WORKS
from games.presenters.registry import presenter

RACE = registry.DEFAULT
NAMES = ["Ada", "Bea", "Cy", "Di"]
# Dice, spaces and belt places as orders write them, and what a slip in a sentence would leave.
NOTATION = re.compile(r"\b([hsef]\d|p\d|\d+[a-c]|[a-d]\d)\b|None|[{}]|  | [.,]|\.\.")
# What fits the dock of a phone.
LONGEST_LESSON, LONGEST_TIP = 185, 175

TABLES = {
    "first race": (RACE, RACE.first_game, 4),
    "express": (RACE, {"express": "on", "length": "short"}, 2),
    "solo": (RACE, {}, 1),
    "everything": (RACE, {"preset": "everything", "length": "short"}, 3),
    "expedition": (RACE, {"preset": "expedition", "length": "short"}, 2),
    "first works": (WORKS, WORKS.first_game, 4),
    "drafted works": (WORKS, {"personas": "draft"}, 2),
}


class Moment(NamedTuple):
    turn: Turn
    guide: Any
    phase: int


def moments(title, options, seats, seed):
    """Each point at which the first seat must move. The caller makes a step, and bots the rest."""
    options = title.check(options, seats)
    engine = title.engine(title.content(options))
    state, rng, phase = engine.setup(options, seats, seed), Random(seed), 0
    while pending := engine.pending(state):
        turns, phase = {seat: Turn.open(title, engine, state, seat) for seat in pending}, phase + 1
        for seat, turn in turns.items():
            while not (seat or turn.submitted):
                seen = engine.observe(state, seat, turn.turn_state)
                choices = engine.choices(state, turn.turn_state)
                board = presenter(title, engine).board(seen, choices, NAMES[:seats])
                yield Moment(turn, board.guide, phase)
            turn.play_out(title.bot("steady"), rng)
        engine.resolve(state, {seat: turn.turn_state for seat, turn in turns.items()})


def follow(moment):
    """Press the button that the guide points at. An illegal line raises."""
    tip = moment.guide.explain(moment.guide.suggest())
    [made] = moment.turn.apply(parse_stored(moment.turn.engine, tip.lines[0]), Random(0))[-1:]
    return tip, made


def check_wording(tip):
    words = f"{tip.label}. {tip.reason}"
    assert tip.label[0].isupper(), words
    assert re.fullmatch(r"[A-Z]\S* .{8,}\.", tip.reason), words
    assert not NOTATION.search(words), words
    assert tip.label.lower() not in tip.lines or tip.label.split()[0] != "Choose", words


@pytest.mark.parametrize("table", TABLES)
def test_every_suggestion_is_a_legal_step_in_words_with_a_reason(table):
    for moment in moments(*TABLES[table], table):
        assert moment.guide.due <= {lesson.key for lesson in moment.guide.lessons}
        tip, _ = follow(moment)
        check_wording(tip)
        assert tip.final or not moment.turn.submitted
        if table.startswith("first"):
            assert len(tip.label + tip.reason) <= LONGEST_TIP, tip


@pytest.mark.parametrize("table", TABLES)
def test_any_step_that_a_hint_could_hold_has_words(table):
    rng = Random(table)
    for moment in moments(*TABLES[table], "hints"):
        turn = moment.turn
        choices = turn.engine.choices(turn.state, turn.turn_state)
        for step in {type(step): step for step in rng.sample(choices, len(choices))}.values():
            check_wording(moment.guide.explain(step))
        turn.apply(moment.guide.suggest(), rng)
        if moment.phase > 24:
            break


@pytest.mark.parametrize("table", TABLES)
def test_a_lesson_is_two_or_three_short_sentences(table):
    for lesson in next(moments(*TABLES[table], "lessons")).guide.lessons:
        assert len(lesson.heading + lesson.text) <= LONGEST_LESSON, lesson
        assert 2 <= lesson.text.count(".") <= 3, lesson


def test_whoever_follows_the_guide_moves_in_the_first_round_by_placing_a_die():
    for seed in range(100):
        lines = []
        for moment in moments(*TABLES["first race"], f"start {seed}"):
            if moment.turn.state.round > 1:
                break
            lines.append(follow(moment)[1].line)
        me = moment.turn.state.racers[0]
        assert me.space > 0, (seed, lines)
        assert any(line.startswith("use ") for line in lines), (seed, lines)


def test_cogs_are_taught_before_the_guide_spends_one_on_a_die_in_the_first_round():
    spent = 0
    for seed in range(30):
        taught = set()
        for moment in moments(*TABLES["first race"], f"start {seed}"):
            if moment.turn.state.round > 1:
                break
            taught |= moment.guide.due
            if follow(moment)[1].line.startswith(("reroll ", "raise ")):
                assert "cogs" in taught, seed
                spent += 1
    assert spent


def test_what_the_races_reasons_promise_comes_true():
    checked = Counter()
    for seed in "abcd":
        for moment in moments(*TABLES["first race"], seed):
            cogs = moment.turn.turn_state.racer.cogs
            tip, made = follow(moment)
            racer = moment.turn.turn_state.racer
            facts = {
                r"You move (\d+) space": sum(e.facts[0] for e in made.events if e.kind == "moved"),
                r"Your gauge goes to ([-+\d]+)": racer.gauge,
                r"You get .*?(\d+) cog": racer.cogs - cogs,
                r"It costs (\d+) cog": cogs - racer.cogs,
            }
            for promise, fact in facts.items():
                if said := re.search(promise, tip.reason):
                    assert int(said[1]) == fact, tip
                    checked[promise] += 1
    assert len(checked) == len(facts)


def test_a_space_in_steam_works_brings_the_prestige_that_was_promised():
    kept = 0
    for seed in "ab":
        for moment in moments(*TABLES["first works"], seed):
            turn, step = moment.turn, moment.guide.suggest()
            content = turn.engine.content
            tip, _ = follow(moment)
            if isinstance(step, works_steps.Use | works_steps.Pass):
                said = re.search(r"gain (\d+) prestige", tip.reason)
            if turn.submitted and said:
                before = scoring.score(content, turn.state.works, 0).total
                gained = scoring.score(content, turn.turn_state.works, 0).total - before
                assert gained == int(said[1]) or (turn.fixed and gained > int(said[1]))
                kept += 1
    assert kept > 10
