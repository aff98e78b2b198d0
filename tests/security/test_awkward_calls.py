"""Values that JSON allows and PostgreSQL or Python does not, in every field of every call."""

import json
from urllib.parse import quote

NESTED = json.loads("[" * 300 + "]" * 300)
TEXTS = ["a\0b", "a\ud800b"]
AWKWARD = [*TEXTS, 10**30, -(10**30), float("nan"), NESTED, {"\0\ud800": "\0\ud800"}]
EXTREMES = {
    "starts_on": ["0001-01-01", "9999-12-31"],
    "ends_on": ["0001-01-01", "9999-12-31"],
    "deadline_time": ["23:59:59.999999+23:59", 86399],
    "time_zone": ["../etc", "UTC+99", "Europe"],
    "points": [[value] for value in (10**400, float("inf"), 1e308)],
    "tiebreaks": [[text] for text in TEXTS],
    "seats": [[{field: f"{t}@example.org"}, {}] for t in TEXTS for field in ("player", "bot", t)],
    "options": [{name: v} for name in ("preset", "track", "challenges") for v in AWKWARD],
    "text": [f"{verb} {text}" for verb in ("say", "inventor", "queue") for text in TEXTS]
    + [f"{verb} {'9' * 900}" for verb in ("discard", "vent h", "inventor")],
}


def test_no_field_of_any_call_can_cause_a_server_error(
    start_site, postgres_server, migrated_database
):
    site = start_site(DATABASE_URL=postgres_server.new_database(migrated_database))
    token, errors = site.add_player("ada@example.org", "Ada"), []

    def call(method, path, body=None):
        status, answer = site.api(token, method, path, body)
        if status >= 500 or status == 429:
            errors.append(f"{status} {method} {path} {ascii(body)[:200]}")
        return answer

    table = {"seats": [{"player": "ada@example.org"}, {"bot": "random"}]}
    real = {"game_id": call("POST", "games", table)["id"], "title": "steam-works"}
    real["slug"] = call("POST", "tournaments", {"name": "Cup"})["slug"]
    sound = {
        "GameIn": table,
        "EventIn": {"name": "Cup"},
        "JoinIn": {},
        "OrdersIn": {"phase": 1, "text": "status"},
    }
    schema, bodies_tried = call("GET", "openapi.json"), set()
    for route, methods in schema["paths"].items():
        for method, operation in methods.items():
            method, path = method.upper(), route.format(**real)
            name = next((n for n in sound if f'/{n}"' in json.dumps(operation)), None)
            assert bool(name) == ("requestBody" in operation), f"Add a sound body for {route}."
            for parameter in operation["parameters"]:
                for text in (quote("a\0b"), "%ED%A0%80", "9" * 30, "-1", quote("²")):
                    if parameter["in"] == "path":
                        wrong = route.format(**real | {parameter["name"]: text})
                        call(method, wrong, sound.get(name))
                    elif parameter["in"] == "query":
                        call(method, f"{path}?{parameter['name']}={text}")
            if name:
                bodies_tried.add(name)
                for field in schema["components"]["schemas"][name]["properties"]:
                    for value in AWKWARD + EXTREMES.get(field, []):
                        call(method, path, sound[name] | {field: value})
    assert bodies_tried == set(sound)
    assert errors == []
