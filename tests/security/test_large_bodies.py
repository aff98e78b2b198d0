"""An API body of very many values is refused before anything is built from it."""

import json

import pytest
from django.test import Client

from games.api import guards

MANY = [{}] * 100_000


def send(person, path, body):
    headers = {"Authorization": f"Bearer {person.token}"}
    return Client().generic("POST", f"/api/v1/{path}", body, "application/json", headers=headers)


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("games", lambda: json.dumps({"seats": MANY})),
        (
            "games",
            lambda: json.dumps({"\u0122": 0, "seats": MANY}, ensure_ascii=False).encode("utf-16"),
        ),
        ("games", lambda: json.dumps({"title": '\\"\\', "seats": MANY})),
        ("games/1/join", lambda: "[" * 100_000),
        ("games/1/orders", lambda: '""' * 100_000),
        ("tournaments", lambda: json.dumps(dict.fromkeys(range(100_000)))),
    ],
)
def test_too_many_values_are_refused_unparsed(ada, monkeypatch, path, body):
    monkeypatch.delattr(guards.SurrogateSafeParser, "parse_body")
    monkeypatch.delattr(guards.Parser, "parse_body")
    refused = send(ada, path, body())
    assert (refused.status_code, "1,000 values" in refused.json()["detail"]) == (422, True)


def test_commas_and_quotes_in_text_are_not_values(ada):
    body = json.dumps({"name": "Cup", "about": ',"' * 1000})
    assert send(ada, "tournaments", body).status_code == 201
