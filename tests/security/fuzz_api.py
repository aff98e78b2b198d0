"""Run Schemathesis on the API of a throwaway site on PostgreSQL. `make fuzz` calls this.

The first argument is the folder that it is installed in, and the rest are passed to its `run`.
"""

import json
import os
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from tests.support.servers import Postgres, find_postgres, wait_for
from tests.support.sites import Site

SECONDS = 80
ADA, BEA = "ada@example.org", "bea@example.org"


def furnish(site, ada, bea):
    """Real values for each parameter, so that calls get past the first 404."""

    def made(token, path, body):
        status, answer = site.api(token, "POST", path, body)
        assert status == 201, answer
        return answer

    me, bot = {"player": ADA}, {"bot": "random"}
    games = [
        made(ada, "games", {"seats": [me, bot]}),
        made(ada, "games", {"seats": [me, bot], "title": "steam-works"}),
        made(ada, "games", {"seats": [me], "options": {"edition": "fusion"}}),
        made(bea, "games", {"seats": [{"player": BEA}, me]}),
        made(bea, "games", {"seats": [{"player": BEA}, {}, {}]}),
        made(bea, "games", {"seats": [{"player": BEA}, bot], "public": False}),
        made(ada, "games", {"seats": [bot, bot]}),
    ]
    last = f"games/{games[-1]['id']}"
    wait_for(lambda: site.api(ada, "GET", last)[1]["result"], "the bots to finish a game")
    events = [made(token, "tournaments", {"name": "Cup"}) for token in (ada, bea)]
    titles = ["steampunk-rally", "steam-works"]
    orders = ["auto", "undo", "done", "say hello", "try\nauto", "queue auto", "status", "help"]
    return {
        "path.game_id": [str(game[key]) for game in games for key in ("id", "name")],
        "path.slug": [str(event[key]) for event in events for key in ("id", "slug")],
        "path.title": titles,
        "body.title": titles,
        "body.phase": [1, 2, 3, 4],
        "body.text": orders + [line for game in games for line in game["choices"][:3]],
        "body.time_zone": ["", "Paris", "UTC+2"],
        "body.seats[*].player": ["", ADA, BEA],
        "body.seats[*].bot": ["", "random"],
    }


def configuration(real):
    lines = ["[parameters]"]
    lines += [
        f'"{name}" = {{dictionary = "d{n}", probability = 0.8}}' for n, name in enumerate(real)
    ]
    for n, values in enumerate(real.values()):
        lines += [f"[dictionaries.d{n}]", f"values = {json.dumps(values)}"]
    return "\n".join(lines)


def main(tools, *options):
    if not find_postgres():
        sys.exit("This needs PostgreSQL, which refuses values that SQLite takes. Install it first.")
    with ExitStack() as cleanup:
        folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory(prefix="rally-fuzz-")))
        cleanup.callback((postgres := Postgres()).remove)
        site = Site(folder, {"DATABASE_URL": postgres.new_database(), "RALLY_API_PER_MINUTE": 0})
        cleanup.callback(site.stop)
        site.start()
        ada, bea = site.add_player(ADA, "Ada"), site.add_player(BEA, "Bea")
        (folder / "schemathesis.toml").write_text(configuration(furnish(site, ada, bea)))
        command = [
            sys.executable,
            f"{tools}/bin/schemathesis",
            "run",
            f"{site.url}/api/v1/openapi.json",
        ]
        command += ["--header", f"Authorization: Bearer {ada}", "--checks", "not_a_server_error"]
        command += ["--max-time", str(SECONDS), "--max-redirects", "0", *options]
        env = os.environ | {"PYTHONPATH": tools, "no_proxy": "127.0.0.1"}
        status = subprocess.call(command, cwd=folder, env=env)
        # A worker's failure reaches no caller.
        if "Traceback" in (log := site.log()):
            sys.exit(log[log.index("Traceback") :])
        sys.exit(status)


if __name__ == "__main__":
    main(*sys.argv[1:])
