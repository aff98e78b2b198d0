"""Every route, by every method, as everyone. `routes.py` says what is expected."""

import re
from collections import defaultdict

from django.urls import get_resolver

from tests.security.club import STAFF, Club
from tests.security.routes import ANY_METHOD, NO_CSRF, VISITS, route_of
from tests.security.routes.moderation import STAFF_VISITS
from tests.security.routes.visits import HOST, ROLES, SPECTATOR
from tests.support.enter import unsafe_forms

METHODS = {"GET", "POST", "PUT", "PATCH", "DELETE"}


def every_route(patterns=None, prefix=""):
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(entry.pattern).removeprefix("^")
        if hasattr(entry, "url_patterns"):
            yield from every_route(entry.url_patterns, route)
        else:
            yield route


def unlisted(club, visits):
    """A route, or a method of one, that `routes.py` does not know."""
    methods, paths = defaultdict(set), {}
    for visit in visits:
        methods[route := route_of(visit.path)].add(visit.method)
        paths.setdefault(route, visit.path)
    for route in set(every_route()) - set(paths):
        if not route.startswith("admin/"):
            yield f"{route} is not in routes.py"
    for route, path in paths.items():
        listed = {visit.answers[-1] for visit in visits if visit.path == path}
        for method in METHODS - methods[route]:
            answer = club.ask(HOST, method, path)
            refused = answer.status == 405 or listed == {answer.status} == {403}
            if answer.changed or not (refused or route in ANY_METHOD):
                yield f"{method} {route} is not in routes.py, and answers {answer.status}"


def wrong_answers(club, visits):
    shown_to_keeper, tried = set(), set()
    for method, path, answers, writers, fields in visits:
        for role, expected in zip(ROLES, answers, strict=True):
            answer, what = club.ask(role, method, path, fields), f"{role}: {method} {path} {fields}"
            if answer.status != expected:
                yield f"{what} answers {answer.status}, not {expected}"
            if bool(answer.changed) != (role in writers):
                yield f"{what} changes {answer.changed or 'nothing'}"
            if answer.harmed_host:
                yield f"{what} changes what is the host's"
            yield from unsafe_enter(what, answer)
            text = answer.text.lower()
            for secret, keepers in secrets_at(club, path).items():
                if secret.lower() not in text:
                    continue
                if role in keepers:
                    shown_to_keeper.add(secret)
                elif secret not in f"{path} {fields}":
                    yield f"{what} shows {secret}"
        if (method, route_of(path)) in tried:
            continue
        tried.add((method, route_of(path)))
        if method == "GET":
            head = club.ask(SPECTATOR, "HEAD", path)
            if head.changed or head.status not in (405, answers[ROLES.index(SPECTATOR)]):
                yield f"HEAD {path} is not as harmless as GET"
        elif not path.startswith(NO_CSRF):
            forged = club.ask(HOST, method, path, fields, csrf=True)
            if forged.changed or forged.status != 403:
                yield f"{method} {path} needs no CSRF token"
    for secret in {s for s, keepers in club.secrets.items() if keepers} - shown_to_keeper:
        yield f"{secret} is shown to nobody, so looking for it proves nothing"


def wrong_answers_to_staff(club):
    secrets = {*club.secrets, *club.hand} - club.for_staff
    for method, path, (expected,), _, fields in map(club.fill, STAFF_VISITS):
        answer, what = club.ask(STAFF, method, path, fields), f"staff: {method} {path}"
        if (answer.status, bool(answer.changed)) != (expected, method == "POST"):
            yield f"{what} answers {answer.status}, and changes {answer.changed or 'nothing'}"
        yield from (f"{what} shows {s}" for s in secrets if s.lower() in answer.text.lower())
        yield from unsafe_enter(what, answer)


def unsafe_enter(what, answer):
    if "text/html" in answer.text:
        yield from (f"{what}: {fault}" for fault in unsafe_forms(answer.text))


def secrets_at(club, path):
    if club.names["private_key"] in path:
        return club.secrets | {club.names["private"].name: ROLES}  # Its link always told its name.
    # A card's name is a secret only where the cards in play are shown.
    game = rf"/({club.names['private']}|{club.names['private_id']})(/|/poll/|/log/|/orders)?$"
    in_play = re.search(f"/(g|games){game}", path)
    return club.secrets | dict.fromkeys(club.hand if in_play else (), (HOST,))


def open_admin_pages(club):
    for route in set(every_route()):
        if route.startswith("admin/"):
            path = "/" + re.sub(r"<[\w:]+>", "1", re.sub(r"\(.*\)", "games", route)).rstrip("$")
            for role in ROLES[:-1]:
                for method in ("GET", "POST"):
                    answer = club.ask(role, method, path)
                    sent_away = re.search(r"'Location': '/(admin/(login/|')|sign-in/)", answer.text)
                    if answer.changed or not (sent_away or answer.status == 403):
                        yield f"{role}: {method} {path} answers {answer.status}"


def server_errors(club, visits):
    """The API's fields are tried on PostgreSQL itself, in test_awkward_calls.py."""
    effective = [visit for visit in visits if visit.writers and not visit.path.startswith("/api/")]
    by_field = {(route_of(v.path), name): v for v in effective for name in v.fields}
    for (_, name), (method, path, _, writers, fields) in by_field.items():
        for value in ("a\0b@example.org", "9" * 30):
            try:
                club.ask(writers[-1], method, path, fields | {name: value})
            except Exception as error:
                yield f"{method} {path} with {name}={value!r} raises {error!r}"


def test_each_route_answers_shows_and_changes_only_what_it_should(person, monkeypatch, internet):
    """One test, since the club takes longer to set up than most of the walks take."""
    club = Club(person, monkeypatch)
    visits = [club.fill(visit) for visit in VISITS]
    faults = [*unlisted(club, visits), *wrong_answers(club, visits)]
    faults += [*open_admin_pages(club), *server_errors(club, visits)]
    faults += wrong_answers_to_staff(club)
    assert not faults, "\n".join(faults)
