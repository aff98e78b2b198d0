import re

import lxml.html
from django.test import Client

from accounts import players
from games.models import Game, Order
from tests.support.pages import every_sheet
from tests.support.people import seat_up


def test_play_now_starts_a_race_against_three_bots(ada):
    page = ada.browser.post("/play-now/", follow=True)
    assert "Choose your inventor" in page.text
    assert [seat.bot for seat in Game.objects.get().seats.all()] == ["", *["steady"] * 3]


def test_the_form_makes_a_game_from_addresses_as_people_paste_them(ada, worker):
    form = {"open_seats": 1, "bots": 1, "bot": "random", "track": "hoverdrome", "pace": "24"}
    friends = 'Bea@Example.org; "Doe, Cleo" <cleo@example.org>\r\n\r\nbea@example.org'
    ada.browser.post("/new/", form | {"friends": friends, "challenges": ["rails", "glaciers"]})
    game = Game.objects.get()
    assert (game.options["track"], game.options["challenges"]) == (
        "hoverdrome",
        ["rails", "glaciers"],
    )
    assert [(seat.invited, seat.bot) for seat in game.seats.all()[1:]] == [
        ("bea@example.org", ""),
        ("cleo@example.org", ""),
        ("", ""),
        ("", "random"),
    ]


def test_a_refused_form_says_why_and_keeps_what_was_typed(ada):
    form = {"open_seats": 0, "bots": 0, "bot": "steady", "track": "swiss-alps", "pace": "24"}
    assert "Nobody to play with" in ada.browser.post("/new/", form).text
    page = ada.browser.post("/new/", form | {"friends": "bea@example.org\ncleo@"}).text
    assert "is not an email address" in page
    assert "bea@example.org" in page
    assert not Game.objects.exists()


def test_a_link_seats_whoever_presses_its_button_and_nobody_who_only_opens_it(ada, bea):
    ada.api("POST", "games", {"seats": [{"player": ada.email}, {}], "public": False})
    game = Game.objects.get()
    link = re.search(r"/join/\w+/", ada.browser.get(game.get_absolute_url()).text)[0]
    assert bea.browser.get(game.get_absolute_url()).status_code == 404
    assert "Join as Bea" in bea.browser.get(link).text
    assert Client().post(link).url == f"/sign-in/?next={link}"
    assert not game.seats.filter(player=bea.player).exists()
    assert "Choose your inventor" in bea.browser.post(link, follow=True).text
    assert "lapsed" in Client().get(link).text


def test_only_the_host_gives_a_seat_to_a_bot_and_the_old_invitation_dies(ada, bea, person):
    cleo = person("Cleo")
    game = ada.host(bea, cleo)
    link = f"/join/{game.seats.get(number=2).key}/"
    bea.api("POST", f"games/{game.pk}/join")
    change = (f"/g/{game.name}/seats/", {"action": "bot", "seat": 2})
    assert "Only the host" in bea.browser.post(*change, follow=True).text
    assert cleo.email not in bea.browser.get(game.get_absolute_url()).text
    assert "Choose your inventor" in ada.browser.post(*change, follow=True).text
    assert cleo.browser.get(link).status_code == 404


def test_my_games_shows_those_waiting_on_me_first(ada, bea, game):
    ada.order(game, "auto")
    invited, mine = bea.host(ada), ada.host("steady")
    page = ada.browser.get("/").text
    assert page.index(mine.name) < page.index(invited.name) < page.index(game.name)


def test_the_same_form_twice_counts_once(ada, race):
    ada.click(race, "bulb cogs")
    die = ada.sees(race)["observation"]["racers"][0]["pool"][0]
    pages = [ada.click(race, f"reroll {die}", revision=1) for _ in range(2)]
    assert "counted once" in pages[1].text
    assert Order.objects.get(hand__phase__number=race.phase_number).revision == 2


def test_an_outdated_page_says_not_saved_and_shows_the_present(ada, game):
    ada.order(game, "stash d")
    for htmx in (True, False):
        page = ada.click(game, "sell a cogs", revision=0, htmx=htmx).text
        assert "Not saved" in page
        assert "Your turn is in" in page


def test_a_move_after_signing_out_says_not_saved(ada, game):
    ada.browser.logout()
    for htmx in (True, False):
        assert "Not saved" in ada.click(game, "stash d", htmx=htmx).text
    assert ada.sees(game)["waiting_on_me"]


def test_the_command_box_keeps_only_the_lines_that_were_not_applied(ada, race):
    page = ada.click(race, "bulb reinforce\nplay zeppelin\ndone", field="typed", sheet="orders")
    assert lxml.html.fromstring(page.text).get_element_by_id("typed").text == "play zeppelin\ndone"


def test_a_name_with_markup_stays_text(ada, bea, game):
    players.rename(bea.player, '<img src="x">')
    bea.order(game, "say <script>1</script>")
    for page in (ada.browser.get(game.get_absolute_url()).text, ada.browser.get("/").text):
        assert "&lt;img" in page
        assert '<img src="x">' not in page
    for sheet in every_sheet(ada, game).values():
        assert '<img src="x">' not in sheet
        assert "<script>1" not in sheet
    assert "&lt;script&gt;1" in every_sheet(ada, game)["chat"]


def test_a_page_makes_as_many_queries_for_eight_seats_as_for_two(
    ada, django_assert_max_num_queries
):
    counts = []
    ada.browser.get("/")  # A month's first visit renews the session.
    for game in (seat_up(ada, "steady"), seat_up(ada, *["steady"] * 7)):
        with django_assert_max_num_queries(25) as queries:
            ada.browser.get(game.get_absolute_url())
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_a_note_is_kept_for_its_writer_alone(ada, bea, game):
    url = game.get_absolute_url()
    ada.browser.post(f"{url}note/", {"note": "</textarea>save <b>cogs</b>"})
    refused = ada.browser.post(f"{url}note/", {"note": "x" * 5001}, follow=True).text
    assert "Shorten it" in refused
    assert "&lt;/textarea&gt;save &lt;b&gt;cogs" in refused
    assert "save &lt;b&gt;" not in bea.browser.get(url).text
    assert ada.browser.get("/waiting/").text == "1"
