"""Leaving a card ready for an attack in a race by the book: on the page, and by mail."""

import pytest

from games import stored
from games.engines.steampunk_rally.rules.standing_answers import best_use
from tests.games.engines.core.test_free_text import played
from tests.games.engines.steampunk_rally.table import PROJECTS, drafting, racing, venting
from tests.games.presenters.steampunk_rally.drawing import lines_in, table_of
from tests.games.presenters.steampunk_rally.mails import links
from tests.games.presenters.steampunk_rally.test_express_by_mail import change
from tests.support.pages import words
from tests.support.people import play_until, seat_up
from tests.support.replying import text_of


def page_of(player):
    return table_of(player.turn)


def buttons(page):
    return [line for line in lines_in(page.get_element_by_id("boosts")) if line.endswith("if hit")]


def is_pressed_on(player):
    return bool(page_of(player).xpath("//*[@id='turn']//*[@popovertarget='boosts']"))


def test_the_race_presses_only_reinforcement_on_the_player_and_leaves_the_rest_with_the_boosts():
    _, ada, _ = racing()
    assert not is_pressed_on(ada.has(stash=["sprint", "purse"]))
    assert is_pressed_on(ada.has(stash=["patch"]))
    assert sorted(buttons(page_of(ada))) == ["play patch if hit", "play sprint if hit"]


def test_a_pick_leaves_the_offer_with_the_boosts_and_a_card_left_ready_can_be_taken_back():
    table, ada, _ = drafting()
    assert buttons(page_of(ada.has(stash=["patch"]))) == ["play patch if hit"]
    assert not is_pressed_on(ada)
    ada.orders("play patch if hit")
    table.resolve()
    assert "It is ready for an attack" in words(page_of(ada))
    assert buttons(page_of(ada)) == ["cancel patch if hit"]


def test_the_forecast_counts_an_answer_to_an_attack_of_the_vent_phase():
    table, ada, bob = venting()
    ada.has(stash=["bomb"]).orders("play bomb")
    bob.has("wheel", "fan", stash=["patch"])
    table.resolve()
    assert "Damage will cost you" in words(page_of(bob))
    bob.orders("play patch if hit")
    assert "Damage will cost you" not in words(page_of(bob))
    assert "so Patch will be played for you" in words(page_of(bob))


@pytest.mark.parametrize("position", [drafting, racing])
@pytest.mark.parametrize(
    ("text", "orders"),
    [
        ("Play the patch in case I get hit", "play patch if hit"),
        ("If anyone attacks me, use the patch", "play patch if hit"),
        ("If I'm hit then play patch", "play patch if hit"),
        ("If I get hit, then use my patch please", "play patch if hit"),
        ("If someone attacks me then reveal", "reveal if hit"),
        ("If I get pushed then play sprint", "play sprint if hit"),
        ("Keep the patch ready", "play patch if hit"),
        ("hold the patch in case someone hits me", "play patch if hit"),
        ("Use my patch only if I'm attacked", "play patch if hit"),
        ("Reveal my secret project if somebody attacks me", "reveal if hit"),
        ("use the sprint if I get pushed", "play sprint if hit"),
        ("Cancel the sprint", "cancel sprint if hit"),
        ("Please withdraw my standing order for the sprint", "cancel sprint if hit"),
        ("Don't use the sprint if I get hit", "cancel sprint if hit"),
    ],
)
def test_an_answer_is_given_and_cancelled_in_a_persons_own_words(position, text, orders):
    _, ada, _ = position(options=PROJECTS)
    ada.has(stash=["patch", "sprint"], project="dome", level=2).orders("play sprint if hit")
    assert played(ada.turn, text) == orders


def test_the_race_mail_offers_the_answer_and_then_says_how_to_cancel_it(ada):
    game = seat_up(ada, "steady")
    play_until(game, [ada], "R1 race")

    content = stored.engine(game).content

    def hold(state):
        deck = state.decks["boost"]
        deck.remove(card := next(c for c in deck if best_use(content, c, 0) == "reinforces"))
        state.racers[0].stash.append(card)
        state.racers[0].gauge = 0

    change(game, hold)
    race = ada.reply("undo")
    line = next(line for label, line in links(race) if label.endswith("if I am hit"))
    assert f'"{line}"' in text_of(race)
    assert f'"{line.replace("play", "cancel", 1)}"' in text_of(ada.reply(line))


def test_a_card_left_ready_is_no_cover_for_the_racers_own_damage_and_the_page_says_so():
    _, ada, _ = racing()
    ada.has("wheel", stash=["patch"], gauge=-1).orders("play patch if hit")
    assert "Damage will cost you Wheel." in words(page_of(ada))
    assert "You could play Patch first" in words(page_of(ada))
