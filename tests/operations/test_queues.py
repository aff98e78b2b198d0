import pytest
from celery import Celery

from operations.serving.clock import Clock
from rally.celery import QUEUES, app
from tests import ROOT

BLOCKED_BOT = """
import threading
from operations.serving import background
from rally.celery import QUEUES, app

thinking, resolved, mailed = (threading.Event() for _ in range(3))

@app.task(name="think")
def think():
    thinking.set()
    threading.Event().wait()

@app.task(name="finish")
def finish(queue):
    (resolved if queue == "resolve" else mailed).set()

for queue in QUEUES:
    background.start_worker(queue)
app.send_task("think", queue="bots")
thinking.wait(60)
for queue in ("resolve", "mail"):
    app.send_task("finish", [queue], queue=queue)
print(thinking.is_set(), resolved.wait(60), mailed.wait(60))
"""


@pytest.mark.parametrize(
    ("task", "queue"),
    [("games.resolve", "resolve"), ("games.bots", "bots"), ("mailroom.read", "mail")],
)
def test_each_kind_of_work_has_its_queue(task, queue):
    assert app.amqp.router.route({}, task)["queue"].name == queue


def test_a_task_that_never_ends_holds_up_no_other_queue(make_site):
    site = make_site()
    (site.folder / "script.py").write_text(BLOCKED_BOT)
    done = site.rally("shell", "-v0", "-c", "import runpy; runpy.run_path('script.py')")
    assert done.stdout.split() == ["True"] * 3, done.stderr


@pytest.fixture
def clock(redis_server):
    with Celery(broker=redis_server.url, set_as_current=False, fixups=[]) as own:
        own.conf.task_routes = app.conf.task_routes
        yield Clock(own)


@pytest.fixture
def queues(clock):
    with clock.app.connection_for_write() as broker:
        yield broker.default_channel.client


def test_every_sweep_is_due_at_the_start_even_on_a_shared_queue(clock, queues):
    clock.tick()
    assert [queues.llen(queue) for queue in ("resolve", "bots", "thinking", "mail")] == [1, 4, 1, 1]


def test_sweeps_do_not_pile_up_while_no_worker_runs(clock, queues):
    for _ in range(20):
        clock.wake("games.sweep")
    assert queues.llen("resolve") == 1


def test_a_busy_queue_still_gets_its_sweep(clock, queues):
    for _ in range(10):
        clock.app.send_task("games.resolve")
    clock.wake("games.sweep")
    queues.rpop("resolve", 3)
    clock.wake("games.sweep")
    assert b"games.sweep" in queues.lindex("resolve", 0)


@pytest.mark.parametrize("separate", [False, True], ids=["embedded", "separate workers"])
def test_a_thinking_bot_delays_no_mail_phase_deadline_or_quick_bot(
    request, migrated_site, separate
):
    env = request.getfixturevalue("postgres_env") if separate else {}
    site = migrated_site(**env, PYTHONPATH=ROOT)
    elsewhere = [queue for queue in QUEUES if separate and queue != "thinking"]
    for queue in elsewhere:
        site.spawn("worker", "--queue", queue)
    here = [queue for queue in QUEUES if queue not in elsewhere]
    script = f"from tests.operations import blocked_master; blocked_master.run({here})"
    done = site.rally("shell", "-v0", "-c", script)
    assert done.stdout.strip() == "nobody waited", done.stderr
