from datetime import timedelta

import time_machine
from django.utils import timezone

from games import stored, tasks
from games.engines import registry
from games.models import Game, Hand, Order
from games.play.locking import clear_fault
from tests.support.people import seat_up


def test_a_phase_waits_for_its_last_order_and_then_for_the_worker(ada, bea, game, worker):
    ada.order(game, "sell a cogs")
    bea.order(game, "sell a cogs", run=False)
    assert Game.objects.get().phase_number == 2
    assert ("games.resolve", (game.pk,)) in worker.queue
    worker.run()
    assert ada.sees(game)["label"] == "R1 pick 2"
    assert (
        Hand.objects.get(phase__number=3, seat__number=0).cards
        == (ada.sees(game)["observation"]["own"]["hand"])
    )


def test_resolving_twice_does_nothing(ada, bea, game):
    for one in (ada, bea):
        one.order(game, "sell a cogs")
    before = ada.sees(game)
    tasks.resolve(game.pk)
    tasks.play_bots(game.pk)
    assert ada.sees(game) == before
    assert len(ada.mails("turn")) == 2


def test_an_order_for_a_closed_phase_is_late(ada, bea, game):
    ada.order(game, "sell a cogs")
    bea.order(game, "sell a cogs", run=False)
    late = ada.api("POST", f"games/{game.pk}/orders", {"phase": 2, "text": "undo"})
    assert (late.status_code, late.json()["verdict"]) == (409, "late")


def test_the_sweep_makes_up_for_lost_tasks(ada, worker):
    game = seat_up(ada, "steady")
    phase = ada.sees(game)["phase"]
    ada.order(game, "auto", run=False)
    worker.queue.clear()
    tasks.sweep()
    worker.queue.clear()
    assert Hand.objects.filter(phase__number=phase + 1, awaited=True).count() == 2
    with time_machine.travel(timezone.now() + timedelta(seconds=5)):
        tasks.sweep()
        worker.run()
    assert Hand.objects.get(awaited=True).seat.player == ada.player


def test_auto_is_stored_as_the_steps_that_it_made(ada, game):
    applied = ada.order(game, "auto").json()["applied"]
    assert Order.objects.get(hand__phase__number=2).steps == applied
    assert applied[-1] == "done"
    assert "auto" not in applied


def test_a_game_that_raises_is_set_aside_and_holds_up_no_other(ada, bea, game, worker, monkeypatch):
    other = seat_up(ada, "steady")
    bea.order(game, "auto")
    for each in (game, other):
        phase = Game.objects.get(pk=each.pk).phase_number
        ada.api("POST", f"games/{each.pk}/orders", {"phase": phase, "text": "auto"}, run=False)
    worker.queue.clear()
    engine = stored.engine(game)
    resolve = engine.resolve

    def fail_for_one(state, turn_states):
        if state.seed == game.seed:
            raise KeyError("a secret card")
        return resolve(state, turn_states)

    with monkeypatch.context() as patch:
        patch.setattr(engine, "resolve", fail_for_one)
        tasks.sweep()
    game.refresh_from_db()
    assert game.fault.startswith("KeyError")
    assert "secret" not in game.fault
    assert "set aside" in ada.browser.get(game.get_absolute_url()).text
    assert ada.sees(other)["label"] == "R1 pick 2"
    clear_fault(game.pk)
    tasks.sweep()
    assert ada.sees(game)["label"] == "R1 pick 2"


def test_a_game_keeps_the_content_that_it_began_with(ada, game, monkeypatch):
    content = registry.DEFAULT.content
    renamed = lambda options: content(options).replace(b"Induction Motor", b"Other Motor")  # noqa: E731
    monkeypatch.setitem(vars(registry.DEFAULT), "content", renamed)
    later = seat_up(ada, "steady")
    motors = [ada.sees(g)["observation"]["racers"][0]["parts"][1]["card"] for g in (game, later)]
    assert motors == ["induction motor", "other motor"]
