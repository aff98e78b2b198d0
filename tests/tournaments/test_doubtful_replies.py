"""A reply to a mail about an event gets the checks that one about a game does."""

from accounts import players
from tests.support.doubtful_replies import FORGED, age_tokens, name_of, send
from tests.support.replying import text_of
from tests.support.tournaments import TournamentDriver


def test_a_reply_that_fails_dmarc_enters_nobody_until_it_is_sent_again(ada, person):
    cleo = person("Cleo", account=False)
    TournamentDriver(ada, 1).post("import/", text=f"{cleo.email} Cleo", confirm="")
    (asked,) = send(cleo, "join", cleo.mail(), FORGED)
    assert ("failed DMARC" in text_of(asked), players.find(cleo.email)) == (True, None)
    send(cleo, "join", asked, FORGED)
    assert players.find(cleo.email) is not None


def test_an_old_events_token_renames_nobody_until_confirmed(ada, bea):
    TournamentDriver(ada, 1).post("import/", text=f"{bea.email} Bea", confirm="")
    age_tokens(400)
    assert (bea.reply("name Eve")["X-Rally-Kind"], name_of(bea)) == ("held", "Bea")
    bea.reply("confirm")
    assert name_of(bea) == "Eve"
