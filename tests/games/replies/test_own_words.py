"""Replies in a person's own words, from the inbox to the answer."""

import re
from html import unescape
from random import Random
from textwrap import fill

import pytest
from django.db import transaction

from games import stored
from games.models import Game
from mailroom.inbound import handling
from tests.support import positions
from tests.support.people import seat_up
from tests.support.positions import steps
from tests.support.replying import buttons, html_of, text_of

COIL, PILE, FIELD = "resonant coil", "voltaic pile", "force field"


def race(game, *parts, pool, **racer):
    positions.rally(game, 0, *parts, pool=pool, **{"cogs": 4, **racer})


def last_pick(game, *parts, card="kettle", cogs=3):
    positions.rally(game, 4, *parts, hand=[card], cogs=cogs)


class TestNothingIsHandedInUnlessItWasUnderstood:
    def test_dice_by_their_pips_and_one_that_is_kept(self, ada, game):
        race(game, COIL, pool="e6 e3 e4")
        ada.reply("6 and 3 on the coil, keep the 4. Done")
        assert steps(game) == [f"use e6 e3 on {COIL}", "store e4", "done"]

    def test_a_loose_line_between_exact_ones(self, ada, game):
        race(game, COIL, pool="e6 e3")
        ada.reply("raise e3 to 6\nuse both 6s on the coil\ndone")
        assert steps(game) == ["raise e3 by 3", f"use e6 e6 on {COIL}", "done"]

    def test_each_doubtful_line_is_quoted_and_not_even_a_cog_is_spent(self, ada, game):
        race(game, COIL, pool="e6 e3")
        answer = ada.reply("raise e3 to 6\nthe big ones on the whirly thing\nzap the coil\ndone")
        assert steps(game) == []
        for part in (text_of(answer), unescape(html_of(answer))):
            assert "the big ones on the whirly thing" in part
            assert "zap the coil" in part

    def test_a_button_holds_the_whole_reply_with_its_requests_and_chat(self, ada, game):
        race(game, COIL, PILE, pool="e6")
        answer = ada.reply("say Here goes; wish me luck\nuse the 6\ndone\nremind 6")
        assert (steps(game), game.remarks.exclude(seat=None).count()) == ([], 0)
        [tap] = [line for line in buttons(answer) if COIL in line and "say" in line]
        ada.reply(tap, to=answer)
        ada.player.refresh_from_db()
        assert (steps(game), ada.player.remind_hours) == ([f"use e6 on {COIL}", "done"], 6)
        assert game.remarks.last().text == "Here goes; wish me luck"

    @pytest.mark.parametrize("word", ["coil", "The coil please", "1", "the first one"])
    def test_a_word_answers_the_question_and_the_rest_of_the_reply_follows(self, ada, game, word):
        race(game, COIL, PILE, pool="e6")
        asked = ada.reply("use the 6 and I'm done")
        assert "Which did you mean?" in text_of(asked)
        ada.reply(word)
        assert steps(game) == [f"use e6 on {COIL}", "done"]

    @pytest.mark.parametrize(("word", "played"), [("1", [COIL]), ("No. 2", [FIELD]), ("3", [])])
    def test_a_number_that_answers_a_question_is_no_die_and_no_plan(self, ada, game, word, played):
        race(game, COIL, FIELD, pool="e2 e1")
        ada.reply("use the 2 and the 1")
        answer = ada.reply(word)
        assert steps(game) == [f"use e2 e1 on {part}" for part in played]
        assert ("Which did you mean?" in text_of(answer)) == (not played)

    def test_the_first_option_at_a_last_pick_is_not_taken_for_the_card(self, ada, game):
        last_pick(game, f"{COIL}: e3")
        answer = ada.reply("first option, the safe one")
        assert (steps(game), "plan 1" in buttons(answer)) == ([], True)

    def test_a_receipt_warns_of_the_parts_that_the_turn_will_cost(self, ada, game):
        race(game, COIL, pool="e6", gauge=-1)
        assert "Damage will cost you Resonant Coil" in text_of(ada.reply("that's me done"))
        ada.reply("undo")
        assert steps(game) == []

    def test_a_change_of_mind_that_failed_is_not_headed_as_in(self, ada, game):
        positions.rally(game, 1)
        ada.reply("attach b")
        assert "not changed" in ada.reply("no, the turbine or the ice chest")["Subject"]

    def test_yes_takes_a_lone_suggestion_but_picks_none_of_two(self, ada, game):
        race(game, COIL, PILE, pool="e6")
        ada.reply("use the 6")
        assert "Which did you mean?" in text_of(ada.reply("yes"))
        assert steps(game) == []
        assert "Did you mean this?" in text_of(ada.reply("Should I put the 6 on the coil?"))
        ada.reply("Yes please")
        assert steps(game)[0] == f"use e6 on {COIL}"

    def test_yep_thats_it_answers_the_question_and_does_not_end_the_race(self, ada, game):
        race(game, COIL, pool="e6 h3")
        assert "Did you mean this?" in text_of(ada.reply("Should I put the 6 on the coil?"))
        ada.reply("yep thats it")
        assert steps(game) == [f"use e6 on {COIL}"]

    def test_the_rest_can_be_played_without_two_unread_lines(self, ada, game):
        race(game, COIL, pool="e6 e3")
        answer = ada.reply("6 on the coil\nthe 9 on the pile\nvent the coil\ndone")
        ada.reply(re.search(r'leave them out and play the rest, reply "(.*)"', text_of(answer))[1])
        assert steps(game) == [f"use e6 on {COIL}", "done"]

    def test_a_move_after_done_is_not_dropped(self, ada, game):
        race(game, COIL, pool="e6")
        answer = ada.reply("done\nuse e6 on coil")
        assert steps(game) == []
        assert "use e6 on coil; done" in buttons(answer)

    def test_thats_all_after_a_request_does_not_end_the_race(self, ada, game):
        race(game, COIL, pool="e6")
        ada.reply("timezone Paris\nThat's all, thanks")
        assert steps(game) == []

    def test_greetings_and_a_signature_cost_nothing(self, ada, game):
        race(game, COIL, pool="e6")
        ada.reply("Hi all, sorry for the delay!\n6 on the coil. Done.\nCheers,\nAda\nScrap dealer")
        assert steps(game) == [f"use e6 on {COIL}", "done"]

    def test_a_trade_in_a_signature_is_never_an_order(self, ada, game):
        answer = ada.reply("sell a cogs\n\nA. Byron\nScrap dealer")
        assert ("your turn is in" in answer["Subject"], "Refused" in text_of(answer)) == (
            True,
            False,
        )

    def test_a_roll_that_was_made_stands_and_only_the_rest_waits(self, ada, game):
        race(game, COIL, pool="e1", cogs=1)
        turn = ada.mail("turn")
        # The real roll is made once a made-up one has suited the words.
        for pips in "3456":
            ada.reply(f"reroll the 1, then the {pips} on the coil, done", to=turn)
            if steps(game):
                break
        [rolled] = ada.sees(game)["observation"]["racers"][0]["pool"] or [f"e{pips}"]
        played = [f"use e{pips} on {COIL}", "done"] if rolled == f"e{pips}" else []
        assert steps(game) == ["reroll e1", *played]


class TestSeveralGames:
    @pytest.fixture
    def two(self, ada, bea, game):
        other = seat_up(ada, bea)
        for one, name in ((game, "jolly-walrus"), (other, "tin-wombat")):
            Game.objects.filter(pk=one.pk).update(name=name)
            positions.rally(one, 1)
        ada.reply("games")
        return game, other

    @pytest.mark.parametrize(
        "text",
        [
            "game walrus\nattach b\nand in the wombat game\nsell d cogs",
            "game walrus attach b game wombat sell d cogs",
            "game jolly-walrus: attach b; game tin-wombat: sell d cogs",
            "Walrus: the turbine please\nFor wombat I'll sell D for cogs",
            "Take B in walrus and sell D for cogs in wombat",
        ],
    )
    def test_each_order_goes_to_its_game(self, ada, two, text):
        ada.reply(text)
        assert [steps(one)[0] for one in two] == ["attach turbine", "sell thunderbolt cogs"]

    @pytest.mark.parametrize("between", ["in the other game", "now the one with Bea", "wombta", ""])
    def test_orders_for_a_game_that_is_not_clearly_named_wait(self, ada, two, between):
        answer = ada.reply(f"game walrus\nattach b\n{between}\nsell d cogs")
        assert "sell thunderbolt cogs" not in steps(two[0]) + steps(two[1])
        assert "sell d cogs" in text_of(answer)

    def test_a_games_name_answers_which_game(self, ada, two):
        ada.reply("attach b")
        ada.reply("Wombat please")
        assert [steps(one)[:1] for one in two] == [[], ["attach turbine"]]

    def test_no_order_is_ever_played_in_a_game_that_it_was_not_written_for(self, ada, two):
        rng, digest, names = Random(14), ada.mail(), ("walrus", "wombat")
        moves = {
            "walrus": ["attach b", "Take the turbine"],
            "wombat": ["sell d cogs", "D for cogs"],
        }
        forms = [
            *("game {}\n{}", "game {} {}", "{}: {}", "In {} {}", "now the {} game\n{}"),
            *("And for {}, {}", "{1} in {0}", "{1} for the {0} game", "{}\n\n{}", "As for {} - {}"),
            *("in the other game\n{1}", "the one with Bea:\n{1}", "next\n{1}", "{}s\n{}"),
        ]
        played = 0
        for _ in range(40):
            first, second = rng.sample(names, 2)
            text = rng.choice(["\n", "\n\n", ". ", " and "]).join(
                rng.choice(forms).format(name, rng.choice(moves[name])) for name in (first, second)
            )
            with transaction.atomic():
                ada.reply(text, to=digest, run=False)
                handling.read_due()
                walrus, wombat = (steps(one)[:1] for one in two)
                transaction.set_rollback(True)
            assert walrus in ([], ["attach turbine"]), text
            assert wombat in ([], ["sell thunderbolt cogs"]), text
            played += bool(walrus and wombat)
        assert played > 10

    def test_a_move_with_no_game_gets_a_button_for_each(self, ada, two):
        answer = ada.reply("Take the turbine")
        ada.reply(next(b for b in buttons(answer) if b == "game tin-wombat: Take the turbine"))
        assert [steps(one)[:1] for one in two] == [[], ["attach turbine"]]


class TestUnderstanding:
    @pytest.mark.parametrize("text", ["Tesla", "I'll take Tesla please", "Thanks Bea!\nTesla\nAda"])
    def test_an_inventor(self, ada, bea, text):
        game = ada.host(bea)
        bea.reply("join")
        game.refresh_from_db()
        ada.reply(text, to=ada.mail("turn"))
        assert steps(game) == ["inventor tesla", "done"]

    @pytest.mark.parametrize(
        ("text", "line"),
        [
            ("B please", "attach turbine"),
            ("a", "attach ice chest"),
            ("I'll take the second one", "attach turbine"),
            ("Take the turbine", "attach turbine"),
            ("Keep thunderbolt", "stash thunderbolt"),
            ("add the Turbine to my machine", "attach turbine"),
            ("I'll attach the ice chest", "attach ice chest"),
            ("attach magnet skats", "attach magnet skates"),
        ],
    )
    def test_a_pick_and_the_receipt_says_how_it_was_read(self, ada, game, text, line):
        positions.rally(game, 1)
        answer = ada.reply(text)
        assert steps(game) == [line, "done"]
        assert f'Read "{text}" as "{line}"' in text_of(answer)

    @pytest.mark.parametrize(
        "text", ["Sell A for steam, vent e3, done", "Sell A for steam and vent the pile, done"]
    )
    def test_three_orders_at_a_last_pick(self, ada, game, text):
        last_pick(game, f"{PILE}: e3")
        ada.reply(text)
        assert steps(game) == ["sell kettle dice", f"vent e3 on {PILE}", "done"]

    def test_everything_is_vented_as_far_as_the_cogs_go(self, ada, game):
        last_pick(game, f"{PILE}: e3 e5", "forge: h2")
        ada.reply("sell a dice\nvent everything")
        assert steps(game)[1:4] == [
            "vent h2 on forge",
            f"vent e3 on {PILE}",
            f"vent e5 on {PILE} by 1",
        ]

    @pytest.mark.parametrize(
        ("text", "line"),
        [
            ("put the 3 on the voltaic pile", f"use e3 on {PILE}"),
            ("5 and 4 on the petrol", "use h5 h4 on quiet petrol"),
            ("use my red 5 on forge", "use h5 on forge"),
            ("I'm done", "done"),
            ("that's my turn", "done"),
        ],
    )
    def test_a_race(self, ada, bea, text, line):
        game = seat_up(ada, bea, options={"edition": "atomic"})
        race(game, "forge", "quiet petrol", PILE, pool="e3 h3 h5 h4 s5")
        ada.reply(text)
        assert steps(game)[0] == line

    @pytest.mark.parametrize("text", ["right", "take the right fork"])
    def test_a_fork(self, ada, game, text):
        track = ada.sees(game)["observation"]["track"]
        fork = next(n for n, space in enumerate(track) if len(space["ahead"]) > 1)
        race(game, COIL, pool="e3", space=fork)
        ada.reply("use e3 on coil")
        ada.reply(text)
        assert steps(game)[1] == "choose right"

    @pytest.mark.parametrize(
        ("part", "die", "text", "line"),
        [
            ("afterburner", "h3", "yes", "choose overcharge"),
            ("transmuter", "e6", "steam", "choose steam"),
        ],
    )
    def test_an_effects_question(self, ada, bea, part, die, text, line):
        game = seat_up(ada, bea, options={"edition": "atomic"})
        race(game, part, pool=die)
        ada.reply(f"use {die} on {part}")
        ada.reply(text)
        assert steps(game)[1] == line

    @pytest.fixture
    def workshop(self, ada, bea):
        game = ada.host(bea, title="steam-works")
        bea.reply("join")
        others = ["clockwork monetiser"] * 3
        positions.works(game, "clockwork miscellanerie", *others, hold="manufacturer steam")
        return game

    def test_a_steam_works_turn(self, ada, workshop):
        ada.reply("1a, steam", to=ada.mail("turn"))
        assert steps(workshop) == ["use 1a", "take steam with miscellanerie", "done"]

    def test_a_turn_and_a_queued_one(self, ada, workshop):
        ada.reply("build manufacturer + steam\nthen next turn use 4a", to=ada.mail("turn"))
        assert steps(workshop) == ["build manufacturer, steam", "done"]
        [queued] = stored.queue(workshop.seats.get(number=0)).turns
        assert queued.options == [["use 4a"]]

    @pytest.mark.parametrize("words", ["top option, thanks", "I'd like the {} one"])
    def test_a_listed_turn_by_its_place_or_its_gain(self, ada, workshop, words):
        listed = text_of(ada.reply("status", to=ada.mail("turn"))).partition("Biggest gains")[2]
        gain, line = re.search(r'\+(£\d+|\d+ prestige).*\n +"(.*)"', listed).groups()
        ada.reply(words.format(gain))
        assert steps(workshop)[0] == line.partition(";")[0]

    @pytest.mark.parametrize(
        "text",
        [
            "Hi, in the race take the turbine, and in steam works I'll take a steam. Cheers, Ada",
            "Rally: B please\nSteam Works: use p2, take steam. Good luck in the race",
        ],
    )
    def test_games_by_their_titles(self, ada, game, workshop, text):
        positions.rally(game, 1)
        ada.reply("games")
        ada.reply(text)
        assert (steps(game)[0], steps(workshop)[-2]) == ("attach turbine", "take steam")

    @pytest.mark.parametrize(
        "text",
        [
            "Please just send me one email a day",
            "one mail a day please",
            "too many emails! can you just send me one a day?",
        ],
    )
    def test_one_mail_a_day(self, ada, game, text):
        ada.reply(text)
        ada.player.refresh_from_db()
        assert ada.player.digest_at is not None

    def test_talk_beside_an_order_is_offered_as_chat(self, ada, bea):
        game = ada.host(bea)
        bea.reply("join")
        game.refresh_from_db()
        answer = ada.reply("inventor bell\nYou're going down this time!", to=ada.mail("turn"))
        assert (steps(game)[0], game.remarks.exclude(seat=None).count()) == ("inventor bell", 0)
        ada.reply(next(line for line in buttons(answer) if line.startswith("say")))
        assert game.remarks.last().text == "You're going down this time!"

    def test_a_late_reply_in_a_persons_own_words_is_called_late(self, ada, bea, game):
        old = ada.mail()
        for one in (ada, bea):
            one.order(game, "auto")
        assert "already over" in text_of(ada.reply("B please", to=old))

    def test_the_same_words_sent_twice_count_once(self, ada, game):
        race(game, COIL, pool="e3 e3")
        turn = ada.mail()
        ada.reply("a 3 on the coil", to=turn)
        assert "counted once" in text_of(ada.reply("a 3 on the coil", to=turn))
        assert len(steps(game)) == 1

    def test_a_receipt_says_which_pick_was_replaced(self, ada, game):
        positions.rally(game, 1)
        ada.reply("attach b")
        answer = ada.reply("Actually, sell it for cogs instead")
        assert steps(game)[0] == "sell turbine cogs"
        assert 'This replaces "attach turbine"' in text_of(answer)

    def test_an_answer_that_tells_of_a_new_game_is_answered_in_that_game(self, ada, bea):
        old = ada.host(bea)
        bea.reply("join")
        old.refresh_from_db()
        ada.reply("inventor bell", to=ada.mail("turn"))
        ada.reply("new with 2 bots")
        ada.reply("I'd like to be Marie Curie")
        new = Game.objects.latest("pk")
        first = new.seats.get(number=0).hands.get(phase__number=1).order.steps[0]
        assert (steps(old)[0], first) == ("inventor bell", "inventor curie")

    def test_the_api_reads_only_exact_orders(self, ada, game):
        assert ada.order(game, "B please").json()["applied"] == []


class TestWhatClientsDoToAButton:
    @pytest.mark.parametrize(
        ("text", "verbs"),
        [
            ("stash a done", "stash done"),
            ("stash a vent e3 on magnet skates done", "stash vent done"),
            ("stash a<BR>vent e3<BR>done", "stash vent done"),
            ("stash%20a%0D%0Adone", "stash done"),
            ("stash a Sent from my iPhone", "stash"),
            ("stash aSent from my Galaxy", "stash"),
        ],
    )
    def test_at_a_last_pick(self, ada, game, text, verbs):
        last_pick(game, "magnet skates: e3", card="thunderbolt")
        ada.reply(text)
        assert [line.split()[0] for line in steps(game)] == verbs.split()

    @pytest.mark.parametrize("width", range(64, 79, 2))
    def test_a_long_one_that_was_wrapped(self, ada, game, width):
        race(game, COIL, PILE, pool="e6 e4 e2")
        orders = ["raise e2 by 2", f"use e6 e4 on {COIL}", "raise e4", f"use e5 on {PILE}", "done"]
        ada.reply(fill("; ".join(orders), width))
        assert steps(game) == orders

    def test_in_a_race(self, ada, race):
        ada.reply("bulb plan 1")
        assert (steps(race)[0].split()[0], steps(race)[-1]) == ("bulb", "done")


@pytest.mark.parametrize("text", ["vent the pile", "sell a for steam, vent e5"])
def test_nothing_destructive_is_suggested_unasked(ada, game, text):
    last_pick(game, f"{PILE}: e3", COIL, cogs=0)
    assert "discard" not in str(ada.order(game, text).json()["refused"])
    answer = ada.reply(text)
    assert not any("discard" in line or "scrap" in line for line in buttons(answer))
