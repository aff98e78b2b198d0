"""What is still answered once an address has had its hour's answers."""

import pytest

from mailroom.inbound import answer_limit


class TestNobodyIsMetWithSilence:
    @pytest.fixture
    def capped(self, ada):
        def spend():
            while answer_limit.may_answer(ada.email):
                pass
            ada.worker.run()
            return len(ada.mails())

        return spend

    @pytest.mark.parametrize("text", ["queue pass", "say hello", "remind 6"])
    def test_whatever_changes_something_is_answered_past_the_cap(self, ada, bea, capped, text):
        ada.host(bea, title="steam-works")
        bea.reply("join")
        turn, before = ada.mail("turn"), capped()
        ada.reply(text, to=turn)
        assert len(ada.mails()) == before + 1

    def test_a_request_that_an_auto_reply_repeats_is_not_answered_for_ever(self, ada, game, capped):
        turn, before = ada.mail("turn"), capped()
        for _ in range(6):
            ada.reply("remind 6", to=turn)
        assert len(ada.mails()) == before + 3

    def test_an_invitee_is_told_past_the_cap_too(self, ada, bea, capped):
        bea.host(ada)
        invitation, _ = ada.mail("invitation"), capped()
        assert "not joined yet" in ada.reply("What is this?", to=invitation)["Subject"]
