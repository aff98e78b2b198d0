"""An express race through the site's pages, as a browser without scripts plays it."""

import pytest
from lxml.html import fromstring

from tests.support.pages import page, words
from tests.support.people import express_game, play_until
from tests.support.positions import steps


def press(person, game, button):
    """Send what the button's form would, and give the page that follows."""
    named = button.get("form")
    [form] = button.xpath(f"//form[@id='{named}']" if named else "ancestor::form")
    person.browser.post(form.action, {**form.fields, "text": button.get("value")})
    person.worker.run(but="mailroom.")
    shown = page(person, game.get_absolute_url())
    assert not shown.xpath("//*[@role='alert']")
    return shown


def order_shown(shown):
    chosen = shown.xpath("//*[@class='places']/button[@aria-pressed='true']/@id")
    return {place.removeprefix("place-") for place in chosen}


@pytest.fixture
def ranking(ada, bea):
    """A game of four, and Ada's page at its first ranking."""
    game = express_game(ada, bea, "steady", "steady")
    ada.order(game, "inventor a")
    return game, page(ada, game.get_absolute_url())


def test_changing_every_hand_keeps_the_turn_open_until_it_is_accepted(ada, ranking):
    game, shown = ranking
    wanted = ["h1", "l1", "i2", "p1", "m2", "o3"]
    for place in wanted:
        if place not in order_shown(shown):
            shown = press(ada, game, shown.get_element_by_id(f"place-{place}"))
    assert order_shown(shown) == set(wanted)
    assert not shown.find_class("sealed")
    shown = press(ada, game, shown.find_class("done")[0])
    assert shown.find_class("sealed")
    assert order_shown(shown) == set(wanted)


def test_one_tap_hands_in_the_order_shown_and_it_can_still_be_changed(ada, ranking):
    game, first = ranking
    shown = press(ada, game, first.find_class("done")[0])
    assert order_shown(shown) == order_shown(first)
    other = shown.xpath("//*[@class='places']/button[@aria-pressed='false']")[0]
    shown = press(ada, game, other)
    assert shown.find_class("sealed")
    assert other.get("id").removeprefix("place-") in order_shown(shown)


@pytest.mark.parametrize("changed_once_in", [False, True])
def test_reopening_a_turn_keeps_its_ranking(ada, ranking, changed_once_in):
    game, shown = ranking
    other = "//*[@class='places']/button[@aria-pressed='false']"
    shown = press(ada, game, shown.xpath(other)[-1])
    shown = press(ada, game, shown.find_class("done")[0])
    if changed_once_in:
        shown = press(ada, game, shown.xpath(other)[0])
        assert "Ranking saved. Your turn is still in." in words(shown)
    wanted = order_shown(shown)
    shown = press(ada, game, shown.xpath("//button[.='Reopen my turn']")[0])
    assert not shown.find_class("sealed")
    assert order_shown(shown) == wanted
    assert "This is your order." in words(shown)


def test_a_place_that_a_card_already_has_sends_nothing(ranking):
    _, shown = ranking
    assert shown.xpath("//button[@aria-pressed='true']/@type") == ["button"] * 6


def test_the_field_says_who_is_still_choosing_an_inventor(ranking):
    _, shown = ranking
    field = " ".join(map(words, shown.find_class("rider")))
    assert (field.count("Choosing an inventor"), field.count("Ready to start")) == (1, 2)


def test_the_news_leads_with_the_race_and_folds_the_sales_away(ada, bea):
    game = express_game(ada, bea)
    play_until(game, [ada, bea], "R1 turn")
    ada.order(game, "sell a dice")
    play_until(game, [ada, bea], "R2 turn")
    [news] = page(ada, game.get_absolute_url()).find_class("news")
    [recap] = news.find_class("recap")
    assert any(word in words(recap[0]) for word in ("lead", "level"))
    assert "sold" not in words(recap)
    assert "You sold" in words(news.find("details"))


def test_a_stages_button_sent_twice_does_not_end_the_next_stage(ada, bea):
    game = express_game(ada, bea)
    play_until(game, [ada, bea], "R1 turn")
    ada.order(game, "sell a dice; sell b dice; sell c cogs; sell d cogs")
    for stage in ("race", "rank"):
        revision = ada.sees(game)["revision"]
        line = page(ada, game.get_absolute_url()).find_class("done")[0].get("value")
        for _ in range(2):
            ada.click(game, line, revision=revision)
        assert ada.sees(game)["observation"]["wait"] == stage
    assert steps(game)[-2:] == ["roll", "done"]


def test_a_hint_in_the_race_goes_on_to_the_ranking_and_does_finish_the_turn(ada):
    game = express_game(ada, "steady")
    play_until(game, [ada], "R1 turn")
    ada.order(game, "sell a dice; sell b dice; sell c dice; sell d dice; roll")
    while not (shown := page(ada, game.get_absolute_url())).find_class("drafted"):
        ada.click(game, "hint")
        hint = page(ada, game.get_absolute_url()).get_element_by_id("hint")
        shown = press(ada, game, hint.find_class("primary")[0])
        assert ("finish your turn" in words(hint)) == bool(shown.find_class("drafted"))


def test_a_finished_game_replays_each_roll_and_ranking(ada, person, short_races):
    short_races(2)
    game = express_game(ada, "steady", edition="fusion", track="mars", projects="on")
    play_until(game, [ada], "R1 turn")
    ada.order(game, "sell a dice")
    play_until(game, [ada], "finished")
    captions = [
        [words(caption) for caption in held.find_class("caption")]
        for step in (1, 2, 3)
        for held in page(ada, f"/g/{game.name}/replay/", step=step).find_class("held")[:1]
    ]
    assert captions[0] == ["Projects dealt", "The hands to rank"]
    assert captions[1][:3] == ["Drafted", "Dice rolled", "The hands to rank"]
    assert "The hands to rank" not in captions[2]
    assert "You drafted" in words(page(ada, f"/g/{game.name}/log/"))
    assert "drafted" not in words(page(person("Eve"), game.get_absolute_url()))


def test_try_changes_no_stage_and_undo_goes_back_one_but_not_past_the_roll(ada, bea):
    game = express_game(ada, bea)
    play_until(game, [ada, bea], "R1 turn")
    ada.order(game, "sell a dice; sell b dice; sell c cogs; sell d cogs")
    assert "Only a trial" in ada.click(game, "try\nroll").text
    stages = []
    for line in ("status", "roll", "done", "done", "undo", "undo"):
        shown = fromstring(ada.click(game, line).text)
        stages += shown.xpath("//li[@aria-current='step']/text()") or ["In"]
    assert stages == ["Build", "Race", "Rank", "In", "Rank", "Race"]
    assert not shown.xpath("//button[@value='undo']")
