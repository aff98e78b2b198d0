import pytest

from accounts import blocks, players
from accounts.auth import guests
from accounts.models import GUEST_DOMAIN, Block


@pytest.fixture
def cy(person):
    return person("Cy")


@pytest.fixture
def guest(db):
    return players.get_or_create_verified(f"gus@{GUEST_DOMAIN}", "<b>Gus</b>")


def test_blocking_asks_first_counts_once_and_is_undone_on_the_profile(bea, guest):
    page, block = f"/players/{guest.pk}/", f"/players/{guest.pk}/block/"
    assert block in bea.browser.get(page).text
    question = bea.browser.get(block).text
    assert ("have started go on" in question, "<b>Gus" in question) == (True, False)
    assert not Block.objects.exists()
    for _ in range(2):
        assert "Unblock" in bea.browser.post(block, follow=True).text
    assert Block.objects.count() == 1
    guest.is_active = False
    guest.save()
    assert "Unblock &lt;b&gt;Gus" in bea.browser.get("/profile/").text
    assert "Nobody." in bea.browser.post(block, {"action": "unblock"}, follow=True).text


def test_the_blocked_player_is_told_nothing_and_cannot_lift_it(bea, cy):
    def seen():
        paths = ("/profile/", f"/players/{bea.player.pk}/", f"/players/{bea.player.pk}/block/")
        words = [cy.browser.get(path).text.lower().count("block") for path in paths]
        return words, cy.browser.get("/profile/export.json").json()["blocked_players"], cy.mails()

    before = seen()
    bea.browser.post(f"/players/{cy.player.pk}/block/")
    cy.browser.post(f"/players/{bea.player.pk}/block/", {"action": "unblock"})
    cy.worker.run()
    assert seen() == before
    assert bea.browser.get("/profile/export.json").json()["blocked_players"][0]["name"] == "Cy"


def test_a_block_keeps_the_pair_apart_both_ways(ada, bea, guest):
    blocks.block(ada, other=guest)
    assert (blocks.blocked_ids(ada), blocks.blocked_ids(guest)) == ({guest.pk}, set())
    assert (blocks.kept_apart_ids(ada), blocks.kept_apart_ids(guest)) == ({guest.pk}, {ada.pk})
    assert blocks.pairs_among([ada.pk, guest.pk]) == {frozenset({ada.pk, guest.pk})}
    assert blocks.pairs_among([ada.pk, bea.player.pk]) == set()


def test_a_full_list_says_how_to_make_room(ada, bea, guest, monkeypatch):
    monkeypatch.setattr(blocks, "MAX_PER_PLAYER", 1)
    blocks.block(bea.player, other=ada)
    page = bea.browser.post(f"/players/{guest.pk}/block/", follow=True)
    assert "Unblock someone on your profile first" in page.text
    assert blocks.blocked_ids(bea.player) == {ada.pk}


def test_a_guest_escapes_no_block_by_merging_and_loses_none(ada, bea, cy, guest):
    bea, cy = bea.player, cy.player
    for blocker, blocked in ((bea, guest), (bea, ada), (cy, guest), (guest, cy), (guest, ada)):
        blocks.block(blocker, other=blocked)
    guests.merge(guest, ada)
    pairs = Block.objects.values_list("blocker__name", "blocked__name")
    assert sorted(pairs) == [("Ada", "Cy"), ("Bea", "Ada"), ("Cy", "Ada")]


def test_deleting_an_account_erases_its_blocks_both_ways(bea, cy):
    blocks.block(bea.player, other=cy.player)
    blocks.block(cy.player, other=bea.player)
    bea.browser.post("/profile/delete/", {"word": "delete"})
    assert not Block.objects.exists()
