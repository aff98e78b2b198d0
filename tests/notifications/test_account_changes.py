"""Destinations follow a guest into an account, show in the export, and go with the account."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from accounts.auth import guests
from accounts.models import GUEST_DOMAIN, Player
from games.models import Hand
from games.notices import notify
from notifications import channels, destinations
from notifications.models import Delivery, Destination, Notification
from operations.retention import cleanup

pytestmark = pytest.mark.usefixtures("calendar")


def give_every_channel(player):
    """Stored and never sent to."""
    for channel in channels.by_name():
        address, keys = f"https://{channel}.invalid/hush-address", {"auth": "hush-key"}
        Destination.objects.create(owner=player, channel=channel, address=address, keys=keys)
    Destination.objects.create(owner=player, channel=channel, address=address, group="game:0")


def test_the_export_lists_every_destination_and_none_of_their_secrets(ada, pager):
    pager(ada.player)
    give_every_channel(ada.player)
    download = ada.browser.get(reverse("export"))
    assert {each["channel"] for each in download.json()["destinations"]} == set(channels.by_name())
    assert "hush" not in download.text
    assert "secret-" not in download.text


def test_deleting_an_account_leaves_no_destination_notification_or_handle(ada, bea, game, pager):
    phone = pager(ada.player)
    give_every_channel(ada.player)
    Player.objects.filter(pk=ada.player.pk).update(chat_handles={"discord": "1"})
    notify.turn(game.seats.get(player=ada.player), ada.player, 2, timezone.now())
    assert Delivery.objects.count() > 1
    ada.player.delete()
    ada.worker.run()
    assert (phone.tries, Destination.objects.count(), Notification.objects.count()) == (0, 0, 0)
    assert Player.objects.get(pk=ada.player.pk).chat_handles == {}


def test_a_merged_guest_keeps_their_phone_and_what_it_was_owed(ada, bea, game, person, pager):
    Player.objects.filter(pk=ada.player.pk).update(
        email=f"1@{GUEST_DOMAIN}", chat_handles={"slack": "U1"}
    )
    guest, account = Player.objects.get(pk=ada.player.pk), person("Cy").player
    hers, his, twice = pager(guest), pager(bea.player), pager(guest)
    destinations.add(account, "pager", twice.destination.address)
    for hand in Hand.objects.filter(awaited=True):
        by = bea.player if hand.seat.player == guest else guest
        notify.nudge(hand, hand.seat.player, by, timezone.now())
    guests.merge(guest, account)
    ada.worker.run()
    assert (hers.kinds, "Cy nudges you" in his.messages[0].body) == (["nudge"], True)
    assert (destinations.own(account).count(), account.chat_handles) == (2, {"slack": "U1"})


def test_old_notifications_are_removed_but_not_an_open_turns_reminder(calendar, ada, game, pager):
    pager(ada.player)
    destinations.send_test(pager(ada.player).destination)
    calendar.wait(hours=21)
    cursor, later = cleanup.Cursor(), timezone.now() + timedelta(days=31)
    while cursor := cleanup.tidy(cursor, later):
        pass
    assert [row.kind for row in Notification.objects.all()] == ["reminder"]
