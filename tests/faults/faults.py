"""The things that go wrong. Each lasts seconds, and touches only the harness's own servers."""

import os
import signal
import time
from contextlib import suppress
from functools import partial
from http.client import HTTPException

import redis
from celery import Celery

from rally.celery import QUEUES
from tests.faults import rigging
from tests.support.servers import wait_for

TRAP_SECONDS = 10
HOUR = 3600
# The most writes that a process may make before it dies, so that it can fall after any of a task's.
WRITES = {"resolve": 9, "bots": 4, "mail": 12, "serve": 5, "receive_mail": 1}


class Faults:
    """A fault gives False if it did not come about."""

    def __init__(self, site, sink, tables, rng, postgres=None, broker=None):
        self.site, self.sink, self.tables, self.rng = site, sink, tables, rng
        self.postgres, self.broker, self.spares = postgres, broker, []
        self.ahead = 0

    def by_name(self):
        common = {
            "kill the web process mid-write": partial(self._kill_mid_write, "serve"),
            "kill every process": self._kill_all,
            "repeat incoming mails": self._repeat_mails,
            "take the mail server away": partial(self._for_a_while, self.sink),
            "block the mailbox": self._block_the_mailbox,
            "spend the allowance": self._spend_the_allowance,
            "sleep for a night and a day": self._sleep,
            "set the clock back an hour": partial(self._move_the_clock, -HOUR),
            "jump the clock ahead and back": self._jump,
        }
        if not self.broker:
            return common
        mid_write = {
            f"kill the {name} mid-write": partial(self._kill_mid_write, role)
            for role, name in (
                *((queue, f"{queue} worker") for queue in ("resolve", "bots", "mail")),
                ("receive_mail", "receiver"),
            )
        }
        return {
            **common,
            **mid_write,
            "kill the clock": partial(self.site.kill_one, "clock"),
            "stop Redis": partial(self._for_a_while, self.broker),
            "freeze Redis": self._freeze_redis,
            "flush Redis": lambda: redis.Redis.from_url(self.broker.url).flushall(),
            "restart PostgreSQL": partial(self._for_a_while, self.postgres),
            "crash PostgreSQL": partial(self._for_a_while, self.postgres, crash=True),
            "repeat tasks, with more workers": self._repeat_tasks,
        }

    def _pause(self):
        time.sleep(self.rng.uniform(1, 3))

    def _kill_mid_write(self, role):
        trap = rigging.trap(self.site.folder, role)
        trap.write_text(str(self.rng.randint(1, WRITES[role])))
        deadline = time.monotonic() + TRAP_SECONDS
        while trap.exists() and time.monotonic() < deadline:
            time.sleep(0.05)
        try:
            trap.unlink()
        except FileNotFoundError:
            self._pause()
            # Granian gives up on a web process that dies twice in a few seconds.
            wait_for(lambda: self._has_ended() or self._answers(), "the site to answer or end")
            if self._has_ended():
                self._kill_all()
            return True
        return False

    def _has_ended(self):
        return self.site.process.poll() is not None

    def _answers(self):
        with suppress(OSError, HTTPException):
            return self.site.visitor().get("/healthz")
        return False

    def _kill_all(self):
        self.site.kill()
        self.site.start()

    def _for_a_while(self, server, **how):
        server.stop(**how)
        self._pause()
        server.start()

    def _block_the_mailbox(self):
        self.sink.refusal = "550 5.4.6 Unusual sending activity detected"
        self._pause()
        self.sink.refusal = None

    def _move_the_clock(self, seconds, allowance=0):
        self.ahead += seconds
        rigging.set_conditions(self.site.folder, ahead=self.ahead, allowance=allowance)

    def _spend_the_allowance(self):
        self._move_the_clock(0, allowance=1)
        self._pause()
        self._move_the_clock(25 * HOUR)

    def _sleep(self):
        """For longer than a phase may take."""
        asleep = list(self.site.processes())
        for number in (signal.SIGSTOP, signal.SIGCONT):
            for pid in asleep:
                with suppress(ProcessLookupError):
                    os.kill(pid, number)
            if number == signal.SIGSTOP:
                self._move_the_clock(30 * HOUR)
                self._pause()

    def _jump(self):
        self._move_the_clock(20 * 24 * HOUR)
        time.sleep(self.rng.uniform(2, 4))
        self._move_the_clock(-20 * 24 * HOUR)

    def _freeze_redis(self):
        self.broker.send_signal(signal.SIGSTOP)
        self._pause()
        self.broker.send_signal(signal.SIGCONT)

    def _in_play(self):
        return [table for table in self.tables if table.replies and not table.record]

    def _repeat_mails(self):
        for table in self._in_play():
            with suppress(OSError):
                table.post_again()

    def _repeat_tasks(self):
        if all(spare.poll() is not None for spare in self.spares):
            self.spares = [self.site.spawn("worker", "--queue", q) for q in ("resolve", "mail")]
        queue_of = {task: queue for queue, tasks in QUEUES.items() for task in tasks}
        with Celery(broker=self.broker.url, set_as_current=False) as app:
            for _ in range(20):
                tasks = [(name, ()) for name in ("games.sweep", "mailroom.send", "mailroom.read")]
                # Waking a game that has stood still would hide that the sweep had missed it.
                for table in (t for t in self._in_play() if time.monotonic() - t.moved_at < 1):
                    tasks += [("games.resolve", [table.id]), ("games.bots", [table.id])]
                for name, args in tasks:
                    app.send_task(name, args, queue=queue_of[name])
                time.sleep(0.2)
