"""Queued turns through the API, by mail and on the page. Ada sits first, then Bea, then Cy."""

import html
import re
from datetime import timedelta
from urllib.parse import unquote

import pytest
from django.utils import timezone

from games import account_deletion, stored, tasks
from games.engines import registry
from games.engines.core import snapshots
from games.models import Order, Seat
from games.play import control
from mailroom.models import OutgoingMail
from tests.support.people import seat_up, sit
from tests.support.replying import html_of, text_of

STEAM = "use p2\ntake steam"


@pytest.fixture
def works(ada, bea):
    return sit(ada, bea)


@pytest.fixture
def no_mail(worker, monkeypatch):
    """Mail is posted but not drawn, which is most of a turn's cost."""
    run = worker.run
    monkeypatch.setattr(worker, "run", lambda but="": run(but="mailroom."))


def steps(game, phase):
    return Order.objects.get(hand__phase__game=game, hand__phase__number=phase).steps


def queue_of(person, game):
    queue = person.sees(game)["queue"]
    return [(turn["round"], [option["lines"] for option in turn["options"]]) for turn in queue]


def turn_mails(person):
    return OutgoingMail.objects.filter(kind="turn", to=person.email).count()


def link(mail, label):
    return unquote(re.search(rf'body=([^"]*)"[^>]*>{label}<', html_of(mail))[1])


@pytest.mark.usefixtures("no_mail")
class TestFiring:
    def test_a_queued_turn_is_the_players_own_and_mails_nobody(self, ada, bea, works):
        assert bea.order(works, "queue use 1a else pass").json()["queue"][0]["round"] == 1
        ada.order(works, "pass")
        assert steps(works, 2) == ["use 1a", "done"]
        assert ada.sees(works)["waiting_on_me"]
        assert (turn_mails(bea), queue_of(bea, works)) == (0, [])
        assert works.seats.values_list("turns", "turns_by_others").get(player=bea.player) == (1, 0)

    def test_the_fallback_is_played_when_the_space_has_gone(self, ada, bea, works):
        bea.order(works, "queue use 1a else pass")
        ada.order(works, "use 1a")
        assert steps(works, 2) == ["pass", "done"]
        [news] = bea.sees(works)["queue_news"]
        assert 'fallback "pass" was played' in news
        assert "Space 1a is taken" in news

    def test_an_option_that_fails_halfway_leaves_no_step(self, ada, bea, works):
        [turn] = bea.order(works, "queue use p1; take chrome\nqueue pass").json()["queue"][:1]
        assert "no Chrome" in turn["options"][0]["problem"]
        ada.order(works, "pass")
        seen = bea.sees(works)
        assert (seen["waiting_on_me"], seen["revision"], turn_mails(bea)) == (True, 0, 1)
        assert "lapsed" in seen["queue_news"][0]
        assert queue_of(bea, works) == [(1, [["pass"]])]

    def test_an_open_decision_keeps_the_steps_and_asks_for_the_rest(self, ada, bea, works):
        assert bea.order(works, "queue use p2").json()["queue"][0]["options"][0]["unfinished"]
        ada.order(works, "pass")
        assert (steps(works, 2), turn_mails(bea)) == (["use p2"], 1)
        assert bea.order(works, "undo\npass").json()["submitted"]
        assert bea.sees(works)["queue_news"] == []

    def test_a_choice_that_would_gain_nothing_gives_way_to_its_fallback(self, ada, bea, works):
        bea.order(works, "queue use p4; done; else use 1a")
        ada.order(works, "pass")
        assert steps(works, 2) == ["use 1a", "done"]
        assert "would gain you nothing" in bea.sees(works)["queue_news"][0]

    def test_a_blind_draw_commits_its_option(self, ada, bea, works):
        bea.order(works, "queue use 2a; draw 1; take chrome; else pass")
        ada.order(works, "pass")
        assert steps(works, 2) == ["use 2a", "draw 1 with turbine"]
        assert "a roll or a draw" in bea.order(works, "undo").json()["refused"][0]["message"]

    def test_one_message_plays_a_turn_and_queues_into_the_next_round(self, ada, bea, works):
        ada.order(works, f"pass\nqueue {STEAM}\nqueue {STEAM}")
        assert [number for number, _ in queue_of(ada, works)] == [1, 2]
        bea.order(works, "pass\nqueue pass\nqueue pass")
        # Bea starts round 2, and is asked for its second turn. Ada is asked only for her first.
        assert (ada.sees(works)["phase"], turn_mails(ada), turn_mails(bea)) == (7, 1, 2)

    def test_a_turn_lapses_with_its_round(self, ada, bea, works):
        ada.order(works, "pass")
        bea.order(works, "pass")
        phase = works.phases.get(number=3)
        state = stored.state(works, phase)
        bea.order(works, "queue use 1a")
        state.works.players[1].money = 0  # so that her second mechanic is passed for her
        phase.state = snapshots.dump(registry.find(works.title), state)
        phase.save()
        ada.order(works, "pass")
        seen = bea.sees(works)
        assert (seen["waiting_on_me"], seen["queue"]) == (True, [])
        assert "The round ended" in seen["queue_news"][0]

    def test_a_new_queue_replaces_the_old_and_unqueue_drops_it(self, bea, works):
        for text in ("queue use 1a", "queue pass", "queue pass"):
            bea.order(works, text)
        assert queue_of(bea, works) == [(1, [["pass"]])]
        assert bea.order(works, "unqueue").json()["queue"] == []

    def test_a_queue_that_comes_as_the_turn_does_is_played_once(self, ada, bea, works):
        ada.order(works, "pass")
        assert bea.order(works, "queue use 1a", phase=1).json()["applied"] == ["use 1a"]
        assert bea.order(works, "queue use 1a", phase=1).json()["verdict"] == "repeat"
        bea.order(works, "queue use 1a\nqueue pass", phase=1)
        assert queue_of(bea, works) == [(1, [["pass"]])]

    def test_a_queue_sent_in_sight_of_my_turn_is_for_the_one_after(self, ada, works):
        assert not ada.order(works, "queue pass").json()["submitted"]
        assert ada.sees(works)["waiting_on_me"]
        assert queue_of(ada, works) == [(1, [["pass"]])]

    def test_a_refused_line_skips_the_queue_after_it(self, ada, works):
        assert ada.order(works, "use 9a\nqueue pass").json()["skipped"] == ["queue pass"]
        assert queue_of(ada, works) == []

    def test_lost_and_doubled_tasks_neither_drop_nor_repeat_a_turn(self, ada, bea, works, worker):
        bea.order(works, "queue use 1a\nqueue pass")
        ada.order(works, "pass", run=False)
        for _ in range(4):
            worker.queue.clear()
            tasks.sweep()
        tasks.resolve(works.pk)
        assert (ada.sees(works)["phase"], steps(works, 2)) == (3, ["use 1a", "done"])
        assert queue_of(bea, works) == [(1, [["pass"]])]

    @pytest.mark.parametrize("leave", ["resign", "delete"])
    def test_a_queue_goes_with_its_player(self, bea, works, leave):
        bea.order(works, "queue pass")
        if leave == "resign":
            control.resign(works, bea.player, timezone.now())
            assert bea.order(works, "queue pass").json()["verdict"] == "resigned"
        else:
            account_deletion.delete_account(bea.player, timezone.now())
        assert works.seats.get(number=1).queue == {}

    @pytest.mark.parametrize(
        "text", ["queue attach a", "queue pass", "queue use 3a else pass", "unqueue"]
    )
    def test_the_race_has_no_queue(self, ada, bea, text):
        [refused] = ada.order(seat_up(ada, bea), text).json()["refused"]
        assert "Steampunk Rally has no queued turns" in refused["message"]


class TestByMail:
    def test_the_receipts_offer_is_queued_in_one_tap_and_once(self, calendar, ada, bea, works):
        ada.reply("pass", ada.mail("turn"))
        calendar.wait(seconds=20)
        receipt = ada.mail("receipt")
        assert "your turn is in" in receipt["Subject"]
        assert re.search(
            r'QUEUE YOUR NEXT TURN\n\* .*\n(.+\n)+  "queue .*"\n  "else ', text_of(receipt)
        )
        assert "* You passed" not in text_of(receipt)  # as news, besides under APPLIED
        offer = link(receipt, "Queue this turn")
        for _ in range(2):
            answer = ada.reply(offer, receipt)
        assert "your next turn is queued" in answer["Subject"]
        assert len(queue_of(ada, works)) == 1
        assert "WARNING" not in text_of(answer)
        bea.order(works, "pass")
        assert Order.objects.filter(hand__phase__number=3, channel="queue").exists()
        assert "counted once" in text_of(ada.reply(offer, receipt))

    @pytest.mark.parametrize("later", ["Queue use my new", "And next turn use my new"])
    def test_my_new_device_is_not_taken_for_a_rivals_with_that_tile(self, bea, works, later):
        bea.reply(f"Queue: pass. {later} monetiser please")
        assert queue_of(bea, works)[1:] == [(1, [["use my new monetiser"]])]

    @pytest.mark.parametrize(
        "words",
        [
            "fire up my new monetiser",
            "I'd like to crank my brand new Monetizer, please",
            "pass, otherwise run my newest monetiser",
        ],
    )
    def test_my_new_device_in_loose_words_is_mine(self, bea, works, words):
        bea.reply(f"Queue: pass. Next turn {words}")
        assert queue_of(bea, works)[1][1][-1] == ["use new monetiser"]

    def test_what_follows_a_new_device_sends_no_second_mechanic(self, bea, works):
        bea.reply("Queue: pass. Next turn fire up my new monetiser, then take steam")
        assert queue_of(bea, works)[1:] == [(1, [["use new monetiser", "take steam"]])]

    def test_a_new_device_that_i_lack_is_never_a_rivals(self, ada, bea, works):
        ada.order(works, "pass")
        answer = bea.reply("Fire up my new monetiser", bea.mail("turn"))
        assert "nothing was applied" in text_of(answer).lower()
        assert bea.sees(works)["waiting_on_me"]

    def test_a_reply_out_of_turn_is_told_once_who_is_awaited(self, bea, works):
        lead = text_of(bea.reply("status"))
        assert "Waiting for Ada." in lead
        assert "Waiting for the others" not in lead

    def test_the_next_mail_tells_what_the_queue_did_and_why_it_lapsed(self, ada, bea, works):
        receipt = bea.reply("queue pass\nqueue use p1; take chrome")
        assert 'would be refused at "take chrome"' in text_of(receipt)
        sent = len(bea.mails())
        ada.order(works, "use 1a\nqueue pass")
        [mail] = bea.mails()[sent:]
        assert mail["X-Rally-Kind"] == "turn"
        for part in (text_of(mail), html.unescape(html_of(mail))):
            assert 'your queued turn "pass" was played' in part
            assert 'lapsed. "take chrome": There is no Chrome' in part
            assert (
                "ada passed, and took £4" in part.lower().partition("since your last turn")[2][:600]
            )

    def test_a_run_of_bots_and_queued_turns_ends_in_one_mail(self, ada):
        game = sit(ada, "random", "random")
        sent = len(ada.mails())
        mail = ada.reply("pass\nqueue pass", ada.mail("turn"))
        assert (len(ada.mails()) - sent, mail["X-Rally-Kind"]) == (1, "turn")
        assert "You queued 1 turn" in text_of(mail)
        assert not OutgoingMail.objects.filter(status="waiting").exists()
        assert ada.sees(game)["observation"]["works"]["round"] == 2

    def test_orders_out_of_turn_are_told_how_to_queue(self, bea, works):
        receipt = bea.reply(STEAM, bea.reply("status"))
        assert 'reply "queue use p2; take steam"' in text_of(receipt)
        bea.reply(link(receipt, "Queue it"))
        assert queue_of(bea, works) == [(1, [["use p2", "take steam"]])]

    def test_an_older_mail_never_replaces_a_newer_queue(self, bea, works):
        mail = bea.reply("queue pass")
        answer = bea.reply("queue use 1a", mail, date=timezone.now() - timedelta(hours=1))
        assert "you wrote this before" in text_of(answer)
        assert queue_of(bea, works) == [(1, [["pass"]])]

    def test_a_reply_to_a_digest_queues_in_several_games(self, ada, bea, works):
        other = sit(ada, bea)
        digest = bea.reply("games")
        report = bea.reply(f"game {works}\nqueue pass\ngame {other}\nqueue use 1a", digest)
        assert text_of(report).count("YOUR QUEUE") == 2
        assert queue_of(bea, other) == [(1, [["use 1a"]])]
        bea.reply(link(report, "Queue this turn"), report)
        assert sorted(len(queue_of(bea, game)) for game in (works, other)) == [1, 2]


@pytest.mark.usefixtures("no_mail")
class TestOnThePage:
    def test_the_page_says_why_a_turn_lapsed_and_offers_none_on_my_turn(self, ada, bea, works):
        bea.click(works, "queue use 1a", field="typed", htmx=False)
        ada.order(works, "use 1a")
        page = bea.browser.get(works.get_absolute_url(), {"sheet": "queue"}).text
        assert "Space 1a is taken" in page.partition("Your queued turn lapsed")[2][:80]
        assert "Queue this turn" not in page

    def test_typed_lines_replace_the_queue_and_clear_it(self, bea, works):
        page = bea.click(
            works, f"queue {STEAM}\nelse use 1a\nelse auto", field="typed", sheet="queue"
        )
        shown = page.text.partition('id="queue"')[2].partition("</ol>")[0]
        for words in ("Take 1 steam source.", "Use Ada&#39;s Monetiser", "Leave it to a bot"):
            assert words in shown
        assert "You queued 1 turn." in page.text
        page = bea.click(works, "unqueue", field="typed")
        assert ("Your queue is cleared." in page.text, queue_of(bea, works)) == (True, [])

    def test_a_result_that_was_seen_is_not_shown_again(self, calendar, ada, bea, works):
        bea.order(works, "queue pass\nqueue pass")
        for _ in range(2):
            calendar.skip(minutes=5)
            ada.order(works, "pass")
            calendar.skip(minutes=5)
            page = bea.browser.get(works.get_absolute_url(), {"sheet": "queue"}).text
            assert page.partition('id="sheet-queue"')[2].count("Your queued turn was played") == 1

    def test_a_queue_changes_nothing_that_others_are_shown(self, ada, bea, person):
        game, staff = sit(ada, bea, public=True), person("Staff")
        staff.player.is_staff = staff.player.is_superuser = True
        staff.player.save()
        url, seat = game.get_absolute_url(), Seat.objects.get(player=bea.player)

        def shown():
            pages = [one.browser.get(url).text for one in (ada, staff)]
            pages.append(staff.browser.get(f"/admin/games/seat/{seat.pk}/change/").text)
            answers = [one.sees(game) for one in (ada, staff)]
            return [re.sub(r'token" value="\w+"', "", page) for page in pages], answers

        bea.browser.get(url)  # The others may see that she is here.
        before = shown()
        assert bea.order(game, "queue use 1a else pass").json()["queue"]
        plan = {"edit": "plan 1 0", "version": 1, "phase": 1}
        assert "Planning" in bea.browser.post(f"{url}queue/", plan, follow=True).text
        assert shown() == before
