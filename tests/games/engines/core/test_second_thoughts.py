"""Changes of mind, answers to a question, and the replies that are offered back."""

from random import Random

import pytest

from games.engines.core import lines
from games.engines.core.free_text import answers
from games.engines.core.free_text.message import MessageText
from games.engines.core.free_text.reader import understand
from games.engines.core.turn import Turn
from games.engines.registry import TITLES
from tests.games.engines.core.test_free_text import GAMES, MANGLES, NAMES, played, read, whole_game
from tests.games.engines.steam_works.table import Table as Workshop
from tests.games.engines.steampunk_rally.express.table import building, rolled
from tests.games.engines.steampunk_rally.table import racing

BUILD = "attach rocket, sell the paddle for dice. keep the boiler{} hang on to sprint and then roll"
SOLD = "attach rocket; sell paddle dice; sell boiler cogs; stash sprint; roll"
ON_ROCKET, ON_BOILER = "use h5 on rocket", "use h5 on boiler"


@pytest.fixture
def me():
    _, me, *rivals = building(seats=4)
    for rival in rivals:
        rival.has(hand=["skates", "fan", "tank", "purse"])
    return me.has(hand=["rocket", "paddle", "boiler", "sprint"], pool="h", cogs=2)


def race(pool):
    _, me, _ = racing()
    return me.has("rocket", "paddle", "boiler", pool=pool, cogs=7).turn


def offers(found):
    return ["; ".join(reply) for reply in (*found.replies, found.without) if reply]


def assert_offers_work(turn, text):
    """Gives how many there were."""
    found, turn = read(turn, text), turn.copy()
    turn.apply_lines(found.reading.moves, Random(0), keep_open=True)
    for offer in offers(found):
        again = read(turn, offer)
        assert again.reading.lines, (text, offer)
        refused = turn.copy().apply_lines(again.reading.moves, Random(0)).refused
        assert (again.doubts, again.reading.misses, refused) == ([], [], []), (text, offer)
    return len(offers(found))


@pytest.mark.parametrize(
    "change",
    [
        ", actually no, sell it for cogs.",
        " no wait sell it for cogs.",
        ". Scratch that. Sell the boiler for cogs.",
        "... hmm, on second thoughts sell it for cogs.",
        ", I take that back, sell it for cogs.",
        ". Actually sell it for cogs.",
        ", sell it for cogs instead.",
    ],
)
def test_a_change_of_mind_replaces_the_move_that_it_takes_back(me, change):
    assert played(me.turn, BUILD.format(change)) == SOLD


@pytest.mark.parametrize("between", [",", ".", ", that's daft really,"])
def test_it_is_the_card_just_kept_and_never_the_one_that_is_left(me, between):
    found = read(me.turn, BUILD.format(f"{between} sell it for cogs."))
    assert found.reading.lines == []
    assert [played(me.turn, offer) for offer in offers(found)] == [SOLD]


@pytest.mark.parametrize(
    "text",
    [
        "keep the lot, roll, no wait",
        "keep a, b and c, no wait. keep d. roll",
        "keep a, b and d, keep c, actually sell the rocket for cogs, roll",
        "keep a, b and c, sell the sprint for cogs. hang on to sprint and roll",
        "keep the lot, swapping those two around, and roll",
        "keep the boiler. If it pays, sell it for cogs instead",
    ],
)
def test_nothing_is_played_or_rolled_while_a_change_of_mind_is_unclear(me, text):
    found = read(me.turn, text)
    assert (found.reading.lines, bool(found.doubts)) == ([], True)


@pytest.mark.parametrize(
    "talk", ["Oops, sorry for the delay", "Can't wait!", "Wait for me, Bea!", "No luck today"]
)
def test_talk_takes_nothing_back(talk):
    assert played(race("h5"), f"5 on the rocket, done. {talk}") == f"{ON_ROCKET}; done"


def test_an_undo_that_comes_too_late_gets_the_rules_answer(me):
    *_, doubt = read(rolled(me).turn, "no! I wanted to keep sprint, undo that").doubts
    assert (doubt.forbidden, "You have seen a roll" in doubt.problem) == (True, True)


@pytest.mark.parametrize(
    "text",
    [
        "both on the rocket. wait no thats going to wreck me, raise them both to 6 and put them"
        " on the boiler instead. bulb for cogs",
        "5 on the rocket, no, 5 on the boiler. done",
        "bulb for cogs. i'd put the fives on the rocket but I'd blow up. finished",
        "I'd put both on the rocket but it would be silly. done",
        "I could put a 5 on the rocket but it would wreck me. done",
        "5 on the rocket but not if it wrecks the boiler",
    ],
)
def test_a_move_that_was_rejected_is_neither_played_nor_offered(text):
    found = read(race("h5 h5"), text)
    assert (found.reading.lines, bool(found.doubts)) == ([], True)
    assert "rocket" not in str(offers(found))


def test_two_changes_of_mind_leave_the_other_moves_in_the_offer():
    text = "bulb for cogs. 5 on the rocket, no wait. raise the 4, scratch that. reroll the 5"
    assert read(race("h5 h4"), text).replies == [("bulb for cogs", "reroll the 5")]


def test_an_exception_is_not_offered_with_the_rest(me):
    found = read(me.turn, "sell everything for cogs except the boiler, dice for that")
    assert offers(found) == ["sell boiler dice"]


@pytest.mark.parametrize(
    "text", ["I will be away from 4 Jan to 10 Jan", "wheres my stored 4 gone?", "my stored 4 went"]
)
def test_a_number_in_talk_names_no_card(me, text):
    found = read(me.turn, text)
    assert (found.reading.lines, offers(found)) == ([], [])


def test_an_offer_answers_the_later_doubts_too():
    found = read(race("h2"), "spend a cog to get the 2 up to 3, then into the boiler")
    assert offers(found) == ["raise h2; use h3 on boiler"]


def test_the_rest_is_offered_without_any_of_the_unread_lines():
    turn, text = race("h6 h6 s2"), "6 on the rocket, zap the boiler, the 9 on the paddle, done"
    assert read(turn, text).without == ("use h6 on rocket", "done")
    assert assert_offers_work(turn, text) > 1


def test_offers_work_when_a_race_and_a_ranking_both_have_doubts():
    table, me, *_ = building(seats=4)
    table.deal_next(
        ["paddle", "rack and pinion", "boiler", "sprint"], *[["wheel", "pipe", "frame", "bomb"]] * 3
    )
    me.has("rocket", "paddle", pool="h h h s", cogs=2).will_roll(6, 5, 3, 2)
    rolled(me)
    text = (
        "bump the 3 up to 4, then 6 5 and 4 on the rocket, s2 nowhere. done."
        " I want sprint, then wheel or pipe, then wheel, paddle, zeppelin"
    )
    assert len(read(me.turn, text).doubts) > 1
    assert assert_offers_work(me.turn, text)


@pytest.mark.slow(reason="whole games")
@pytest.mark.parametrize(("title", "options"), [*GAMES[::2], (GAMES[0][0], {"express": "on"})])
def test_every_reply_that_is_offered_works_when_it_is_sent(title, options):
    rng, offered = Random(5), 0
    for turn, steps in whole_game(title, options, "offers"):
        for _ in range(3):
            written = [rng.choice([line, rng.choice(MANGLES)(rng, line)]) for line in steps[:5]]
            written.insert(rng.randrange(len(written) + 1), rng.choice(["no wait", "zap a 4", ""]))
            offered += assert_offers_work(turn, rng.choice(["\n", ". ", ", "]).join(written))
    assert offered > 15


class TestALaterTurn:
    def read(self, text):
        table = Workshop().hold("steam rack clockwork").belt("a", "librarifier chrome")
        watcher = Turn.open(TITLES["steam-works"], table.engine, table.state, 0)
        return understand(MessageText(text), table.engine, NAMES, None, watcher=watcher)

    @pytest.mark.parametrize("joiner", [", then", " and"])
    def test_a_further_move_with_the_same_tile_is_not_dropped(self, joiner):
        found = self.read(f"next turn build the rack with steam{joiner} use the rack")
        assert [doubt.written for doubt in found.doubts] == ["use the rack"]

    def test_using_a_tile_is_not_taken_for_building_it_again(self):
        found = self.read(
            "next turn build the rack with steam, and the turn after that use the rack to take"
            " the librarifier"
        )
        assert [offer.count("build") for offer in offers(found)] == [1]


class TestAYes:
    def answered(self, text, *options):
        return answers.answered(text, options, race("h5").engine)

    @pytest.mark.parametrize(
        "text",
        [
            *("yep thats it", "Yes. That's it.", "that's it", "that's the one", "Sure thing", "👍"),
            *("Spot on, thanks", "yeah that's what I was after, cheers", "whatever you think"),
        ],
    )
    def test_takes_a_lone_offer_and_none_of_two(self, text):
        assert self.answered(text, ON_ROCKET) == ON_ROCKET
        assert lines.tidy(self.answered(text, ON_ROCKET, ON_BOILER)) == ""

    @pytest.mark.parametrize(
        ("text", "orders"),
        [
            ("yes, done", f"{ON_ROCKET}; done"),
            ("Yes. Bulb for cogs. Done", f"{ON_ROCKET}; bulb cogs; done"),
            ("yes and then the bulb for cogs", f"{ON_ROCKET}; bulb cogs"),
            ("ok\nAda Lovelace", ON_ROCKET),
            ("Sorry about the 2 mails, I was busy. Yes", ON_ROCKET),
            (f"yes\n{ON_ROCKET}\ndone", f"{ON_ROCKET}; done"),
            ("ok. 5 on the boiler", ON_BOILER),
            ("ok, thats me finished", ""),
            ("done", "done"),
        ],
    )
    def test_with_more_words_never_loses_or_doubles_the_move(self, text, orders):
        assert played(race("h5 h5"), self.answered(text, ON_ROCKET)) == orders

    @pytest.mark.parametrize("text", ["whatever you think is best", "Up to you!", "your call"])
    def test_leaving_it_to_the_site_takes_the_suggestion(self, text):
        assert answers.accepted(text, "rank e", []) == "rank e"

    def test_with_no_question_thats_it_takes_no_suggestion(self):
        assert answers.accepted("that's it", "plan 1", []) == "that's it"
