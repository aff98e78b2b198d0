"""The guide and hints on a game's page."""

from collections import Counter

import pytest
from django.test import Client
from django.utils import timezone
from lxml import html

from accounts.auth import guests
from games import account_deletion
from games.engines.steam_works.title import TITLE as WORKS
from games.models import Game, GuideProgress
from tests.games.presenters.test_guides import NOTATION
from tests.support.people import express_game, play_until, seat_up, sit
from tests.support.positions import rally, steps

HTMX = {"HX-Request": "true"}


def look(person, game, **query):
    return html.fromstring(person.browser.get(game.get_absolute_url(), query).text)


def words(element):
    return " ".join(element.text_content().split())


def lesson_on(page):
    return next(iter(page.xpath("//*[@id='guide']/input[@name='lesson']/@value")), None)


def tip_on(page):
    return next(iter(page.find_class("suggested")), None)


def ask(person, game, **fields):
    answer = person.browser.post(f"/g/{game.name}/guide/", fields, headers=HTMX)
    return html.fromstring(f"<div>{answer.text}</div>")


def read_all(person, game):
    page = look(person, game)
    while key := lesson_on(page):
        page = ask(person, game, lesson=key)
    return page


def press(person, game, page, line):
    """As the page's form sends a step."""
    form = dict(page.get_element_by_id("orders").fields) | {"text": line}
    form |= {field.name: field.value for field in page.xpath("//input[@form='orders']")}
    answer = person.browser.post(f"/g/{game.name}/orders/", form, headers=HTMX)
    person.worker.run(but="mailroom.")
    assert 'role="alert"' not in answer.text, line
    return html.fromstring(answer.text)


def first_game(person, title="steampunk-rally"):
    person.browser.post("/play-now/", {"title": title})
    person.worker.run(but="mailroom.")
    return Game.objects.latest("pk")


def button_for(person, game, page):
    """The line of the button that the tip leads to, after any taps on the bench."""
    tip = tip_on(page)
    for sketch in filter(None, tip.get("data-way").split("|")):
        if sketch in page.xpath("//button[@name='sketch']/@value"):
            page = look(person, game, sketch=sketch)
    offered, lines = page.xpath("//button[@form='orders']/@value"), tip.get("data-lines").split("|")
    found = [value for line in lines for value in (line, f"{line}; done") if value in offered]
    assert found, (lines, offered)
    return found[0]


def play_as_guided(person, game):
    """To the end, with a bot once the guide steps back. The lessons, and each phase's tips."""
    lessons, tips = [], []
    while not (page := look(person, game)).xpath("//*[@id='result']"):
        phase = page.get_element_by_id("table").get("data-phase")
        if key := lesson_on(page):
            lessons.append(key)
            ask(person, game, lesson=key)
        elif (tip := tip_on(page)) is not None:
            tips.append((phase, words(tip)))
            press(person, game, page, button_for(person, game, page))
        else:
            press(person, game, page, "auto")
    return lessons, tips


@pytest.mark.slow(reason="whole games")
@pytest.mark.parametrize(
    ("title", "ideas"),
    [
        ("steampunk-rally", {"goal", "draft", "bulb", "dice", "terrain", "damage", "end"}),
        (WORKS.id, {"goal", "turn", "build", "wages", "visits", "ages", "end"}),
    ],
)
def test_a_first_game_teaches_each_idea_once_and_steps_back_and_the_next_has_no_guide(
    ada, title, ideas
):
    game = first_game(ada, title)
    lessons, tips = play_as_guided(ada, game)
    assert len(lessons) == len(set(lessons))
    assert {*ideas, "on-your-own"} <= set(lessons)
    assert lessons.index("on-your-own") < lessons.index("end")
    assert len(tips) > 12
    assert max(Counter(text for _, text in set(tips)).values()) <= 4
    assert not [text for _, text in tips if NOTATION.search(text)]
    again = first_game(ada, title)
    assert not look(ada, again).xpath("//*[@id='guide']")
    assert again.options.get("length", "full") == "full"


def test_the_first_race_is_short(ada):
    assert first_game(ada).options["length"] == "short"


def test_a_lesson_waits_until_it_is_read_and_then_shows_on_no_device_and_in_no_other_game(ada):
    game = first_game(ada)
    assert [lesson_on(look(ada, game)) for _ in range(2)] == ["goal", "goal"]
    assert "Race as Carver" in words(tip_on(ask(ada, game, lesson="goal")))
    ada.browser = Client()
    ada.browser.force_login(ada.player)
    assert lesson_on(look(ada, game)) is lesson_on(look(ada, first_game(ada))) is None
    assert lesson_on(look(ada, first_game(ada, WORKS.id))) == "goal"


def test_playing_on_counts_as_reading_the_lesson(ada):
    game = first_game(ada)
    after = press(ada, game, look(ada, game), "inventor curie")
    assert lesson_on(after) is None
    assert tip_on(after).get("data-lines") == "done"


def test_damage_is_taught_when_the_gauge_first_falls_below_zero(ada):
    game = first_game(ada)
    ada.order(game, "auto")
    rally(game, 0, "forge", "kettle", gauge=0)
    read_all(ada, game)
    rally(game, 0, "forge", "kettle", gauge=-1)
    assert lesson_on(look(ada, game)) == "damage"


def test_the_guide_can_be_turned_off_and_on_and_its_lessons_read_again(ada):
    game = first_game(ada)
    read_all(ada, game)
    assert ada.browser.post(f"/g/{game.name}/guide/", {"action": "off"}).status_code == 302
    page = look(ada, game, sheet="guide")
    assert not page.xpath("//*[@id='guide']")
    assert {"The aim", "Damage"} <= set(page.xpath("//*[@id='sheet-guide']//dt/text()"))
    assert page.xpath("//*[@id='sheet-guide']//button/@value") == ["on"]
    assert tip_on(ask(ada, game, action="on")) is not None


def test_a_player_may_keep_the_suggestions_for_the_whole_game(ada):
    game = first_game(ada, WORKS.id)
    while lesson_on(page := look(ada, game)) != "on-your-own":
        press(ada, game, page, "auto")
    ask(ada, game, lesson="on-your-own", action="always")
    press(ada, game, look(ada, game), "auto")
    assert tip_on(read_all(ada, game)) is not None
    assert tip_on(ask(ada, game, action="stop")) is None


def test_among_people_a_newcomer_gets_lessons_and_a_suggestion_only_for_a_turn_that_they_ask(
    ada, bea, game
):
    assert lesson_on(page := look(ada, game)) == "goal"
    assert page.xpath("//button[@form='guide']/@value") == ["suggest"]
    assert tip_on(read_all(ada, game)) is None
    assert tip_on(ask(ada, game, action="suggest")) is not None
    for one in (ada, bea):
        one.order(game, "auto")
    assert tip_on(read_all(ada, game)) is None


def test_without_aids_there_are_lessons_and_no_suggestions(ada):
    game = seat_up(ada, "steady")
    Game.objects.update(aids=False)
    assert lesson_on(page := look(ada, game)) == "goal"
    assert not page.xpath("//button[@value='suggest' or @value='hint']")
    read_all(ada, game)
    assert tip_on(ask(ada, game, action="always")) is None


def test_only_what_could_be_a_lessons_key_is_kept(ada, game):
    for key in ("x" * 31, "a\0b", "<b>", "goal", "goal"):
        ask(ada, game, lesson=key)
    assert GuideProgress.objects.get().progress == {"read": ["goal"]}


def test_progress_is_exported_survives_a_merge_and_is_deleted_with_the_account(ada, bea, worker):
    for one in (ada, bea):
        ask(one, game := first_game(one), lesson="goal")
    guests.merge(bea.player, ada.player)
    assert lesson_on(look(ada, game)) is None
    exported = ada.browser.get("/profile/export.json").json()["guides"]
    assert exported[0] == {"title": "steampunk-rally", "progress": {"read": ["goal"]}}
    account_deletion.delete_account(ada.player, timezone.now())
    worker.run()
    assert not GuideProgress.objects.exists()


@pytest.mark.parametrize("start", [seat_up, sit])
def test_a_hint_is_in_words_and_playing_it_leaves_the_turn_for_the_main_button(ada, start):
    game = start(ada, "steady")
    page = press(ada, game, look(ada, game), "hint")
    hint = page.get_element_by_id("hint")
    assert not NOTATION.search(words(hint))
    [orders] = hint.xpath(".//button[@form='orders']/@value")
    assert orders.splitlines()[0] in tip_on(hint).get("data-lines").split("|")
    after = press(ada, game, page, orders)
    assert steps(game) == orders.splitlines()
    assert after.get_element_by_id("table").get("data-awaited") == "yes"


@pytest.mark.parametrize("follows", [True, False])
def test_a_hint_goes_on_for_as_long_as_it_is_followed(ada, follows):
    game = express_game(ada, "steady")
    play_until(game, [ada], "R1 turn")
    page = press(ada, game, look(ada, game), "hint")
    first, *rest = page.xpath("//*[@id='hint']//button[@form='orders']/@value")[0].splitlines()
    other = next(line for line in ada.sees(game)["choices"] if line not in (first, *rest))
    after = press(ada, game, page, first if follows else other)
    assert bool(after.xpath("//*[@id='hint']")) == follows


def test_a_hint_to_end_the_turn_only_points_at_the_main_button(ada):
    game = seat_up(ada, "steady")
    page = press(ada, game, look(ada, game), "sell a cogs")
    hint = press(ada, game, page, "hint").get_element_by_id("hint")
    assert tip_on(hint).get("data-final") is not None
    assert not hint.xpath(".//button")


def test_hints_lead_through_an_express_turn_and_never_end_a_stage_of_it(ada):
    game = express_game(ada, "steady")
    play_until(game, [ada], "R1 turn")
    phase = ada.sees(game)["phase"]
    while ada.sees(game)["phase"] == phase:
        page = press(ada, game, look(ada, game), "hint")
        if orders := page.xpath("//*[@id='hint']//button[@form='orders']/@value"):
            assert not {"roll", "done"} & set(orders[0].splitlines())
        press(ada, game, page, orders[0] if orders else tip_on(page).get("data-lines"))


def test_a_guest_among_people_is_taught_steam_works_once_their_move_comes(ada):
    made = ada.api("POST", "games", {"title": WORKS.id, "seats": [{"player": ada.email}, {}]})
    game, guest = Game.objects.get(pk=made.json()["id"]), Client()
    guest.post(f"/join/{game.key}/", {"name": "Gus"})
    if ada.sees(game)["waiting_on_me"]:
        ada.order(game, "auto")
    assert lesson_on(html.fromstring(guest.get(game.get_absolute_url()).text)) == "goal"
