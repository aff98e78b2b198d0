"""An absence, a return or a new game in a person's own words is offered, and never just done."""

from html import unescape

import pytest

from accounts.models import Player
from games.models import Cover, Game, Vacation
from games.replies import proposals
from games.replies.parsing import reply_text
from games.replies.parsing.game_headings import KnownGames
from games.replies.requester import Requester
from tests.support.calendar import MONDAY
from tests.support.people import express_game, seat_up
from tests.support.replying import buttons, html_of, text_of

NEXT_WEEK = ["vacation 8 Mar to 14 Mar", "cover 8 Mar to 14 Mar in all games"]


def block_of(text):
    [block] = reply_text.blocks(text, KnownGames())
    return block


def offered(text):
    found, _ = proposals.for_block(Requester(Player(), None, "", MONDAY), block_of(text))
    return [proposal.line for proposal in found]


@pytest.mark.parametrize(
    ("text", "dates"),
    [
        ("btw I'm going to be away next week", "8 Mar to 14 Mar"),
        ("I’m on holiday next week", "8 Mar to 14 Mar"),
        ("vacation next week", "8 Mar to 14 Mar"),
        ("Next week I'm on holiday.", "8 Mar to 14 Mar"),
        ("Sorry, I won't be around all next week", "8 Mar to 14 Mar"),
        ("I will be away from 4 Mar to 10 Mar", "4 Mar to 10 Mar"),
        ("We're on holiday in Spain from the 4th to the 10th of March!", "4 Mar to 10 Mar"),
        ("I'm away on business between the 28th and the 2nd", "28 Mar to 2 Apr"),
        ("I'm away this weekend", "6 Mar to 7 Mar"),
        ("I'm away on Friday", "5 Mar to 5 Mar"),
        ("I'm off tomorrow", "2 Mar to 2 Mar"),
        ("I'm travelling for the rest of the week", "1 Mar to 7 Mar"),
        ("I'm away until Friday", "until 5 Mar"),
        ("I can't play for a couple of days", "until 3 Mar"),
        ("I'll be offline for the next two weeks", "until 15 Mar"),
    ],
)
def test_an_absence_is_offered_both_ways_with_its_dates(text, dates):
    assert offered(text) == [f"vacation {dates}", f"cover {dates} in all games"]
    assert (block_of(text).lines, block_of(text).requests) == ([], [])


@pytest.mark.parametrize(
    "text",
    [
        "could a bot play for me until the 12th of march?",
        "let a bot play for me until 12 Mar",
        "I'm away until 12 March so let a bot play for me",
        "I'm away until the 12th. Can a bot take over?",
    ],
)
def test_a_call_for_a_bot_puts_cover_first_and_is_not_the_order_auto(text):
    assert offered(text) == ["cover until 12 Mar in all games", "vacation until 12 Mar"]
    assert block_of(text).lines == []


def test_cover_with_no_dates_is_explained_and_is_not_the_order_auto():
    block = block_of("let the bot cover for me those days")
    found, [note] = proposals.for_block(Requester(Player(), None, "", MONDAY), block)
    assert (found, note.startswith("Nothing is booked")) == ([], True)
    assert "bot" not in " ".join(block.lines)


def test_an_absence_too_long_for_a_vacation_is_offered_as_cover():
    assert offered("I'm away for three weeks") == ["cover until 22 Mar in all games"]


@pytest.mark.parametrize(
    "text", ["I'm on holiday", "I'll be away for a few days", "I'm away from 30 Feb to 31 Feb"]
)
def test_an_absence_with_no_readable_dates_is_told_how_to_give_them(text):
    found, [note] = proposals.for_block(Requester(Player(), None, "", MONDAY), block_of(text))
    assert (found, '"vacation 3 Jan' in note, '"cover 3 Jan' in note) == ([], True, True)


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (
            "can we start a new short express race with my friend bob@example.org and a bot?",
            "new steampunk rally short express with bob@example.org and a bot",
        ),
        ("fancy a game of steam works, just me against a bot", "new steam works with a bot"),
        ("Let's play a game with 2 master bots, 48 hours.", "new with 2 master bots, 48 hours"),
        ("I'd like a solo game please", "new solo"),
        ("start me a new fusion game w 3 crowds", "new fusion 3 crowds"),
    ],
)
def test_a_new_game_is_offered_as_its_request(text, line):
    assert offered(text) == [line]


@pytest.mark.parametrize(
    "chat",
    [
        "I'm away from the finish line",
        "I'm 3 spaces away",
        "And I'm away!",
        "I'm off to a good start today",
        "back of the field",
        "I'm back in the lead",
        "I'm back at the back",
        "I'll take over the lead next week",
        "Bea is away next week",
        "I was away last week",
        "I'm not away next week",
        "What happens if I'm away next week?",
        "Are you on holiday next week?",
        "I can't play the turbine",
        "I'm gone for 2 cogs",
        "let a bot play this turn for me",
        "Let's have a good game",
        "Let's make a race of it",
        "What a race!",
        "say I'm away next week",
    ],
)
def test_ordinary_chat_asks_for_nothing(chat):
    assert (block_of(chat).intents, block_of(chat).lines) == ([], [chat])


def test_prose_beside_the_request_itself_is_not_offered_again():
    assert offered("I'm away next week.\nvacation 8 Mar to 14 Mar") == []


@pytest.mark.usefixtures("calendar")
class TestByMail:
    @pytest.mark.parametrize(("word", "booked"), [("1", (1, 0)), ("2", (0, 1)), ("yes", (0, 0))])
    def test_nothing_is_booked_until_one_way_is_picked(self, ada, game, word, booked):
        asked = ada.reply("btw I'm going to be away next week")
        assert (buttons(asked)[:2], "please confirm" in asked["Subject"]) == (NEXT_WEEK, True)
        for part in (text_of(asked), unescape(html_of(asked))):
            assert "from Mon 8 Mar to Sun 14 Mar" in part
            assert "No order was found" not in part
        assert (Vacation.objects.count(), Cover.objects.count()) == (0, 0)
        ada.reply(word)
        assert (Vacation.objects.count(), Cover.objects.count()) == booked

    def test_beside_a_move_ok_still_answers_the_turns_question(self, ada, bea):
        game = express_game(ada, bea)
        answer = ada.reply(f"{ada.sees(game)['choices'][0]}\nI'm away for three weeks")
        assert "cover until 22 Mar in all games" in buttons(answer)
        assert "your turn is in" in ada.reply("ok")["Subject"]
        assert not Cover.objects.exists()

    def test_a_return_is_offered_only_to_someone_who_is_away(self, ada, game):
        words = "Hi, I'm back now, I'll take over again thanks"
        assert "back" not in buttons(ada.reply(words))
        ada.reply("cover until Friday")
        assert "back" in buttons(ada.reply(words))
        assert game.seats.get(number=0).covered_until
        ada.reply("yes")
        assert not game.seats.get(number=0).covered_until

    @pytest.mark.parametrize("before", ["status", "games"])
    def test_a_new_game_waits_for_a_yes(self, ada, bea, game, before):
        seat_up(ada, bea)
        ada.reply(before)
        ada.reply("fancy a game of steam works, just me against a bot")
        assert Game.objects.count() == 2
        ada.reply("yes please")
        assert Game.objects.get(title="steam-works").seats.count() == 2

    def test_an_offer_that_was_declined_is_not_accepted_by_a_later_ok(self, ada, game):
        ada.reply("fancy a game of steam works?")
        assert "Nothing was done" in text_of(ada.reply("No thanks"))
        ada.reply("ok")
        assert Game.objects.count() == 1

    def test_a_yes_to_an_old_offer_is_held_like_the_request(self, calendar, ada, bea):
        seat_up(ada, bea, deadline_hours=None)
        asked = ada.reply("fancy a game of steam works?")
        calendar.wait(days=31)
        assert ada.reply("yes", to=asked)["X-Rally-Kind"] == "held"
        assert Game.objects.count() == 1
