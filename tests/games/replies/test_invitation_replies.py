"""Answers to an invitation, in a person's own words."""

import pytest

from accounts import players
from tests.support.positions import steps
from tests.support.replying import text_of


class TestInvitations:
    @pytest.mark.parametrize(
        ("text", "zone"),
        [
            ("Count me in\ntimezone Los Angeles", "America/Los_Angeles"),
            ("Yes please! I'm in London by the way", "Europe/London"),
            ("ok\nmy timezone is PST", "America/Los_Angeles"),
        ],
    )
    @pytest.mark.parametrize("account", [True, False])
    def test_a_yes_and_a_zone(self, ada, person, text, zone, account):
        cleo = person("Cleo", account=account)
        game = ada.host(cleo)
        cleo.reply(text)
        assert game.seats.get(number=1).player.time_zone == zone

    def test_a_yes_and_an_inventor_before_the_start(self, ada, bea, person):
        game = ada.host(bea, person("Cleo"))
        assert "inventor curie" in text_of(bea.reply("Sounds fun, Ada! I'll be Marie Curie."))
        assert game.seats.get(number=1).early_orders == "inventor curie"

    def test_a_no_declines(self, ada, bea):
        ada.host(bea)
        assert "declined" in bea.reply("No thanks")["Subject"]

    def test_a_player_who_only_changes_a_setting_is_told_that_they_have_not_joined(self, ada, bea):
        ada.host(bea)
        assert "You have not joined" in text_of(bea.reply("timezone Paris"))

    def test_being_in_a_city_for_a_turn_changes_no_clock(self, ada, game):
        answer = ada.reply("I'm in Paris this week.\nsell a cogs")
        assert ('"timezone Paris"' in text_of(answer), steps(game)[-1]) == (True, "done")
        assert players.find(ada.email).time_zone == ""
