"""Looking up cards, inventors and the rules."""

import pytest

from games.engines.core import lines
from games.engines.core.errors import Ambiguous, Illegal, Unreadable
from games.engines.steampunk_rally.title import TITLE

CONTENT = TITLE.content({"edition": "classic"})
ENGINE = TITLE.engine(CONTENT)


def test_a_card_is_told_whole_by_a_part_of_its_name():
    text = ENGINE.card("  THERMOC.")
    assert text.startswith("Thermocouple (silver part")
    for words in ("1 heat slot, any die: 1 cog + 1 electricity die.", "Valves: ", "Sells for "):
        assert words in text


def test_an_inventor_comes_with_the_cockpit_and_the_part():
    person, cockpit, part = ENGINE.card("marconi").splitlines()
    assert person.startswith("Guglielmo Marconi. ")
    assert cockpit.startswith("Wireless Cabin (cockpit of Marconi). Bulb: ")
    assert part == ENGINE.card("induction")


def test_every_card_and_inventor_is_found_by_its_name_and_no_answer_reads_as_an_order():
    answers = [TITLE.rules_in_brief()]
    for entry in (*ENGINE.content.cards.values(), *ENGINE.content.inventors.values()):
        answers.append(ENGINE.card(entry.name))
        assert answers[-1].startswith(getattr(entry, "full_name", entry.name))
    assert [found for text in answers for found in lines.read(text, ENGINE.parse).lines] == []


@pytest.mark.parametrize(
    ("name", "error", "answer"),
    [
        ("flyweel", Illegal, "Did you mean Flywheel"),
        ("marcony", Illegal, "Did you mean Marconi"),
        ("zzzz", Illegal, "Write a word of its name"),
        ("therm", Ambiguous, "Thermocouple or Thermite"),
        ("s", Ambiguous, r"or \d+ others"),
        ("?", Unreadable, "Say which card"),
    ],
)
def test_a_name_that_finds_no_one_card_gets_a_suggestion(name, error, answer):
    with pytest.raises(error, match=answer):
        ENGINE.card(name)
