"""Looking up tiles, personas and the rules by mail."""

import pytest

from games.engines.core import lines
from games.engines.core.errors import Illegal, Unreadable
from games.engines.steam_works.content.box import POWERS
from games.engines.steam_works.content.descriptions import effect_text
from games.engines.steam_works.title import TITLE

ENGINE = TITLE.fullest_engine()


def test_a_tile_is_told_whole_by_a_part_of_its_name():
    text = ENGINE.card("  INFLAT.")
    assert text.startswith("Inflator (Age III component, ")
    for words in ("its owner takes 1 prestige", "Takes steam", "Scores 1", "In orders: inflator."):
        assert words in text


def test_a_persona_is_told_on_both_sides_unless_one_is_named():
    a, b = ENGINE.card("eva").split("\n\n")
    assert a.startswith("Eva A starts with £")
    assert "electrical sources, when placing or passing" in b
    assert "Space p3: Pay £1 to build a device of 2 tiles." in b
    assert ENGINE.card("Eva B") == ENGINE.card("eva side b") == b


def test_everything_is_found_by_its_name_and_its_word_and_no_answer_reads_as_an_order():
    answers = [TITLE.rules_in_brief()]
    for key, entry in (ENGINE.content.tiles | ENGINE.content.personas).items():
        answers.append(ENGINE.card(entry.name))
        assert answers[-1].startswith(entry.name)
        assert answers[-1] == ENGINE.card(key)
    readings = [lines.read(text, ENGINE.parse) for text in answers]
    assert [found for reading in readings for found in (*reading.lines, *reading.misses)] == []


def test_the_brief_rules_give_the_wages():
    assert "cost £0, £1, £2 and £" in TITLE.rules_in_brief()


@pytest.mark.parametrize(
    ("name", "error", "answer"),
    [
        ("condesner", Unreadable, "Do you mean condenser"),
        ("organ", Unreadable, "could be anthem or crescendo"),
        ("zzzz", Illegal, "Write a word of its name"),
        ("chrome eva", Unreadable, "Name one tile or persona"),
        ("?", Unreadable, "Say which tile or persona"),
    ],
)
def test_a_name_that_finds_no_one_thing_gets_a_suggestion(name, error, answer):
    with pytest.raises(error, match=answer):
        ENGINE.card(name)


def test_an_effect_is_by_power_just_when_its_words_change_with_the_power():
    for key, effect in ENGINE.content.effects.items():
        assert effect.by_power == (len({effect_text(effect, [p]) for p in POWERS}) > 1), key
