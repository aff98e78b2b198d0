"""A receipt tells only what stands when it leaves, and repeats no turn mail."""

import pytest

from accounts import preferences
from games.models import Order
from games.play import orders
from mailroom.models import ReplyToken
from mailroom.notes import verbatim
from mailroom.outbound import transport
from tests.support.people import seat_up
from tests.support.replying import html_of, text_of

pytestmark = pytest.mark.usefixtures("calendar")

BOARD = "Sells for"  # in every mail that shows a hand


def steps_of(one):
    return Order.objects.filter(hand__seat__player=one.player).latest("pk").steps


def obeyed(one, text, to):
    """Reply, and let the site obey it but send nothing yet. Gives the first step of the turn."""
    one.reply(text, to, run=False)
    one.worker.run(but="mailroom.send")
    return steps_of(one)[0]


def clicked(one, game, text):
    """On the page, before any task has run."""
    game.refresh_from_db()
    revision = Order.objects.filter(hand__seat__game=game).latest("pk").revision
    form = {"phase": game.phase_number, "revision": revision, "text": text}
    one.browser.post(f"/g/{game}/orders/", form)
    one.worker.run()


def since(one, count):
    return one.mails()[count:]


def test_of_two_quick_picks_only_the_one_that_stands_is_answered(ada, game, worker):
    turn, before = ada.mail(), len(ada.mails())
    obeyed(ada, "sell a cogs", turn)
    second = obeyed(ada, "sell c dice", turn)
    worker.run()
    (receipt,) = since(ada, before)
    assert f'"{second}"' in text_of(receipt)
    assert "your turn is in" in receipt["Subject"]


def test_a_replaced_reply_still_gets_the_answer_to_whatever_else_it_asked(ada, game, worker):
    turn, before = ada.mail(), len(ada.mails())
    first = obeyed(ada, "sell a cogs\nsay good luck\ncard turbine", turn)
    second = obeyed(ada, "sell c dice", turn)
    worker.run()
    earlier, _ = map(text_of, since(ada, before))
    assert "You said: good luck" in earlier
    assert "Turbine" in earlier
    assert f'They now stand as "{second}' in earlier
    assert first not in earlier


def test_a_pick_changed_on_the_page_is_not_described(ada, game, worker):
    first = obeyed(ada, "sell a cogs", ada.mail())
    clicked(ada, game, "sell c dice")
    for part in (text_of(receipt := ada.mail("receipt")), html_of(receipt)):
        assert first not in part
        assert steps_of(ada)[0] in part


def test_a_pick_taken_back_before_its_receipt_leaves_is_not_in(ada, game):
    obeyed(ada, "sell a cogs", ada.mail())
    clicked(ada, game, "undo")
    receipt = ada.mail("receipt")
    assert "Not in yet" in receipt["Subject"]
    assert "taken back" in text_of(receipt)
    assert "APPLIED" not in text_of(receipt)


def test_a_reply_that_changes_its_own_mind_is_told_its_last_pick(ada, game):
    text = text_of(ada.reply("sell a cogs\nsell c dice"))
    assert text.count('* "sell') == 1
    assert f'* "{steps_of(ada)[0]}"' in text


def test_a_receipt_that_rides_on_the_next_turn_tells_the_pick_that_was_played(
    calendar, ada, bea, game, worker
):
    bea.order(game, "auto")
    before = len(ada.mails())
    ada.reply("sell a cogs", run=False)
    worker.run(but="games.")
    first = steps_of(ada)[0]
    clicked(ada, game, "sell c dice")
    played = steps_of(ada)[0]
    calendar.wait(minutes=1)
    (mail,) = since(ada, before)
    assert played != first
    assert mail["X-Rally-Kind"] == "turn"
    assert first not in text_of(mail)
    assert played in text_of(mail)


def test_a_digests_answer_leaves_out_a_pick_that_was_taken_back(ada, bea, game):
    other = seat_up(ada, bea)
    digest = ada.reply("games")
    obeyed(ada, f"game {game}\nsell a cogs\ngame {other}\nsell a cogs", digest)
    clicked(ada, game, "undo")
    answer = ada.mail()
    assert answer["Subject"] == f"Not in yet: {game}"
    assert f"== {game}: your turn is in" not in text_of(answer)
    assert text_of(answer).count("APPLIED") == 1


def test_a_late_reply_is_pointed_to_the_turn_mail_and_its_answer_can_be_played(ada, bea, game):
    old = ada.mail()
    for one in (ada, bea):
        one.order(game, "auto")
    assert BOARD in text_of(ada.mail("turn"))
    receipt = ada.reply("sell a cogs", old)
    assert receipt["Subject"] == f"{game} R1 pick 2: that reply came too late"
    assert "in the turn mail for R1 pick 2" in text_of(receipt)
    assert BOARD not in text_of(receipt)
    assert "SINCE YOUR LAST TURN" not in text_of(receipt)
    assert BOARD in text_of(ada.reply("status", receipt))
    assert ada.reply("sell a cogs", receipt)["Subject"] == f"{game} R1 pick 2: your turn is in"


def test_a_receipt_that_leaves_after_the_next_turn_mail_does_not_repeat_it(
    calendar, ada, bea, game, monkeypatch
):
    def defer(message):
        raise transport.Deferred(verbatim("451 try later"))

    before = len(ada.mails())
    with monkeypatch.context() as patch:
        patch.setattr(transport, "deliver", defer)
        ada.reply("sell a cogs")
    pick = steps_of(ada)[0]
    bea.order(game, "auto")
    calendar.wait(minutes=2)
    turn, receipt = since(ada, before)
    assert (turn["X-Rally-Kind"], BOARD in text_of(turn)) == ("turn", True)
    assert receipt["Subject"] == f"{game} R1 pick 2: your last turn is in"
    assert pick in text_of(receipt)
    assert BOARD not in text_of(receipt)


def test_a_turn_mail_that_was_held_back_leaves_when_a_receipt_points_to_it(ada, bea, game):
    old = ada.mail()
    ada.click(game, "auto")
    bea.order(game, "auto")
    before = len(ada.mails())
    assert "pick 2" not in ada.mail()["Subject"]
    ada.reply("sell a cogs", old)
    assert [BOARD in text_of(mail) for mail in since(ada, before)] == [False, True]


def test_a_late_reply_from_someone_who_takes_a_digest_is_shown_the_turn(ada, bea, game):
    old = ada.mail()
    preferences.set_digest(ada.player, "18:00")
    for one in (ada, bea):
        one.order(game, "auto")
    assert BOARD in text_of(ada.reply("sell a cogs", old))


def test_chat_alone_does_not_bring_the_board_again(ada, game):
    receipt = ada.reply("say hello")
    assert "Not in yet" in receipt["Subject"]
    assert BOARD not in text_of(receipt)


def test_a_turn_that_is_not_in_yet_is_shown_how_to_finish_and_not_the_reference(ada, race):
    receipt = text_of(ada.reply("bulb electricity"))
    assert '"done"' in receipt
    status = text_of(ada.reply("status"))
    for words in ("SINCE YOUR LAST TURN", "Curie"):
        assert (words in status, words in receipt) == (True, False)


@pytest.mark.parametrize("by_digest", [False, True])
def test_a_token_remembers_the_replies_that_its_mail_offered(
    ada, bea, game, monkeypatch, by_digest
):
    def offering(*args):
        outcome = submit(*args)
        outcome.offered = ["sell a cogs", "sell a dice"]
        return outcome

    submit = orders.submit
    monkeypatch.setattr(orders, "submit", offering)
    ada.reply("say hello\ngames" if by_digest else "say hello")
    facts = ReplyToken.objects.latest("pk").facts
    facts = facts["games"][game.name] if by_digest else facts
    assert facts["offered"] == ["sell a cogs", "sell a dice"]


def test_a_loose_pick_that_was_changed_on_the_page_is_not_read_back(ada, game):
    obeyed(ada, "I'll take the second one", ada.mail())
    clicked(ada, game, "sell c dice")
    assert "second one" not in text_of(ada.mail("receipt"))


def test_a_receipt_that_rides_on_the_next_turn_says_that_it_replaced_a_pick(ada, bea, game):
    turn = ada.mail()
    bea.order(game, "auto")
    ada.reply("sell a cogs", turn, run=False)
    mail = ada.reply("sell c dice", turn)
    assert "pick 2" in mail["Subject"]
    assert 'This replaces "sell' in text_of(mail)


def test_a_question_about_a_turn_that_is_over_is_not_asked(ada, bea, game, worker):
    ada.reply("sell a cogs")
    assert "Which did you mean" in text_of(ada.reply("sell b"))
    ada.reply("sell b", run=False)
    worker.run(but="mailroom.send")
    bea.api("POST", f"games/{game.pk}/orders", {"phase": 2, "text": "auto"}, run=False)
    worker.run(but="mailroom.send")
    worker.run()
    assert "Which did you mean" not in text_of(ada.mail("receipt"))


@pytest.mark.parametrize("more", ["", "\ngames"])
def test_a_rival_is_drawn_in_a_receipt_and_in_a_digests_answer(ada, game, more):
    answer = ada.reply(f"show Bea{more}")
    assert "Curie" in text_of(answer)
    assert "Curie" in html_of(answer)
