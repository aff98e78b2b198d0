"""Plays a small site into being, with each game stopped a few turns short of its end."""

from typing import NamedTuple

from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, transaction
from django.utils import timezone

from games import tasks
from games.engines import registry
from games.models import Channel, Game, Hand, Order, Pack
from games.play import bots, orders, phases
from games.play.messages import Message
from games.queries.table import read_orders
from mailroom import tasks as mail_tasks
from operations import database
from rally.celery import app
from tests.moderation import steps as moderating
from tests.support.people import Person
from tests.support.tournaments import TournamentDriver
from tests.support.worker import Worker
from tests.upgrades.stored_site import StoredSite

OWN_CARD = "Zeppelin Kettle"
_BUILD_AND_ROLL = "sell a dice\nsell b dice\nsell c dice\nsell d cogs\nroll"


class Wait(NamedTuple):
    label: str
    seats: list[int]
    savepoint: str


def store(folder):
    database.migrate()
    settings.ALLOWED_HOSTS.append("testserver")
    app.loader.import_default_modules()
    worker = Worker()
    app.send_task = worker.send_task
    people = ada, bea, *_ = [Person(name, worker) for name in ("Ada", "Bea", "Cy", "Di")]

    event, finished, classic = _tournament(people)
    fusion = _late(_seated(ada, bea, options={"edition": "fusion"}), _at("pick"))
    atomic = _late(_seated(ada, "steady", options={"edition": "atomic"}), _at("race"))
    works = _late(_seated(ada, bea, title="steam-works"), _before_a_turn_each)
    pack = _pack(ada)
    on_pack = _late(_seated(ada, bea, pack=pack.pk), _at("pick"))
    express = _late(_seated(ada, bea, options={"express": "on"}), _before_two_express_turns)
    games = [classic, fusion, atomic, works, on_pack, express]
    assert {game.title for game in games} == set(registry.TITLES), "Add a game of each title."
    pages = [*_disputes(ada, bea, fusion, people[2]), *_hosting(ada, bea, on_pack)]
    for task in (tasks.clock, tasks.sweep, mail_tasks.sweep):
        task()
        worker.run()

    mail = next(mail for mail in bea.mails("turn")[::-1] if mail["X-Rally-Game"] == on_pack.name)
    assert bea.order(works, "queue auto").json()["queue"]
    facts = {
        "stored_at": timezone.now().isoformat(),
        "secret_key": settings.SECRET_KEY,
        "players": {
            one.email: {"token": one.token, "session": one.browser.session.session_key}
            for one in people
        },
        "running": [_described(game) for game in games],
        "finished": _described(finished),
        "sealed": _begun(ada, fusion, "auto", submitted=True),
        "ranked": _begun(ada, express, "auto", submitted=True),
        "half_raced": _begun(bea, express, _BUILD_AND_ROLL, submitted=False),
        "half_made": _begun(ada, atomic, ada.sees(atomic)["choices"][0], submitted=False),
        "queued": {"game": works.name, "player": bea.email, "after": ada.email},
        "mail": {"game": on_pack.name, "player": bea.email, "reply_to": mail["Reply-To"]},
        "pack": {"game": on_pack.name, "card": OWN_CARD, "page": pack.get_absolute_url()},
        "tournament": {"slug": event.row.slug, "standings": event.shown()["standings"]},
        "host": ada.email,
        "pages": pages,
    }
    record = ada.api("GET", f"games/{finished.pk}/record").content
    StoredSite(folder).write(connection.connection, record, facts)


def _tournament(people):
    """In the first of two rounds, with its organiser's table finished and the other not."""
    event = TournamentDriver(
        people[0], table_size=2, round_count=2, has_final=False, self_starting=True
    )
    for one in people:
        one.api("POST", f"tournaments/{event.row.slug}/enter")
    event.start()
    games = Game.objects.filter(pk__in=[table.game_id for table in event.tables()])
    finished = games.get(seats__player=people[0].player)
    with transaction.atomic():
        _play_to_the_end(finished)
    running = _late(games.exclude(pk=finished.pk).get(), _at("race"))
    event.sweep()
    return event, finished, running


def _disputes(ada, bea, game, staff):
    """A hidden line, a waiting report and a block. Gives who must see which words on which page."""
    moderating.make_staff(staff)
    moderating.act(staff, "hide-line", moderating.say(bea, game, "You toaster"), why="Rude")
    moderating.report(ada, "chat", moderating.say(bea, game, "You kettle"))
    ada.browser.post(f"/players/{staff.player.pk}/block/")
    return [
        (staff.email, "/staff/reports/", "You kettle"),
        (staff.email, "/staff/log/", "Rude"),
        (ada.email, "/profile/", "Unblock"),
    ]


def _hosting(ada, bea, running):
    """A game that was called off, and a request that waits for agreement."""
    mistake = _seated(ada, bea)
    ada.browser.post(f"/g/{mistake}/table/", {"action": "call-off"})
    ada.browser.post(f"/g/{running}/table/", {"action": "pause", "days": 2})
    return [(bea.email, f"/g/{mistake}/", "was called off"), (bea.email, f"/g/{running}/", "Agree")]


def _pack(owner):
    cards = owner.browser.get("/sets/steampunk-rally/classic.csv").content
    upload = SimpleUploadedFile("box.csv", cards.replace(b"Thermocouple", OWN_CARD.encode()))
    owner.browser.post("/packs/", {"file": upload})
    return Pack.objects.get()


def _seated(host, other, **terms):
    game = host.host(other, **terms)
    if isinstance(other, Person):
        other.api("POST", f"games/{game.pk}/join")
    return game


def _at(word):
    return lambda waits: word in waits[0].label.lower()


def _before_two_express_turns(waits):
    """So that the rankings made in the first decide a draft."""
    return sum(wait.label.endswith("turn") for wait in waits) >= 2 and _at("turn")(waits)


def _before_a_turn_each(waits):
    return [wait.seats for wait in waits[:2]] == [[0], [1]]


@transaction.atomic
def _late(game, suits):
    """Play to the end, then go back to the last phase that suits, given the waits from it on."""
    waits = _play_to_the_end(game)
    last = max(n for n in range(len(waits)) if suits(waits[n:]))
    transaction.savepoint_rollback(waits[last].savepoint)
    game.refresh_from_db()
    return game


def _play_to_the_end(game):
    waits = []
    game.refresh_from_db()
    while game.status == Game.Status.RUNNING:
        phase = game.phases.get(number=game.phase_number)
        seats = [hand.seat for hand in Hand.objects.filter(phase=phase, awaited=True)]
        waits.append(Wait(phase.label, [seat.number for seat in seats], transaction.savepoint()))
        bots.take_quick_turns(game.pk)
        for seat in (seat for seat in seats if not seat.bot):
            reading, now = read_orders(game, "auto"), timezone.now()
            auto = Message(reading=reading, channel=Channel.API, phase=phase.number, arrived_at=now)
            assert orders.submit(seat, auto, now).submitted
        phases.resolve(game.pk, timezone.now())
        game.refresh_from_db()
    return waits


def _described(game):
    return {
        "name": game.name,
        "title": game.title,
        "edition": game.options.get("edition"),
        "express": game.options.get("express") == "on",
        "phase": game.phase_number,
        "players": [seat.player.email for seat in game.seats.exclude(player=None)],
    }


def _begun(one, game, text, *, submitted):
    answer = one.order(game, text).json()
    assert (bool(answer["applied"]), answer["submitted"]) == (True, submitted), answer
    seat = game.seats.get(player=one.player)
    order = Order.objects.get(hand__seat=seat, hand__phase__number=game.phase_number)
    where = {"game": game.name, "player": one.email, "seat": seat.number}
    return where | {"phase": game.phase_number, "revision": order.revision, "steps": order.steps}
