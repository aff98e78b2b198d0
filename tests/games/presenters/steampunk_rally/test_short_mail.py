"""A race's turn mail holds the decision and little else; `status` and `show` hold the rest."""

import re
from html import unescape

import pytest
from django.template.loader import render_to_string

from games.engines.steampunk_rally.text.descriptions import card_in_words
from games.queries.table import table
from tests.benchmarks import inventor_clashes
from tests.games.presenters.steampunk_rally.mails import crowd, links
from tests.support.people import play_until, seat_up
from tests.support.replying import html_of, text_of


def rival(game, viewer, seat):
    """Both parts of the drawing of one seat."""
    game.refresh_from_db()
    board = table(game, game.seats.get(number=viewer)).board
    for suffix in ("txt", "html"):
        context = {"board": board, "seat": seat}
        yield unescape(render_to_string(f"steampunk_rally/mail/rival.{suffix}", context))


def test_a_pick_mail_letters_each_card_with_its_price_and_numbers_the_parts_that_take_dice(ada):
    _, cards = crowd(ada, "pick")
    text = text_of(ada.reply("undo"))
    for letter, card in zip("ABCD", cards, strict=False):
        told = rf"{letter}\) {card.name} \(.*\)\. {re.escape(card_in_words(card))}\n +Sells for \d"
        assert re.search(told, text)
    for card in cards[7:]:
        assert bool(re.search(rf"\d {card.name}\. (Every|Any) ", text)) == bool(card.slots)
    assert len(text.split()) < 0.7 * len(text_of(ada.reply("status")).split())


def test_a_race_mail_gives_an_order_for_each_part_that_can_take_a_die(ada):
    game, _ = crowd(ada, "race")
    text = text_of(ada.reply("undo"))
    legal = ada.sees(game)["choices"]
    parts = {line.partition(" on ")[2] for line in legal if line.startswith("use")}
    assert len(parts) > 3
    assert set(re.findall(r'"use [^"]* on ([^",]*)', text)) == parts
    assert re.search(r"You have e2 .* s6, 6 cogs, gauge 0\.", text)
    assert "THE ROAD AHEAD" in text


def test_no_plan_is_said_to_play_a_plan(ada):
    game = seat_up(ada, "steady")
    rolling = 0
    for number in range(2, 7):
        play_until(game, [ada], f"R{number} race")
        text = text_of(ada.reply("status"))
        orders = re.findall(r'Its orders: "(.*)"', text)
        assert orders
        assert not any("plan" in line for line in orders)
        rolling += text.count("and more to suit the roll")
    assert rolling


def test_a_rival_is_drawn_with_parts_dice_gauge_cogs_and_place(ada):
    game, cards = crowd(ada, "race")
    for part in rival(game, viewer=1, seat=0):
        assert all(card_in_words(card) in part for card in cards[3:])
        assert not any(boost.name in part for boost in cards[:3])
        for words in ("6th place", "14 parts", "6 cogs", "gauge 0", "3 boosts", "h5", "s6"):
            assert words in part


def test_a_rival_can_be_drawn_before_inventors_are_handed_out(ada):
    game = ada.host("steady")
    assert all("has no inventor yet" in part for part in rival(game, viewer=0, seat=1))


def test_the_inventor_mail_is_short_and_every_button_has_second_choices(ada):
    ada.host("steady", "steady", "steady", options={"edition": "atomic"})
    mail = ada.mail("turn")
    wishes = [body.split(" or ") for _, body in links(mail) if body.startswith("inventor")]
    assert len({first for first, *_ in wishes}) == 28
    assert {len(each) for each in wishes} == {4}
    assert f'"{" or ".join(wishes[0][:3])}"' in text_of(mail)
    assert "second choices" in html_of(mail)
    assert len(text_of(mail).split()) < 300
    assert text_of(ada.reply("status")).count("\n* ") >= 28


@pytest.mark.parametrize("seats", [4, 8])
def test_people_who_want_the_same_inventors_need_not_choose_again_if_they_tap(seats):
    taste = inventor_clashes.a_favourite
    alone, by_button = (
        inventor_clashes.share_asked_again("classic", seats, taste, 50, second_choices=second)
        for second in (False, True)
    )
    assert alone > 0.3
    assert by_button == 0
