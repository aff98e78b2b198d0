"""`rally serve --dev` reloads, shows debug pages, and shows them to this machine alone."""

import json
import os
import shutil
import signal
import socket
import sys
from contextlib import suppress

import pytest
from django.test import Client

from tests import ROOT
from tests.support.servers import wait_for

SOURCE = (
    "rally",
    "operations",
    "moderation",
    "tournaments",
    "ratings",
    "games",
    "notifications",
    "accounts",
    "mailroom",
)
DEBUG_404 = "Using the URLconf"
REFUSAL = "answers only a browser on its own machine"


def in_a_copy_of_the_source(site):
    checkout = site.folder / "checkout"
    for name in (*SOURCE, "templates", "static"):
        shutil.copytree(ROOT / name, checkout / name)
    site.command = (sys.executable, shutil.copy(ROOT / "manage.py", checkout))
    return checkout


def shows(site, path, text):
    def look():
        with suppress(OSError):  # It is restarting.
            return text in site.visitor().get(path).text

    return wait_for(look, f"{text!r} at {path}")


def test_edits_show_up_and_a_syntax_error_is_survived(migrated_site):
    checkout = in_a_copy_of_the_source(site := migrated_site())
    site.start("--dev")
    view, page = checkout / "operations/healthz.py", checkout / "templates/base.html"
    source = view.read_text()

    for colour in ("red", "green"):
        (checkout / "static/new.css").write_text(f"b {{ color: {colour} }}")
        assert colour in site.visitor().get("/static/new.css").text

    page.write_text(page.read_text().replace("</body>", "An edited page</body>"))
    shows(site, "/sign-in/", "An edited page")

    view.write_text("def broken(:")
    wait_for(lambda: "SyntaxError" in site.log(), "the syntax error in the log")
    view.write_text(source.replace('"ok\\n"', "str(1 / 0)"))
    shows(site, "/healthz", "<h1>ZeroDivisionError")

    os.killpg(site.process.pid, signal.SIGINT)
    site.process.wait(30)
    wait_for(lambda: not site.processes(), "every process to end")


def test_only_a_direct_request_sees_a_debug_page(migrated_site):
    site = migrated_site().start("--dev")
    assert DEBUG_404 in site.visitor().get("/nowhere").text
    for headers in ({"Host": "rally.example.org"}, {"X-Forwarded-For": "192.0.2.1"}):
        page = site.visitor().request("GET", "/nowhere", headers=headers)
        assert (page.status, REFUSAL in page.text) == (403, True)
    port = int(site.env["RALLY_PORT"])
    with socket.create_connection(("127.0.0.1", port)) as like_nginx:
        like_nginx.sendall(f"GET /nowhere HTTP/1.0\r\nHost: 127.0.0.1:{port}\r\n\r\n".encode())
        assert REFUSAL in like_nginx.makefile().read()

    site.process.kill()
    wait_for(lambda: not site.processes(), "the site to follow its reloader")


def test_the_environment_alone_turns_on_no_debug_page(start_site):
    page = start_site(RALLY_DEV=1, DEBUG=1).visitor().get("/nowhere")
    assert (page.status, DEBUG_404 in page.text) == (404, False)


@pytest.mark.parametrize(
    ("flags", "env", "advice"),
    [
        (["--share", "https://rally.example.org"], {}, "--share lets other people in. Leave it"),
        ([], {"RALLY_SHARE": "http://laptop.test"}, "--share lets other people in"),
        ([], {"RALLY_BASE_URL": "http://localhost:9000"}, "public address. Unset it"),
        ([], {"RALLY_HOST": "0.0.0.0"}, "not a loopback address. Unset it"),
        ([], {"RALLY_PROXIES": 1}, "behind a proxy. Unset it"),
        ([], {"REDIS_URL": "redis://redis.test"}, "Unset REDIS_URL"),
        ([], {"EMAIL_URL": "smtp://mail.test"}, "sends no real mail"),
        (["--web-only"], {}, "not allowed with argument --dev"),
    ],
)
def test_it_refuses_what_belongs_to_a_real_site(make_site, flags, env, advice):
    site = make_site(**env)
    done = site.rally("serve", "--dev", *flags)
    assert (done.returncode > 0, advice in done.stderr) == (True, True), done.stderr
    assert not (site.folder / "data" / "rally.sqlite3").exists()


def test_it_refuses_a_data_folder_with_a_saved_mailbox(make_site):
    site = make_site()
    (site.folder / "data").mkdir()
    (site.folder / "data/mail.json").write_text(json.dumps({"EMAIL_URL": "smtp://mail.test"}))
    assert "sends no real mail" in site.rally("serve", "--dev").stderr


def test_make_dev_keeps_away_from_the_real_site_in_the_shell(make_site, migrated_file):
    real = {"DATABASE_URL": "postgres://db.test/rally", "EMAIL_URL": "smtp://mail.test"}
    site = make_site(**real, REDIS_URL="redis://redis.test")
    checkout = in_a_copy_of_the_source(site)
    (checkout / ".dev-site").mkdir()
    shutil.copy(migrated_file, checkout / ".dev-site")
    # `-o` keeps make from installing anything.
    make = ["make", "-f", ROOT / "Makefile", "-C", checkout, f"VENV={sys.prefix}"]
    site.command = (*make, "-o", f"{sys.prefix}/.dev")
    site.spawn("dev")
    wait_for(lambda: "?key=" in site.log(), "the site to greet")
    assert f"kept in {checkout.resolve()}/.dev-site/rally.sqlite3" in site.log()
    assert "to the Mailbox page" in site.log()
    assert not (site.folder / "data").exists()
    assert ".dev-site/" in (ROOT / ".gitignore").read_text().split()


@pytest.mark.parametrize(
    ("meta", "status"),
    [
        ({}, 404),
        ({"HTTP_HOST": "[::1]:8000", "REMOTE_ADDR": "::1"}, 404),
        ({"REMOTE_ADDR": "192.0.2.1"}, 403),
        ({"HTTP_HOST": "localhost.example.org:8000"}, 403),
        ({"HTTP_HOST": "localhost:9000"}, 403),
        ({"HTTP_HOST": "no such host"}, 403),
        ({"HTTP_HOST": ""}, 403),
        ({"HTTP_FORWARDED": "for=192.0.2.1"}, 403),
        ({"HTTP_X_FORWARDED_HOST": "rally.example.org"}, 403),
        ({"HTTP_X_REAL_IP": "192.0.2.1"}, 403),
        ({"HTTP_VIA": "1.1 Caddy"}, 403),
        ({"HTTP_CF_RAY": "1"}, 403),
    ],
)
def test_any_sign_of_another_machine_is_refused(db, settings, meta, status):
    settings.DEBUG = True
    response = Client().get("/nowhere", **{"HTTP_HOST": "localhost:8000"} | meta)
    assert (response.status_code, DEBUG_404 in response.text) == (status, status == 404)


def test_only_debug_pages_are_free_of_the_content_security_policy(db, settings):
    settings.DEBUG, client = True, Client(HTTP_HOST="localhost:8000")
    responses = [client.get(path) for path in ("/nowhere", "/sign-in/")]
    assert [response.has_header("Content-Security-Policy") for response in responses] == [
        False,
        True,
    ]
