"""`show NAME`, by mail."""

import pytest

from tests.support import positions
from tests.support.replying import text_of


class TestShow:
    @pytest.mark.parametrize(
        "text", ["show bea", "Show me Bea's machine", "Can I see Bea’s machine?"]
    )
    def test_a_rivals_machine(self, ada, game, text):
        assert "Radium Lab" in text_of(ada.reply(text))

    def test_a_rivals_devices(self, ada, bea):
        game = ada.host(bea, title="steam-works")
        bea.reply("join")
        positions.works(game, "clockwork monetiser")
        assert "Monetiser" in text_of(ada.reply("show Bea", to=ada.mail("turn")))

    def test_an_unknown_name_gets_the_names(self, ada, game):
        assert "'show Bea'" in text_of(ada.reply("show Zed"))
