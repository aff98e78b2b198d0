from datetime import timedelta

import psycopg
import pytest
from celery.signals import task_success
from django.db import OperationalError, connection
from django.utils import timezone

from operations import heartbeats, tasks
from operations.models import ServiceHeartbeat
from rally.celery import QUEUES, app
from tests.support.servers import wait_for

pytestmark = pytest.mark.django_db


@pytest.fixture
def running(monkeypatch):
    monkeypatch.setattr(heartbeats, "_next_write", {})
    for part in heartbeats.PARTS:
        heartbeats.record(part)


def silence(*parts):
    ServiceHeartbeat.objects.filter(part__in=parts).update(at=timezone.now() - timedelta(minutes=3))


def test_a_running_site_passes_in_one_query(client, running, django_assert_num_queries):
    with django_assert_num_queries(1):
        assert client.get("/healthz/all").status_code == 200


@pytest.mark.parametrize("queue", QUEUES)
def test_a_stopped_worker_fails_the_monitor_and_not_the_probe(client, running, queue):
    silence(queue)
    page = client.get("/healthz/all")
    assert page.status_code == 503
    assert [line for line in page.text.splitlines() if not line.endswith(": ok")] == [
        f"{queue} worker: stopped"
    ]
    assert client.get("/healthz").status_code == 200


def test_the_receiver_counts_only_where_replies_need_it(client, running, settings):
    settings.REDIS_URL, settings.RALLY_LOCAL_MAILBOX = "redis://127.0.0.1:1/0", False
    page = client.get("/healthz/all")
    assert (page.status_code, page.text.splitlines()[-1]) == (503, "mail receiver: stopped")
    settings.RALLY_MAIL_PROVIDER = "postmark"
    assert client.get("/healthz/all").status_code == 200


@pytest.mark.parametrize("command", [("serve", "--web-only"), ("receive_mail",)])
def test_a_part_that_only_waits_shows_that_it_runs(migrated_site, postgres_env, command):
    site = migrated_site(**postgres_env, RALLY_SWEEP_SECONDS=0.5)
    assert site.rally("backup", "empty.gz").returncode == 0
    site.spawn(*command)
    with psycopg.connect(postgres_env["DATABASE_URL"], autocommit=True) as database:
        wait_for(lambda: database.execute("SELECT * FROM rally_lifesign").fetchone(), "a sign")
    assert "This site is running" in site.rally("restore", "empty.gz", "--replace").stderr


def test_workers_are_not_blamed_for_a_stopped_clock(client, running):
    silence(*heartbeats.PARTS)
    page = client.get("/healthz/all")
    assert (page.status_code, page.text.count("stopped")) == (503, 1)
    assert "clock: stopped" in page.text


def test_a_site_that_never_ran_or_has_no_database_fails(client):
    def refuse(*args):
        raise OperationalError

    assert client.get("/healthz/all").status_code == 503
    with connection.execute_wrapper(refuse):
        assert "database" in client.get("/healthz/all").text


def test_the_api_answers_in_json_without_its_database(client):
    def refuse(*args):
        raise OperationalError

    with connection.execute_wrapper(refuse):
        answer = client.get("/api/v1/games/1", headers={"Authorization": "Bearer any"})
    assert (answer.status_code, "database" in answer.json()["detail"]) == (503, True)


def test_a_thousand_tasks_cost_one_write(monkeypatch, django_assert_num_queries):
    monkeypatch.setattr(heartbeats, "_next_write", {})
    monkeypatch.setattr(heartbeats, "_seconds_between_writes", lambda: 3600)
    with django_assert_num_queries(1):
        for _ in range(1000):
            task_success.send(app.tasks[tasks.tidy.name])
    assert list(heartbeats.latest()) == ["mail"]
