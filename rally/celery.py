"""The Celery app. Tasks only wake work that the database already holds."""

import os
import sys

from celery import Celery

TIDY = "rally.tidy"
# Each queue has a consumer of its own, so a thinking bot or a slow mail server delays no phase.
QUEUES = {
    "resolve": ("games.resolve", "games.sweep"),
    "bots": (
        "games.bots",
        "games.clock",
        "games.finish_deletions",
        "tournaments.sweep",
        "ratings.sweep",
        "moderation.sweep",
    ),
    "thinking": ("games.think",),
    "mail": ("mailroom.send", "mailroom.read", "mailroom.sweep", TIDY),
    "notifications": ("notifications.send",),
}
SWEEPS = (
    "games.sweep",
    "games.clock",
    "games.think",
    "tournaments.sweep",
    "ratings.sweep",
    "moderation.sweep",
    "mailroom.sweep",
    "notifications.send",
)

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "rally.settings")
# `serve` runs Django's checks once. Celery would run them again for each worker and the clock.
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")

_import_path = sys.path.copy()
app = Celery("rally")
# Celery puts the working folder first, where a stray `games.py` would be taken for ours.
sys.path[:] = _import_path

app.config_from_object("django.conf:settings", namespace="CELERY")
_routes = {task: {"queue": queue} for queue, tasks in QUEUES.items() for task in tasks}
app.add_defaults(lambda: {"task_default_queue": "resolve", "task_routes": _routes})
app.autodiscover_tasks()
# Request threads have no current app of their own.
app.set_default()
