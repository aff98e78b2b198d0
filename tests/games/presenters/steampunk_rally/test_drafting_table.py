"""Setting up and drafting, by the buttons that the table draws."""

from random import Random

import pytest
from django.contrib.staticfiles import finders
from msgspec.structs import replace

from games.engines.core import lines
from games.engines.steampunk_rally.content.box import built_in
from games.engines.steampunk_rally.title import TITLE
from games.presenters.steampunk_rally.portraits import portrait
from tests.games.engines.steampunk_rally.express.table import ExpressTable, building
from tests.games.engines.steampunk_rally.table import PROJECTS, Table, drafting, fusion
from tests.games.presenters.steampunk_rally.drawing import board_of, lines_in, table_of
from tests.support.pages import words

HAND = ["wheel", "pipe", "frame", "purse"]
INVENTORS = TITLE.engine(built_in("atomic")).content.inventors


def shown(player, id):
    return table_of(player.turn).get_element_by_id(id)


def tap(player, button):
    moves = lines.read(button.get("value"), player.turn.engine.parse).moves
    assert moves
    assert not player.turn.apply_lines(moves, Random(0), keep_open=True).refused


def use(player, letter, label):
    uses = shown(player, f"card-{letter}").find_class("uses")[0]
    [button] = (one for one in uses if one.get("aria-label", words(one)) == label)
    tap(player, button)


def stamps(player):
    cards = table_of(player.turn).find_class("small-card")
    found = [card.find_class("stamp") for card in cards]
    return [stamp[0].get("aria-label", words(stamp[0])) if stamp else "" for stamp in found]


def outline(player):
    return board_of(player.turn).outline


def test_every_inventor_has_a_portrait_of_their_own():
    files = {finders.find(portrait(inventor).file) for inventor in INVENTORS.values()}
    assert None not in files
    assert len(files) == len(INVENTORS)


def test_a_packs_inventor_gets_a_cameo_and_not_a_namesakes_face():
    pierre = replace(INVENTORS["curie"], full_id="pierre curie", full_name="Pierre Curie")
    assert (portrait(pierre).file, portrait(pierre).initials) == ("", "PC")
    assert words(table_of(Table().players[0].turn).find_class("cameo")[0]) == "DA"


def test_an_inventor_can_be_changed_until_the_main_button_hands_it_in():
    ada = Table().players[0]
    assert "disabled" in shown(ada, "main-button").attrib
    for number in (2, 3):
        tap(ada, shown(ada, f"inventor-{number}").find_class("primary")[0])
    assert (ada.turn.steps, ada.turn.submitted) == (["inventor cy"], False)
    assert [words(one.find("b")) for one in table_of(ada.turn).find_class("wished")] == ["✓ Cy"]
    tap(ada, shown(ada, "main-button"))
    assert ada.turn.submitted
    assert outline(ada) == ["You asked for Cy."]


def test_the_other_project_can_be_kept_instead():
    ada = Table(options=PROJECTS).start().players[0]
    for project in ada.hand:
        tap(ada, table_of(ada.turn).xpath("//article/button[@value]")[0])
        assert ada.project == project
    assert shown(ada, "main-button").get("value") == "done"


def test_a_tile_goes_on_a_tapped_space_and_can_be_moved_or_swapped():
    ada = Table(". . rails . . finish .", options={"placing": "on"}).start().players[0]
    page = table_of(ada.turn)
    assert [id[-1] for id in page.xpath("//*[starts-with(@id, 'spot-')]/@id")] == list("01345")
    assert lines_in(page.get_element_by_id("are-you-sure")) == ["place none; done"]
    for space in (1, 3):
        tap(ada, shown(ada, f"spot-{space}"))
    tap(ada, shown(ada, "about-glaciers").find_class("primary")[0])
    assert ada.turn.steps == ["place glaciers on 3"]
    assert shown(ada, "spot-3").find_class("glaciers")
    assert shown(ada, "main-button").get("value") == "done"


def test_an_express_tile_can_be_moved_until_the_main_button_goes_on_to_the_ranking():
    ada = ExpressTable(options={"placing": "on"}).players[0]
    ada.orders("inventor a")
    tap(ada, shown(ada, "about-glaciers").find_class("primary")[0])
    tap(ada, shown(ada, "spot-3"))
    tap(ada, shown(ada, "main-button"))
    assert (ada.turn.turn_state.tile, ada.turn.submitted) == ((3, "glaciers"), False)
    assert shown(ada, "wishes").find_class("small-card")
    assert "an order to start from" in words(shown(ada, "turn"))


def test_a_bot_places_its_tile_between_the_start_and_the_line():
    for seed in range(10):
        ada = Table(". . finish" + " ." * 20, options={"placing": "on"}).start().players[0]
        ada.turn.play_out(TITLE.bot("steady"), Random(seed))
        assert ada.turn.turn_state.tile[0] == 1


def test_a_pick_shows_in_the_hand_and_another_takes_its_place():
    _, ada, _ = drafting()
    use(ada.has(hand=HAND), "a", "Attach")
    assert stamps(ada) == ["✓ Attached", "", "", ""]
    use(ada, "d", "Stash")
    assert stamps(ada) == ["", "", "", "✓ Stashed"]
    assert (ada.machine, ada.turn.submitted) == (["ada motor"], False)
    tap(ada, shown(ada, "main-button"))
    assert stamps(ada) == ["", "", "", "✓ Stashed"]
    assert (lines_in(table_of(ada.turn)), outline(ada)) == ([], ["You stashed Purse."])


def test_a_boost_can_be_played_before_a_pick_and_after_it():
    _, ada, _ = drafting()
    assert "play sprint" in lines_in(shown(ada.has(hand=HAND, stash=["sprint"]), "boosts"))
    use(ada, "a", "Sell for 2 cogs")
    tap(ada, shown(ada, "boosts").xpath(".//*[@value='play sprint']")[0])
    assert "takes back what you did after it" in words(shown(ada, "card-b"))


def test_each_part_that_fits_has_a_ghost_where_attaching_puts_it():
    def places(page, kind):
        rows = page.xpath("//*[@class='tower']/div")
        return [
            (y, words(tile.find("b")))
            for y, row in enumerate(rows)
            for tile in row.xpath(f".//*[contains(@class, 'tile ')][{kind}]")
        ]

    _, ada, _ = drafting(cockpit="top")
    page = table_of(ada.has("", hand=["top cap", "pipe", "wheel", "purse"]).turn)
    assert page.xpath("//@data-ghost") == ["a", "c"]
    assert "No valve fits" in words(page.get_element_by_id("card-b"))
    before = places(page, "@data-ghost='a' or @popovertarget")
    use(ada, "a", "Attach")
    assert places(table_of(ada.turn), "@popovertarget") == before


@pytest.mark.parametrize("table", [building, lambda: drafting(seats=1)], ids=["express", "solo"])
def test_any_card_of_a_whole_hand_can_be_changed_and_the_others_stand(table):
    ada = table()[1].has(hand=HAND)
    for letter, label in (("a", "Attach"), ("c", "Attach"), ("d", "Stash")):
        use(ada, letter, label)
    assert words(shown(ada, "main-button")) == "Use 1 more card"
    use(ada, "a", "Sell for 2 cogs")
    assert stamps(ada) == ["Chosen: Sell for 2 cogs", "", "✓ Attached", "✓ Stashed"]
    assert (ada.machine[1:], ada.cogs, ada.stash) == (["frame"], 2, ["purse"])


def test_changing_a_part_that_a_later_one_hangs_on_takes_both_back():
    _, ada, _ = building(cockpit="top")
    ada.has("", hand=HAND)
    for letter in "cb":
        use(ada, letter, "Attach")
    assert "takes back what you did after it" in words(shown(ada, "card-c"))
    use(ada, "c", "Sell for 2 cogs")
    assert stamps(ada) == ["", "", "Chosen: Sell for 2 cogs", ""]


def test_a_pick_uses_up_only_one_of_two_twins():
    _, ada, _ = building()
    use(ada.has(hand=["wheel", "wheel", "frame", "purse"]), "a", "Attach")
    use(ada, "b", "Sell for 2 cogs")
    assert stamps(ada) == ["✓ Attached", "Chosen: Sell for 2 cogs", "", ""]


def test_a_sales_question_holds_the_other_cards_back():
    _, ada, _ = building(options=fusion())
    use(ada.has("sieve", "wheel: h2", "skates: s3", hand=HAND), "a", "Sell for 2 cogs")
    assert ada.sees.own.question
    assert not lines_in(shown(ada, "card-b"))
    use(ada, "a", "Attach")
    assert not ada.sees.own.question
