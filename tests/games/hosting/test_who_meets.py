"""Inviting by name, and keeping apart two players of whom one has blocked the other."""

import pytest

from accounts import blocks
from accounts.models import Player
from games.models import Game
from games.queries import player_stats
from tests.games.hosting.tables import fresh, lobby, notice_to, post, press, read, seated
from tests.support.replying import text_of

NEW = {"open_seats": 0, "bots": 0, "bot": "random"}


def test_a_name_invites_and_never_shows_the_address(ada, bea, game):
    assert "Invite people you have played with Bea" in read(ada, "/new/")
    page = ada.browser.post("/new/", NEW | {"known": bea.player.pk}, follow=True).text
    ada.worker.run()
    new = Game.objects.latest("pk")
    again = press(ada, new, "invite", seat=1, friend=bea.player.pk)
    bea.reply("decline", to=bea.mail("invitation"))
    assert "Bea has declined" in text_of(ada.mail())
    assert bea.email not in page + again + text_of(ada.mail())
    assert "Bea is invited" in text_of(ada.reply("invite bea"))


def test_a_stranger_cannot_be_invited_by_id(ada, cy):
    game = lobby(ada)
    assert "whom you have played with" in press(ada, game, "invite", seat=1, friend=cy.player.pk)
    assert "no longer be invited" in post(ada, "/new/", **NEW, known=cy.player.pk)
    assert not cy.mails()


def test_a_guest_invites_and_is_invited_by_name(ada, person):
    first, guest = lobby(ada, empty=1), person("Gil", account=False)
    guest.browser.post(f"/join/{first.key}/", {"name": "Gil"})
    post(ada, "/new/", **NEW, known=Player.objects.get(name="Gil").pk)
    second = Game.objects.latest("pk")
    assert second.name in read(guest, "/")
    press(guest, second, "join")
    post(guest, "/new/", **NEW, known=ada.player.pk)
    assert fresh(second).status == "running"
    assert "Gil invites you" in ada.mail()["Subject"]


def test_a_substitute_is_invited_by_name(ada, bea, cy, game):
    press(ada, lobby(ada, cy), "start")
    press(bea, game, "resign")
    assert "Cy is invited to take over" in press(ada, game, "invite", seat=1, friend=cy.player.pk)
    cy.reply("join", to=cy.mail("invitation"))
    assert seated(game)[1] == (1, "Cy")


@pytest.fixture(params=["blocked", "blocker"])
def apart(request, bea, cy):
    """Cy is the one or the other."""
    blocker, blocked = (bea, cy) if request.param == "blocked" else (cy, bea)
    blocks.block(blocker.player, other=blocked.player)


@pytest.mark.parametrize("hosts", [True, False], ids=["host", "seated"])
def test_no_open_seat_link_or_listing_brings_them_together(ada, bea, cy, apart, hosts):
    game = lobby(*[bea, ada][:: 1 if hosts else -1], public=True)
    assert game.name not in read(cy, "/tables/")
    assert game.name in read(ada, "/tables/")
    refusals = [
        press(cy, game, "join"),
        post(cy, f"/join/{game.key}/"),
        cy.api("POST", f"games/{game.pk}/join").text,
        text_of(cy.reply("join", to=notice_to(cy, game))),
    ]
    is_blocker = cy.player.blocks.exists()
    for said in [*refusals, page := read(cy, game.get_absolute_url())]:
        assert ("no seat free for you" in said, "block" in said) == (not is_blocker, is_blocker)
    assert "There is a seat for you" not in page


@pytest.mark.parametrize("running", [False, True], ids=["seat", "substitute"])
def test_a_third_players_invitation_does_not_arrive(ada, bea, cy, person, apart, running):
    game = lobby(ada, bea, dee := person("Dee"))
    if running:
        press(ada, game, "start")
    press(dee, game, "resign" if running else "leave")
    assert "block" not in press(ada, game, "invite", seat=2, email=cy.email)
    assert not cy.mails()
    assert game.name not in read(cy, "/")
    key = game.seats.get(number=2).key
    assert cy.api("POST", f"games/{game.pk}/join", {"key": key}).status_code == 409


def test_someone_blocked_sees_an_invitation_like_any_other(ada, bea, game):
    blocks.block(bea.player, other=ada.player)
    assert "Withdraw the invitation" in post(ada, "/new/", **NEW, known=bea.player.pk)
    ada.host(bea)
    ada.reply(f"new with {bea.email}")
    assert Game.objects.count() == 4
    assert len(bea.api("GET", "games").json()) == 1
    assert not bea.mails("invitation")[1:]
    assert "no longer be invited" in post(bea, "/new/", **NEW, known=ada.player.pk)
    assert "played with" not in read(bea, "/new/")


def test_a_rematch_seats_a_bot_for_someone_its_maker_has_blocked(ada, bea):
    game = lobby(ada, bea)
    press(ada, game, "cancel")
    blocks.block(ada.player, other=bea.player)
    post(ada, f"/g/{game}/rematch/")
    assert seated(game.rematches.get()) == [(0, "Ada"), (1, "steady"), (2, ""), (3, "")]


def test_a_block_parts_two_players_who_wait_at_one_table(ada, bea):
    hers, theirs = lobby(ada, bea), lobby(bea, ada)
    blocks.block(ada.player, other=bea.player)
    assert [name for game in (hers, theirs) for _, name in seated(game) if name] == ["Ada", "Bea"]


@pytest.mark.parametrize(
    ("seat", "ruling", "state", "wins"),
    [
        ({}, {}, "You won", 1),
        ({"bot": "steady"}, {}, "A bot won in your seat", 0),
        ({}, {"void": True}, "The result is void", 0),
        ({}, {"corrected_places": [2, 1]}, "Bea won, you came 2nd", 0),
    ],
)
def test_my_games_and_history_agree_on_a_win(ada, bea, game, seat, ruling, state, wins):
    rows = [{"seat": n, "place": n + 1, "character": "X", "summary": ""} for n in (0, 1)]
    over = {"status": "finished", "finished_at": game.created_at, "result": {"standings": rows}}
    Game.objects.update(**over, **ruling)
    ada.player.seats.update(**seat)
    assert state in read(ada, "/")
    assert sum(title.won for title in player_stats.stats(ada.player)) == wins
    assert player_stats.finished_game(fresh(game), ada.player).won == bool(wins)
