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
    cards = shown.xpath("//button[span[@class='place']/text()]")
    return {card.get("id").removeprefix("wish-") + card[0].text for card in cards}


def unranked(shown):
    return shown.xpath("//button[span[@class='place'][not(text())]]")


def main(shown):
    return shown.get_element_by_id("main-button")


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
        shown = press(ada, game, shown.get_element_by_id(f"wish-{place[0]}"))
    assert order_shown(shown) == set(wanted)
    assert not shown.find_class("sealed")
    shown = press(ada, game, main(shown))
    assert shown.find_class("sealed")
    assert order_shown(shown) == set(wanted)


def test_one_tap_hands_in_the_order_shown_and_it_can_still_be_changed(ada, ranking):
    game, first = ranking
    shown = press(ada, game, main(first))
    assert order_shown(shown) == order_shown(first)
    other = unranked(shown)[0]
    shown = press(ada, game, other)
    assert shown.find_class("sealed")
    assert other.get("id").removeprefix("wish-") + "1" in order_shown(shown)


@pytest.mark.parametrize("changed_once_in", [False, True])
def test_reopening_a_turn_keeps_its_ranking(ada, ranking, changed_once_in):
    game, shown = ranking
    shown = press(ada, game, unranked(shown)[-1])
    shown = press(ada, game, main(shown))
    if changed_once_in:
        shown = press(ada, game, unranked(shown)[0])
        assert "Your turn is in" in words(shown.find_class("sealed")[0])
    wanted = order_shown(shown)
    shown = press(ada, game, shown.xpath("//button[.='Reopen my turn']")[0])
    assert not shown.find_class("sealed")
    assert order_shown(shown) == wanted
    assert "This is your order." in words(shown)


def test_a_card_that_has_its_place_or_one_too_many_starts_the_hand_anew(ada, ranking):
    game, shown = ranking
    for taps, wanted in (("mnn", {"n1"}), ("op", {"n1", "o2", "p3"}), ("m", {"m1"})):
        for letter in taps:
            shown = press(ada, game, shown.get_element_by_id(f"wish-{letter}"))
        tapped = {card.get("id")[-1] + card[0].text for card in shown.find_class("tapped")}
        assert tapped == wanted


def test_the_field_says_who_is_still_choosing_an_inventor(ada, ranking):
    shown = page(ada, ranking[0].get_absolute_url(), sheet="rivals")
    field = " ".join(map(words, shown.find_class("rider")))
    assert (field.count("Choosing an inventor"), field.count("Ready to start")) == (1, 2)


def test_the_news_leads_with_the_race_and_folds_the_sales_away(ada, bea):
    game = express_game(ada, bea)
    play_until(game, [ada, bea], "R1 turn")
    ada.order(game, "sell a dice")
    play_until(game, [ada, bea], "R2 turn")
    [news] = page(ada, game.get_absolute_url(), sheet="news").find_class("news")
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
        shown = page(ada, game.get_absolute_url())
        [line] = shown.xpath("//*[@id='main-button']/@value | //*[@id='are-you-sure']//@value")
        for _ in range(2):
            ada.click(game, line, revision=revision)
        assert ada.sees(game)["observation"]["wait"] == stage
    assert steps(game)[-2:] == ["roll", "done"]


def test_hints_go_on_from_the_race_to_the_ranking_and_leave_the_main_button(ada):
    game = express_game(ada, "steady")
    play_until(game, [ada], "R1 turn")
    ada.order(game, "sell a dice; sell b dice; sell c dice; sell d dice; roll")
    hinted = []
    while not (shown := page(ada, game.get_absolute_url())).find_class("drafted"):
        ada.click(game, "hint")
        shown = page(ada, game.get_absolute_url())
        if play := shown.xpath("//*[@id='hint']//button[@name='text']"):
            hinted.append(play[0].get("value"))
            shown = press(ada, game, play[0])
            assert not shown.find_class("drafted")
        press(ada, game, shown.xpath("(//*[@id='actions']//button[@name='text'])[last()]")[0])
    assert "rank" in " ".join(hinted)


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
        stages.append(shown.xpath("//h1/text()")[0].strip().removeprefix("Round 1"))
    assert stages == [", building", ", the Race", ", ranking", "", ", ranking", ", the Race"]
    assert shown.xpath("//button[@value='undo']/@disabled")
