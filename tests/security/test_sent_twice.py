"""Every form in `routes.py`, tapped twice. The browser never sees the first answer."""

import re
from copy import deepcopy
from urllib.parse import urlencode

from django.db import connection, transaction
from django.test import Client

from tests.security.club import Club
from tests.security.routes import NO_CSRF, VISITS, route_of
from tests.security.routes.visits import HOST

TOKEN = re.compile(r'csrfmiddlewaretoken" value="(\w+)')
WRITE = re.compile(r'(?:INSERT .*?INTO|UPDATE|DELETE FROM) "(\w+)"')
# These count once by themselves, and so may write again what they wrote before.
REWRITTEN = {
    "g/<slug:name>/note/": {"games_note", "django_session"},
    "g/<slug:name>/guide/": {"games_guideprogress"},
    "g/<slug:name>/orders/": {"django_session"},
}


def tap(cookies, path, body):
    browser, written = Client(enforce_csrf_checks=True), set()
    browser.cookies = deepcopy(cookies)

    def watch(execute, sql, *rest):
        written.update(WRITE.findall(sql))
        return execute(sql, *rest)

    with connection.execute_wrapper(watch):
        page = browser.post(path, body, "application/x-www-form-urlencoded")
    kept = {name: cookie.value for name, cookie in browser.cookies.items()}
    return (page.status_code, page.get("Location"), page.content, kept), written


def test_a_second_tap_changes_nothing_and_lands_where_the_first_did(person, monkeypatch, internet):
    club = Club(person, monkeypatch)
    forms = [v for v in map(club.fill, VISITS) if v.method == "POST" and v.writers]
    faults = []
    for _, path, _, writers, fields in (v for v in forms if not v.path.startswith(NO_CSRF)):
        for role in {writers[0], HOST if HOST in writers else writers[0]}:
            browser = club.people[role].browser if role in club.people else Client()
            token = TOKEN.search(browser.get("/events/").text)[1]
            body = urlencode({"csrfmiddlewaretoken": token, **fields})
            with transaction.atomic():
                first, done = tap(browser.cookies, path, body)
                second, redone = tap(browser.cookies, path, body)
                transaction.set_rollback(True)
            allowed = REWRITTEN.get(route_of(path), set())
            if not done - {"rally_submission"} or first[0] >= 400:
                faults.append(f"{role}: {path} {fields} does nothing the first time")
            if redone - allowed:
                faults.append(f"{role}: {path} {fields} writes again to {redone}")
            if first[:2] != second[:2] or (first != second and not allowed):
                faults.append(f"{role}: {path} {fields} is answered differently")
    assert not faults, "\n".join(faults)
