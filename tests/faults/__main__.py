"""The fault harness at full length. See docs/developing/testing.md.

python -m tests.faults [--games 200] [--embedded] [--seed WORD] [--every ORDERS] [--rounds N]

Exits with 1 if anything was lost, repeated or stalled, or if a fault never came about.
"""

import shutil
import sys
import tempfile
from argparse import ArgumentParser
from contextlib import ExitStack
from pathlib import Path

from django.conf import settings

from tests.faults import harness
from tests.support.servers import MailSink, Postgres, Redis
from tests.support.sites import Site


def main():
    parser = ArgumentParser(description=__doc__)
    for name, default in {"games": 200, "seed": "1", "every": 100, "rounds": ""}.items():
        parser.add_argument(f"--{name}", type=type(default), default=default)
    parser.add_argument("--embedded", action="store_true")
    asked, folder = parser.parse_args(), Path(tempfile.mkdtemp(prefix="rally-faults-"))
    settings.configure()  # For the time on a reply.
    with ExitStack() as cleanup:
        cleanup.callback((sink := MailSink()).stop)
        env, servers = harness.environment(sink, asked.rounds), {}
        if not asked.embedded:
            cleanup.callback((postgres := Postgres()).remove)
            cleanup.callback((broker := Redis(folder)).stop)
            env |= {"DATABASE_URL": postgres.new_database(), "REDIS_URL": broker.url}
            servers = {"postgres": postgres, "broker": broker}
        cleanup.callback((site := Site(folder, env)).stop)
        found = harness.run(
            site.start(), sink, games=asked.games, seed=asked.seed, every=asked.every, **servers
        )
    print(f"{found.games} games, {found.orders} acknowledged orders, {found.mails} turn mails")
    print(*(f"{count:5} × {name}" for name, count in sorted(found.faults.items())), sep="\n")
    if found.problems:
        print(*found.problems, f"The site's log is in {folder}.", sep="\n")
        return 1
    print("Nothing was lost, resolved twice or stalled, and every record holds.")
    shutil.rmtree(folder)
    return 0


if __name__ == "__main__":
    sys.exit(main())
