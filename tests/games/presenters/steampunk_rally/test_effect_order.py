"""Other orders of effects, and the payment for a canal, on the page and in the mail."""

import pytest

from tests.games.engines.steampunk_rally.table import FUSION, racing
from tests.games.presenters.steampunk_rally.drawing import lines_in, table_of
from tests.games.presenters.steampunk_rally.test_fusion_board import board, drawn, pressable
from tests.support.pages import words

ROUGH = ". 2 2 1 . . . finish ."


def offers(player):
    return {
        o.line: o for group in board(player.turn).position.controls.groups for o in group.offers
    }


def test_every_other_order_can_be_pressed():
    _, ada, _ = racing(ROUGH, options=FUSION, trick="2 motion, 3 reinforce")
    ada.has("ballast", "sail", pool="h1 h5", gauge=3, stash=["trick"])
    others = {line for line in ada.choices if line.endswith("first")}
    assert {line.split()[0] for line in others} == {"use", "bulb", "play"}
    assert others <= pressable(ada.turn)


def test_the_order_beside_the_best_is_one_that_costs_no_part_and_says_what_it_gains():
    _, ada, _ = racing(ROUGH, trick="3 motion, 3 reinforce")
    shown = offers(ada.has(gauge=3, stash=["trick"]))
    assert [line for line in shown if "trick" in line] == [
        "play trick",
        "play trick, 1 reinforce first",
    ]
    other = shown["play trick, 1 reinforce first"]
    assert other.label == "Play (reinforce 1 first, the rest last)"
    assert (other.outcome, other.warning) == ("4 to go, gauge 0, +1 cog for spare repairs", "")


@pytest.mark.parametrize("mail", ["mail/board.html", "mail/board.txt"])
def test_a_mail_offers_the_other_order(mail):
    _, ada, _ = racing(ROUGH)
    text = drawn(ada.has("buffer", pool="h1", gauge=3).turn, mail)
    assert "use h1 on buffer, reinforce first" in text
    assert "+1 cog for spare repairs" in text


def test_each_payment_for_a_canal_says_where_it_leads():
    _, ada, _ = racing(". canal 1 . . finish .", options=FUSION, trick="2 motion, smooth")
    ada.has(stash=["trick"], gauge=1)
    assert offers(ada)["play trick"].outcome.startswith("if smooth motion pays the canal: 2 to go")
    ada.orders("play trick")
    question = board(ada.turn).position.controls.question
    assert [(offer.label, offer.outcome) for offer in question.offers] == [
        ("Pay 1 smooth motion", "2 to go, gauge 0"),
        ("Pay 2 motion, and keep the smooth for terrain", "3 to go"),
    ]


def test_the_die_that_a_canal_washes_out_can_be_chosen_again():
    _, ada, _ = racing(". canal . . finish .", options=FUSION)
    ada.has("wheel: h6 h2", "skates: s3", space=1).orders("canal h2 on wheel")
    offered = lines_in(table_of(ada.turn).get_element_by_id("here"))
    assert offered == ["canal h6 on wheel", "canal s3 on skates", "canal none"]
    ada.orders(offered[1])
    assert "wash 3 off Skates" in words(table_of(ada.turn).get_element_by_id("turn"))
    ada.orders(offered[2])
    assert "wash no die off" in words(table_of(ada.turn).get_element_by_id("turn"))
