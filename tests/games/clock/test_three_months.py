"""Fifty games over a spring in which the clocks change, with players of every habit.

The races are cut to two rounds, unless RALLY_TEST_LONG is set: then it takes some minutes.
"""

import heapq
import os
from collections import Counter
from datetime import time, timedelta
from random import Random
from zoneinfo import ZoneInfo

import pytest
from django.utils import timezone

from accounts import players, preferences
from accounts.hours import Hours
from games.clock import vacations
from games.lobby import creation, joining
from games.lobby.joining import SeatRequest
from games.models import Channel, Game, Hand, Order, Seat
from games.pace import Pace
from games.play import control, orders
from games.play.messages import Message
from games.queries import access
from games.queries.table import read_orders
from tests.support.calendar import MONDAY
from tests.support.envelopes import keep_envelopes

HOUR, DAY = timedelta(hours=1), timedelta(days=1)
END = MONDAY + 92 * DAY
ZONES = ("Europe/London", "America/New_York", "Australia/Sydney", "Asia/Kolkata")
# Each habit is the hours between looks at one's games.
HABITS = {"prompt": (3, 9), "late": (14, 40), "holiday": (5, 14), "gone": (5, 14)}


def club():
    for number, habit in enumerate(["prompt", "late", "prompt", "holiday", "gone"] * 4):
        player = players.get_or_create_verified(f"{habit}{number}@example.org")
        preferences.set_zone(player, ZONES[number % 4])
        preferences.set_digest(player, "08:00" if number % 3 == 0 else "off")
        yield player, habit


def start_game(rng, everyone, number):
    host = everyone[number % len(everyone)]
    guest = rng.choice([player for player in everyone if player != host])
    hours, daily_at = [(24, None), (None, time(18)), (12, None)][number % 3]
    game = creation.create(
        host,
        title="steampunk-rally",
        options={},
        seats=[SeatRequest(host.email), SeatRequest(guest.email)],
        pace=Pace(hours, daily_at, host.time_zone, skip_weekends=number % 5 == 0),
        now=timezone.now(),
    )
    joining.join(game, guest, now=timezone.now())


def look_in(player, worker):
    now = timezone.now()
    for seat in player.seats.filter(game__status="running").exclude(bot=""):
        control.take_back(seat.game, player, now)
    while hand := access.awaited_hands(player).select_related("seat__game").first():
        game = hand.seat.game
        message = Message(
            reading=read_orders(game, "auto"),
            channel=Channel.PAGE,
            phase=game.phase_number,
            arrived_at=now,
        )
        assert orders.submit(hand.seat, message, now).submitted
        worker.run()


@pytest.mark.slow(reason="whole games")
def test_every_game_ends_and_the_clock_keeps_its_promises(
    calendar, worker, monkeypatch, short_races
):
    gap = DAY / 2
    if not os.environ.get("RALLY_TEST_LONG"):
        short_races(2)
        gap = DAY * 0.85
    rng, sent, habits = Random(3), keep_envelopes(monkeypatch), dict(club())
    everyone = list(habits)
    # Games start over several weeks, so that some run through each country's clock change.
    diary = [(MONDAY + n * gap, n, "game") for n in range(50)]
    diary += [(MONDAY + rng.random() * DAY, n, "look") for n in range(len(everyone))]
    leaves = {player: MONDAY + rng.uniform(8, 50) * gap for player in everyone}
    heapq.heapify(diary)
    while diary[0][0] < END:
        when, number, what = heapq.heappop(diary)
        calendar.wait_until(when)
        if what == "game":
            start_game(rng, everyone, number)
            continue
        if when > MONDAY + 50 * gap and not Game.objects.filter(status="running").exists():
            break
        player = everyone[number]
        rest = rng.uniform(*HABITS[habits[player]]) * HOUR
        look_in(player, worker)
        if habits[player] == "gone" and when > leaves[player]:
            continue
        if habits[player] == "holiday" and when > leaves[player]:
            vacations.start(player, 10, when)
            rest, leaves[player] = 10 * DAY, END
        heapq.heappush(diary, (Hours.of(player).awake_from(when + rest), number, "look"))

    calendar.wait_until(END)
    assert Counter(Game.objects.values_list("status", "fault")) == {("finished", ""): 50}
    by_address = {player.email: player for player in everyone}
    reminders = [mail for mail in sent if mail.kind == "reminder"]
    assert len({(mail.to, mail.subject) for mail in reminders}) == len(reminders) > 100
    for mail in reminders:
        assert 7 <= mail.at.astimezone(ZoneInfo(by_address[mail.to].time_zone)).hour < 22

    reminded = {(mail.to, mail.game, mail.phase): mail.at for mail in reminders}
    misses = Order.objects.filter(channel="deadline").select_related("hand__seat", "hand__phase")
    for miss in misses:
        hand, player = miss.hand, miss.hand.seat.player
        told = reminded[player.email, hand.seat.game.name, hand.phase.number]
        assert miss.submitted_at >= Hours.of(player).after_waking(2 * HOUR, told)
        assert not player.vacations.filter(
            starts_at__lt=miss.submitted_at, ends_at__gt=miss.submitted_at
        )
    assert {"late", "gone"} <= {habits[miss.hand.seat.player] for miss in misses}
    assert Seat.objects.filter(bot="steady").exists()

    daily = Hand.objects.filter(seat__game__deadline_time=time(18), deadline__isnull=False)
    local = [
        deadline.astimezone(ZoneInfo(zone))
        for deadline, zone in daily.values_list("deadline", "seat__game__time_zone")
    ]
    assert {deadline.time() for deadline in local} == {time(18)}
    assert {"GMT", "BST", "EST", "EDT", "AEDT", "AEST"} <= {d.tzname() for d in local}
