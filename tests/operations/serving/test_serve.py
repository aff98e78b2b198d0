import os
import signal
import smtplib
import socket
import sqlite3
from contextlib import ExitStack, closing, suppress
from functools import partial

import psycopg
import pytest
from celery import Celery
from django.core.management import CommandError, call_command

from rally.celery import QUEUES
from tests.support.servers import PATIENCE, is_listening, wait_for

OTHER_CONNECTIONS = (
    "FROM pg_stat_activity WHERE datname = current_database()"
    " AND backend_type = 'client backend' AND pid <> pg_backend_pid()"
)
DROP_A_FULL_POOL = f"""
import os, psycopg
from django.db import connection
from operations import database
database.pool_connections(8)
connection.pool.open()
for held in list(map(connection.pool.getconn, [60] * 8)):
    connection.pool.putconn(held)
with psycopg.connect(os.environ["DATABASE_URL"]) as other:
    print(other.execute("SELECT pg_terminate_backend(pid, 60000) {OTHER_CONNECTIONS}").rowcount)
print(connection.cursor().execute("SELECT 'alive'").fetchone()[0])
"""


@pytest.fixture(params=["embedded", "postgres and redis"])
def env(request):
    return {} if request.param == "embedded" else request.getfixturevalue("postgres_env")


def ask_for_code(site, email):
    visitor = site.visitor()
    visitor.get("/sign-in/")
    assert visitor.post("/sign-in/", email=email).status == 200


def receiver_answers(site):
    with suppress(OSError), smtplib.SMTP("127.0.0.1", site.smtp_port, "localhost") as smtp:
        return smtp.noop()[0] == 250
    return False


def pages_answer(site):
    with suppress(OSError):
        return site.visitor().get("/sign-in/").status == 200
    return False


def rows(database, query, *values):
    return database.execute(query, values).fetchall()


def census(site):
    return {role: len(pids) for role, pids in site.roles().items()}


def stops_leaving_nothing(site, how):
    """A site on Redis is slow to start, so each test of one ends by stopping it another way."""
    if how == "ctrl-c":
        os.killpg(site.process.pid, signal.SIGINT)
    elif how == "SIGHUP" and signal.getsignal(signal.SIGHUP) == signal.SIG_IGN:
        # Started under nohup, the site rightly ignores a hang-up.
        site.process.terminate()
    else:
        site.process.send_signal(signal.Signals[how])
    status = site.process.wait(PATIENCE)
    if how == "SIGKILL":
        wait_for(lambda: not site.processes(), "the orphans to end")
    else:
        assert status == 0
    assert site.processes() == {}
    assert not is_listening(site.smtp_port)
    assert not is_listening(int(site.env["RALLY_PORT"]))
    assert "KeyboardInterrupt" not in site.log()


def test_a_site_serves_pages_takes_mail_sends_mail_and_keeps_its_data(env, start_site, mail_sink):
    site = start_site(**env, EMAIL_URL=mail_sink.url)
    owner = site.visitor()
    assert owner.get(site.owner_link)[:2] == (200, f"{site.url}/")
    for path in ("/healthz", "/static/css/site.css", "/static/admin/css/base.css"):
        assert owner.get(path).status == 200
    assert receiver_answers(site)
    ask_for_code(site, "ada@example.org")
    assert mail_sink.next(to="ada@example.org")["X-Rally-Kind"] == "account"

    if env:
        stops_leaving_nothing(site, "SIGKILL")
    site.kill()
    site.start()
    assert owner.get("/profile/").url == f"{site.url}/profile/"
    stops_leaving_nothing(site, "SIGHUP")


@pytest.mark.parametrize("how", ["ctrl-c", "SIGTERM", "SIGHUP", "SIGKILL"])
def test_however_an_embedded_site_is_stopped_no_process_is_left(start_site, mail_sink, how):
    site = start_site(EMAIL_URL=mail_sink.url)
    ask_for_code(site, "ada@example.org")
    mail_sink.next()
    stops_leaving_nothing(site, how)


def test_busy_default_ports_move_and_links_follow(start_site):
    with ExitStack() as held:
        for port in (8000, 2525):
            with suppress(OSError):
                held.enter_context(socket.create_server(("127.0.0.1", port)))
        site = start_site(RALLY_PORT=None, RALLY_SMTP_PORT=None)
    assert "Port 8000 is busy, so pages are served on port 80" in site.log()
    assert "Port 2525 is busy, so mail is received on port 25" in site.log()
    assert ":8000/" not in site.owner_link
    assert site.visitor().get(site.owner_link).status == 200


@pytest.mark.parametrize("name", ["RALLY_PORT", "RALLY_SMTP_PORT"])
def test_a_chosen_port_that_another_copy_has_is_an_error(site, make_site, name):
    done = make_site(**{name: site.env[name]}).rally("serve")
    assert done.returncode == 1
    assert f"Port {site.env[name]} on 127.0.0.1 is in use" in done.stderr
    assert name in done.stderr


def test_postgres_works_without_redis(postgres_server, start_site, mail_sink):
    site = start_site(DATABASE_URL=postgres_server.new_database(), EMAIL_URL=mail_sink.url)
    ask_for_code(site, "ada@example.org")
    assert mail_sink.next(to="ada@example.org")


def test_every_killed_process_is_replaced(postgres_env, migrated_site, mail_sink):
    site = migrated_site(**postgres_env, EMAIL_URL=mail_sink.url, RALLY_WEB_WORKERS=3).start()
    parts = ["granian", *QUEUES, "clock", "receiver"]
    whole = dict.fromkeys(["supervisor", *parts], 1) | {"web": 3}
    assert census(site) == whole
    owner = site.visitor()
    owner.get(site.owner_link)

    before = site.roles()
    killed = site.kill_one("web")
    wait_for(lambda: killed not in site.pids("web", 3), "another web process")
    assert site.roles() | {"web": before["web"]} == before

    old = {*site.pids("web"), *map(site.kill_one, parts)}
    wait_for(lambda: not old & site.processes().keys(), "the old processes to end")
    wait_for(lambda: census(site) == whole, "every part to be back")
    wait_for(lambda: pages_answer(site) and receiver_answers(site), "the ports to answer")
    assert owner.get("/profile/").url == f"{site.url}/profile/"
    ask_for_code(site, "ada@example.org")
    assert mail_sink.next(to="ada@example.org")
    assert site.log().count("Rally Post is running") == 1
    stops_leaving_nothing(site, "SIGTERM")


def test_an_embedded_site_replaces_its_killed_web_process(start_site, mail_sink):
    site = start_site(EMAIL_URL=mail_sink.url)
    assert census(site) == {"granian": 1, "web": 1}
    killed = site.kill_one("web")
    wait_for(lambda: killed not in site.pids("web") and pages_answer(site), "another web process")
    ask_for_code(site, "ada@example.org")
    assert mail_sink.next(to="ada@example.org")
    assert receiver_answers(site)
    stops_leaving_nothing(site, "SIGTERM")
    assert site.log().count("Rally Post is running") == 1


@pytest.mark.parametrize(("count", "cause"), [(0, "from 1 to 64"), (2, "needs REDIS_URL")])
def test_a_number_of_web_workers_that_cannot_be_had_is_refused(count, cause):
    with pytest.raises(CommandError, match=cause):
        call_command("serve", web_workers=count)


def test_work_goes_on_after_redis_has_been_down_and_postgres_has_dropped_everyone(
    postgres_env, redis_server, start_site, mail_sink
):
    site = start_site(**postgres_env, EMAIL_URL=mail_sink.url, RALLY_SWEEP_SECONDS=0.5)
    ask_for_code(site, "ada@example.org")
    mail_sink.next(to="ada@example.org")
    redis_server.stop()
    ask_for_code(site, "bob@example.org")
    redis_server.start()
    assert mail_sink.next(to="bob@example.org")

    with psycopg.connect(postgres_env["DATABASE_URL"], autocommit=True) as database:
        database.execute(f"SELECT pg_terminate_backend(pid, 60000) {OTHER_CONNECTIONS}")
    ask_for_code(site, "cy@example.org")
    assert mail_sink.next(to="cy@example.org")
    stops_leaving_nothing(site, "ctrl-c")


def test_the_parts_run_separately_and_can_meet_an_empty_database_at_once(
    postgres_server, redis_server, make_site, mail_sink
):
    env = {"DATABASE_URL": postgres_server.new_database(), "REDIS_URL": redis_server.url}
    site = make_site(**env, EMAIL_URL=mail_sink.url)
    receiver = site.spawn("receive_mail")
    site.start("--web-only", "--web-workers", "1")
    wait_for(lambda: receiver_answers(site), "the receiver")
    ask_for_code(site, "ada@example.org")
    assert census(site) == {"granian": 1, "web": 1, "receiver": 1}

    worker, clock = site.spawn("worker"), site.spawn("clock")
    assert mail_sink.next(to="ada@example.org")
    wait_for(lambda: "Sweeping" in site.log(), "the clock")
    for process in (worker, clock, receiver):
        process.terminate()
        assert process.wait(PATIENCE) == 0
    assert census(site) == {"granian": 1, "web": 1}
    assert not is_listening(site.smtp_port)
    assert "SECRET_KEY" not in site.log()

    another_host = make_site(**env).rally("receive_mail")
    assert (another_host.returncode, "the same SECRET_KEY" in another_host.stderr) == (1, True)


def test_a_worker_keeps_one_connection_from_task_to_task(postgres_env, make_site):
    site = make_site(**postgres_env)
    site.spawn("worker", "--queue", "resolve")
    with (
        psycopg.connect(postgres_env["DATABASE_URL"], autocommit=True) as database,
        Celery(broker=postgres_env["REDIS_URL"], set_as_current=False, fixups=[]) as broker,
    ):
        wait_for(lambda: "Working on" in site.log(), "the worker")
        used = set()
        for _ in range(3):
            (asked,) = database.execute("SELECT now()").fetchone()
            broker.send_task("games.sweep", queue="resolve")
            query = f"SELECT pid {OTHER_CONNECTIONS} AND query_start > %s"
            used.update(wait_for(partial(rows, database, query, asked), "the sweep"))
    assert len(used) == 1


def test_a_pool_whose_connections_have_all_died_serves_the_next_query(postgres_server, make_site):
    site = make_site(DATABASE_URL=postgres_server.new_database())
    done = site.rally("shell", "--no-imports", "-v0", "-c", DROP_A_FULL_POOL)
    assert done.stdout.split() == ["8", "alive"], done.stderr


def test_a_database_from_a_later_release_is_refused(migrated_site):
    site = migrated_site()
    with closing(sqlite3.connect(site.folder / "data" / "rally.sqlite3")) as database, database:
        database.execute(
            "INSERT INTO django_migrations (app, name, applied)"
            " VALUES ('games', '9999_later', '2100-01-01')"
        )
    done = site.rally("serve")
    assert done.returncode == 1
    assert "A later release has upgraded this database (to games.9999_later)" in done.stderr
