"""A site at an https address. tests/journeys/test_shared.py takes a browser through a tunnel."""

import http.client
from contextlib import closing

from tests.support.servers import PATIENCE, free_port

HOST = "play.test"


def test_the_deployment_checks_pass_in_production_mode(make_site):
    # The checks connect to neither.
    servers = {
        "DATABASE_URL": f"postgres://rally@127.0.0.1:{free_port()}/rally",
        "REDIS_URL": f"redis://127.0.0.1:{free_port()}/0",
    }
    site = make_site(RALLY_BASE_URL=f"https://{HOST}", **servers)
    done = site.rally("check", "--deploy", "--fail-level", "DEBUG")
    assert (done.returncode, done.stderr) == (0, "")
    assert "no issues (2 silenced)" in done.stdout


def test_only_what_a_proxy_calls_plain_http_is_redirected(start_site):
    site = start_site(RALLY_BASE_URL=f"https://{HOST}")
    local = site.url.removeprefix("http://")

    def ask(path, host, scheme=None, origin=None):
        headers = {"Host": host} | ({"X-Forwarded-Proto": scheme} if scheme else {})
        body = origin and f"csrfmiddlewaretoken={'a' * 32}&theme=dark"
        if origin:
            headers |= {"Origin": origin, "Cookie": f"csrftoken={'a' * 32}"}
            headers["Content-Type"] = "application/x-www-form-urlencoded"
        with closing(http.client.HTTPConnection(local, timeout=PATIENCE)) as connection:
            connection.request("POST" if origin else "GET", path, body, headers)
            return connection.getresponse()

    for host in (HOST, local):
        plain = ask("/tables/?page=2", host, "http")
        assert (plain.status, plain.headers["Location"]) == (301, f"https://{HOST}/tables/?page=2")
        for scheme in ("https", None):
            assert ask("/sign-in/", host, scheme).status == 200
            assert ask("/theme/", host, scheme, origin=f"https://{HOST}").status == 302
            assert ask("/theme/", host, scheme, origin="https://other.test").status == 403
    for scheme in ("https", None):
        page = ask("/sign-in/", HOST, scheme)
        assert page.headers["Strict-Transport-Security"] == "max-age=31536000"
        assert "Secure" in page.headers["Set-Cookie"]
    assert [ask("/healthz", local, scheme).status for scheme in (None, "http")] == [200, 200]
    assert ask("/theme/", local, origin=site.url).status == 302
    site.kill()  # Quicker than the orderly stop.


def test_a_plain_http_site_asks_no_browser_to_use_https(db, client):
    page = client.get("/sign-in/", headers={"X-Forwarded-Proto": "https"})
    assert (page.status_code, "Strict-Transport-Security" in page) == (200, False)
