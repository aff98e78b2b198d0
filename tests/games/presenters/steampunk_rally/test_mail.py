"""The race's board in a mail, at a full table with a large machine."""

import re
from html import unescape

import lxml.html
import pytest
from django.template.loader import render_to_string

from games import stored
from games.engines.core import lines
from games.engines.steampunk_rally.text.descriptions import card_in_words
from games.models import Game
from games.presenters.steampunk_rally.email import lessons as mail_lessons
from games.queries.table import table
from mailroom.parsing import reader
from tests.games.presenters.steampunk_rally.mails import STAGES, crowd, links
from tests.support.people import play_until, seat_up
from tests.support.replying import answer, html_of, text_of
from tests.support.templates import BARE_MAIL


def brief(game, suffix):
    seen = table(game, game.seats.get(number=0))
    context = BARE_MAIL | {"table": seen, "board": seen.board, "game": game.name}
    return render_to_string(f"steampunk_rally/mail/brief.{suffix}", context)


@pytest.mark.parametrize("stage", STAGES)
def test_a_crowded_mail_is_small_plain_and_tells_every_card_in_both_parts(ada, stage):
    _, cards = crowd(ada, stage)
    mail = ada.reply("status\nhelp")
    # Mail clients measure it as it travels, encoded.
    assert len(mail.get_body(("html",)).as_bytes()) < 100_000
    page = lxml.html.fromstring(html_of(mail))
    assert not page.xpath("//script | //svg | //style | //link | //img | //*[@class]")
    assert len(page.xpath("//td[@height]")) == 14
    for part in (text_of(mail), unescape(html_of(mail))):
        assert all(card.name in part and card_in_words(card) in part for card in cards)
        assert part.count(" to go") >= 8
        assert bool(re.search(r"\bSafe\b", part)) == (stage != "pick")


@pytest.mark.parametrize("stage", STAGES)
def test_a_digests_board_is_compact_and_its_lines_can_be_played(ada, stage):
    game, cards = crowd(ada, stage)
    html, text = brief(game, "html"), brief(game, "txt")
    assert len(html.encode()) < 8_000
    hand = cards[: {"pick": 4, "vent": 1, "race": 0}[stage]]
    for part in (text, unescape(html)):
        assert all(card_in_words(card) in part for card in hand)
        assert all(card.name in part for card in cards if card.slots and stage != "race")
    line = "sell d cogs" if stage == "pick" else "plan 1"
    assert f'"{line}"' in text
    assert f"{line}</a>" in html
    assert ada.order(game, line, run=False).json()["submitted"]


def test_no_part_of_a_mail_with_plans_yields_an_order_when_it_is_quoted(ada, race):
    mail = ada.mail("turn")
    assert '"plan 1" - Safe' in text_of(mail)
    for body, subtype in (
        (text_of(mail), "plain"),
        (html_of(mail), "html"),
        (f"<blockquote>{html_of(mail)}</blockquote>", "html"),
    ):
        (reply := answer(mail, "")).set_content(body, subtype=subtype)
        text = reader.read(reply.as_bytes()).text
        assert lines.read(text, stored.engine(race).parse).transcript == []


def test_a_last_picks_links_vent_and_hand_the_turn_in(ada, bea, game):
    play_until(game, [ada, bea], "R2 pick 4")
    mail = ada.mail("turn")
    picks = [link for link in links(mail) if "plan" not in link[0]]
    legal = [line for line in ada.sees(game)["choices"] if line.startswith(("att", "sel", "sta"))]
    assert len(picks) == len(legal)
    for _, body in picks:
        assert "your turn is in" in ada.reply(body, to=mail)["Subject"]


def test_a_first_race_explains_each_phase_and_a_second_does_not(ada):
    game = seat_up(ada, "steady", mail=True)
    play_until(game, [ada], "R2 race", mail=True)
    taught = (mail_lessons.PICK, mail_lessons.VENT, mail_lessons.RACE, mail_lessons.GAME)
    lessons = [line for lesson in taught for line in lesson.lines]
    for part in (text_of, lambda mail: unescape(html_of(mail))):
        written = "".join(map(part, ada.mails("turn")))
        assert [line for line in lessons if line not in written] == []
    Game.objects.update(status=Game.Status.FINISHED)
    seat_up(ada, "steady")
    assert not any(line in text_of(ada.mail("turn")) for line in lessons)


def test_the_news_names_a_rivals_new_part_and_card_says_what_it_does(ada, bea, game):
    line = next(line for line in bea.sees(game)["choices"] if line.startswith("attach"))
    card = stored.engine(game).content.cards[line.removeprefix("attach ")]
    bea.order(game, line)
    news = text_of(ada.reply("sell a cogs")).lower()
    assert f"bea attached {card.id}." in news
    assert card_in_words(card) in text_of(ada.reply(f"card {card.name}"))
