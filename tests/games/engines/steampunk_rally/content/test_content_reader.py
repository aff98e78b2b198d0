import pytest

from games.engines.core.errors import ContentError
from games.engines.steampunk_rally.content.box import CardData
from games.engines.steampunk_rally.rules.content_reader import CardError, read_card, read_content
from tests.games.engines.steampunk_rally.small_set import SALE, document, part

ROAD = ". . finish ."


@pytest.mark.parametrize(
    ("track", "answer"),
    [
        (". . .", "one 'finish'"),
        (". ( . | . finish .", "closed forks"),
        (". moat finish .", "'moat' is not a space"),
        (". finish . ( . | . . ) .", "before the line"),
        (". ( . | . ) ( . | . ) . finish .", "a space before it"),
    ],
)
def test_a_track_that_cannot_be_raced_is_refused(track, answer):
    with pytest.raises(ContentError, match=answer):
        read_content(document(track))


def test_middle_tiles_must_join_in_any_order():
    middle = ["( . | . ) .", ". .", ". ( . | . )"]
    tiles = {"name": "Test", "start": ".", "middle": middle, "finish": ". finish .", "end": "."}
    with pytest.raises(ContentError, match="a space before it"):
        read_content(document(tiles))


@pytest.mark.parametrize(
    ("card", "answer"),
    [
        (part("Nuts, Bolts"), "could not name it"),
        (part("X"), "could not name it"),
        (part("99"), "could not name it"),
        (part("Frame"), "Two cards are named"),
        (part("Brick", valves=""), "needs a valve"),
        (part("Brick", "heat", "", "cog"), "go together"),
        (part("Brick", "heat", 2), "each needs one"),
        (part("Brick", "magic", 2, "cog"), "names no dice"),
    ],
)
def test_a_card_that_cannot_be_played_is_refused(card, answer):
    with pytest.raises(ContentError, match=answer):
        read_content(document(ROAD, gold=[card | SALE]))


def test_every_fault_of_a_card_comes_with_its_field():
    with pytest.raises(CardError) as error:
        read_card("gold", CardData("Brick", valves="middle", slots="heat", effect="magic"))
    assert set(error.value.faults) == {"valves", "needs", "effect", "dice", "cogs"}
