"""Run in `rally shell`: other games go on while a bot is stuck in its first thought."""

import operator
import threading
from datetime import timedelta
from email import message_from_bytes, policy

from django.utils import timezone

from accounts import players
from games import enqueue
from games.lobby import creation
from games.lobby.joining import SeatRequest
from games.models import Channel, Hand, Order
from games.pace import Pace
from games.play import deadlines
from mailroom.inbound import inbox
from mailroom.models import LocalMail
from operations.serving import background
from tests.support.replying import answer
from tests.support.servers import wait_for
from tests.support.slow_bot import SlowBot


def host(player, bot):
    seats = [SeatRequest(player.email), SeatRequest(bot=bot)]
    terms = {"title": "steampunk-rally", "options": {}, "pace": Pace(24)}
    return creation.create(player, seats=seats, now=timezone.now(), **terms)


def run(queues):
    thinking, released = threading.Event(), threading.Event()
    master = SlowBot(operator.setitem)
    master.meanwhile = lambda: (thinking.set(), released.wait())
    for queue in queues:
        background.start_worker(queue)
    ada, bea = (players.get_or_create_verified(f"{n}@example.org", n) for n in ("ada", "bea"))
    slow = host(ada, "master")
    assert thinking.wait(60)
    for _ in range(5):
        enqueue.bots(slow.pk)

    quick = host(bea, "steady")
    mail = wait_for(LocalMail.objects.filter(to=bea.email).first, "mail to go out")
    reply = answer(message_from_bytes(bytes(mail.raw), policy=policy.default), "auto")
    inbox.receive(reply.as_bytes(), recipients=[reply["To"]], sender=bea.email)
    hands = Hand.objects.filter(seat__game=quick, seat__player=bea, awaited=True)
    due = hands.filter(phase__number__gt=1)
    wait_for(due.exists, "a reply, a quick bot and the resolver")
    past = timezone.now() - timedelta(hours=1)
    due.update(deadline=past, due_at=past, reminder=deadlines.WAIVED)
    enqueue.clock()
    wait_for(Order.objects.filter(channel=Channel.DEADLINE).exists, "the clock's stand-in")

    turn = Order.objects.filter(hand__seat__game=slow, channel=Channel.BOT)
    assert (master.calls, turn.exists()) == (1, False)
    released.set()
    wait_for(turn.exists, "the slow bot's turn")
    print("nobody waited")
