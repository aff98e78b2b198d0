"""Ways round a block, and round an invitation-only site."""

import pytest
from django.utils import timezone

from accounts import admission, blocks, players
from accounts.auth import guests
from accounts.models import GUEST_DOMAIN
from games.lobby import joining
from tests.games.hosting.tables import lobby


def test_one_link_admits_only_so_many_newcomers(ada, monkeypatch):
    monkeypatch.setattr(admission, "NEWCOMERS_PER_LINK", 1)
    game = lobby(ada)
    admission.set_invitation_only(True)
    players.get_or_create_verified("one@example.org", link_key=game.key)
    with pytest.raises(admission.LinkUsedUpError):
        players.get_or_create_verified("two@example.org", link_key=game.key)
    game.seats.filter(number=1).update(invited="two@example.org")
    assert players.get_or_create_verified("two@example.org", link_key=game.key)


def test_a_blocked_player_who_sat_down_as_a_guest_gives_way_on_merging(ada, bea, person):
    game = lobby(ada, cy := person("Cy"))
    blocks.block(cy.player, other=bea.player)
    guest = players.get_or_create_verified(f"mask@{GUEST_DOMAIN}", "Mask")
    joining.join(game, guest, key=game.key, now=timezone.now())
    guests.merge(guest, bea.player)
    assert [seat.player for seat in game.seats.exclude(player=None)] == [ada.player, cy.player]
