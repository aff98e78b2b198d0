"""What keeps mail short: lessons given twice, plain names, and buttons of one line."""

from collections import Counter
from statistics import median
from urllib.parse import parse_qs, urlsplit

import lxml.html
import pytest
from django.utils import timezone

from accounts import preferences
from accounts.auth import mail_links
from accounts.models import Player
from games.lobby import joining
from games.models import Seat
from games.queries.names import names_with_levels, seat_names
from games.queries.table import table
from mailroom.notes import verbatim
from mailroom.outbound import transport
from tests.benchmarks import mail_length
from tests.support.people import play_until, seat_up
from tests.support.replying import html_of, text_of

TIPS = ("Times are in", "plays this turn for you.\n", "to get these in one mail")


def lessons_now(one, game):
    game.refresh_from_db()
    return table(game, game.seats.get(player=one.player)).board.mail_lessons


def teaches(mail, lesson):
    return lesson.lines[0] in text_of(mail)


def buttons(mail):
    links = lxml.html.fromstring(html_of(mail)).xpath("//a[contains(@href,'body=')]")
    return {link.text: parse_qs(urlsplit(link.get("href")).query)["body"][0] for link in links}


@pytest.mark.slow(reason="whole games")
@pytest.mark.parametrize("kind", mail_length.TABLES)
def test_the_median_turn_mail_from_round_2_is_short(ada, kind):
    game = mail_length.play([ada], kind)
    # An express mail stands for a round's five, and shows sixteen cards.
    assert median(mail_length.lengths([ada], game)) <= (650 if kind == "express" else 400)
    with_level = [mail["X-Rally-Kind"] for mail in ada.mails() if "(steady bot)" in text_of(mail)]
    assert set(with_level) == {"turn", "result"}
    assert len(with_level) == 2
    for part in (text_of(ada.mail("result")).upper(), html_of(ada.mail("result")).upper()):
        assert part.count("(STEADY BOT)") == 3
        assert "HOW IT WENT" in part


@pytest.mark.parametrize("kind", mail_length.TABLES)
def test_no_lesson_is_in_more_than_two_mails(ada, kind):
    game, suited = ada.host(*["steady"] * 3, **mail_length.TABLES[kind]), {}
    for _ in range(7):
        suited |= {lesson.key: lesson for lesson in lessons_now(ada, game)}
        ada.reply("status")
        ada.reply("status")
        ada.reply("auto")
    taught = [sum(teaches(mail, lesson) for mail in ada.mails()) for lesson in suited.values()]
    assert set(taught) == {2}


def test_reminders_digests_and_receipts_count_towards_the_two(calendar, ada, bea):
    preferences.set_digest(ada.player, "18:00")
    games = [seat_up(ada, bea), seat_up(ada, bea)]
    lesson = lessons_now(ada, games[0])[0]
    calendar.wait(hours=21)
    ada.reply("status")
    ada.reply("games")
    taught = [mail for mail in ada.mails() if teaches(mail, lesson)]
    assert [mail["X-Rally-Kind"] for mail in taught] == ["digest", "reminder"]
    assert text_of(taught[0]).count(lesson.lines[0]) == 1


def test_a_lesson_in_a_mail_that_never_left_is_not_counted(ada, bea, monkeypatch):
    def refuse(message):
        raise transport.Rejected(verbatim("550 full"))

    with monkeypatch.context() as patch:
        patch.setattr(transport, "deliver", refuse)
        game = seat_up(ada, bea)
    lesson = lessons_now(ada, game)[0]
    play_until(game, [ada, bea], "R1 pick 4", mail=True)
    assert [teaches(mail, lesson) for mail in ada.mails()] == [True, True, False]


def test_a_substitute_who_arrives_late_is_taught(ada, bea, person, game):
    play_until(game, [ada, bea], "R3 pick 1")
    bea.reply("resign")
    bea.reply("confirm")
    cy = person("Cy")
    joining.join(game, cy.player, key=game.seats.get(number=1).key, now=timezone.now())
    ada.order(game, "auto")
    assert "R3" in cy.mail("turn")["Subject"]
    assert teaches(cy.mail("turn"), lessons_now(cy, game)[0])


def test_the_how_to_lines_and_the_time_zone_are_given_twice(ada, bea, game):
    seat_up(ada, bea)
    play_until(game, [ada, bea], "R1 race", mail=True)
    told = Counter(tip for mail in ada.mails() for tip in TIPS if tip in text_of(mail))
    assert told == dict.fromkeys(TIPS, 2)
    assert '"help" lists every order' in text_of(ada.mail())


def test_a_bots_level_is_in_lists_and_the_api_but_not_in_sentences(ada):
    game = seat_up(ada, "steady")
    ada.order(game, "auto")
    assert ada.sees(game)["seats"][1]["name"] == "Sprocket (steady bot)"
    page = ada.browser.get(game.get_absolute_url(), {"sheet": "menu"}).text
    assert page.count("(steady bot)") == 1 < page.count("Sprocket")


@pytest.mark.parametrize("naming", [seat_names, names_with_levels])
@pytest.mark.parametrize(
    "people",
    [["Widget"], ["widget (steady bot)"], ["Ada", "ada", "Ada (seat 2)"], ["Widget (seat 1)"] * 2],
)
def test_no_two_seats_read_alike(naming, people):
    seats = [Seat(number=0, bot="steady")]
    seats += [Seat(number=n, player=Player(pk=n, name=name)) for n, name in enumerate(people, 1)]
    assert len({name.casefold() for name in naming(seats)}) == len(seats)


def test_a_turn_mail_and_a_digest_link_to_the_game_by_way_of_a_sign_in(ada, game):
    link = mail_links.to_page(ada.player, game.get_absolute_url())
    for mail in (ada.mail(), ada.reply("games")):
        assert link in text_of(mail)
        hrefs = lxml.html.fromstring(html_of(mail)).xpath("//a/@href")
        assert any(href.endswith(link) for href in hrefs)


def test_a_hints_button_is_one_line_and_plays_it(ada):
    play_until(seat_up(ada, "steady"), [ada], "R2 race")
    line = buttons(answer := ada.reply("hint"))["Play the hint"]
    assert line.splitlines() == [line]
    assert "; " in line
    assert "APPLIED" in text_of(ada.reply(line, answer))


def test_a_queue_offer_is_one_line_and_keeps_its_fallbacks(calendar, ada, bea):
    game = ada.host(bea, title="steam-works", options={"personas": "deal"})
    bea.reply("join")
    first = ada if ada.sees(game)["waiting_on_me"] else bea
    first.reply("pass")
    calendar.wait(seconds=20)
    line = buttons(first.mail())["Queue this turn"]
    assert line.splitlines() == [line]
    first.reply(line)
    (turn,) = first.sees(game)["queue"]
    assert len(turn["options"]) == line.count("; else ") + 1 > 1


def test_a_digests_skeleton_is_one_line_that_can_be_filled_in(ada, bea, game):
    other = seat_up(ada, bea)
    skeleton = buttons(ada.reply("games"))["Start one reply for all"]
    assert skeleton == f"game {game}: ; game {other}: "
    answer = ada.reply(skeleton.replace(": ", ": sell a cogs"))
    assert answer["Subject"] == "Your turn is in, in 2 games"
