"""The site against its floors, on PostgreSQL, Redis and two web workers.

python -m tests.benchmarks.load [--games 60] [--pairs 10] [--stored 100000]

Exits with 1 if an aim is missed.
"""

import os
import sys
from argparse import ArgumentParser
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import django
from django.core.management import call_command

from tests.support.servers import Postgres, Redis
from tests.support.sites import NOT_INHERITED

SETTINGS = "tests.benchmarks.load.settings"


def main():
    parser = ArgumentParser(description=__doc__)
    for name, default in {"games": 60, "pairs": 10, "stored": 100_000}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    asked = parser.parse_args()
    with ExitStack() as cleanup:
        folder = Path(cleanup.enter_context(TemporaryDirectory(prefix="rally-load-")))
        cleanup.callback((postgres := Postgres(fsync=True)).remove)
        cleanup.callback((redis := Redis(folder)).stop)
        env = {
            "DJANGO_SETTINGS_MODULE": SETTINGS,
            "SECRET_KEY": "only-for-this-benchmark",
            "DATABASE_URL": postgres.new_database(),
        }
        # This process makes the games. It must meet none of a real site's settings.
        for name in filter(NOT_INHERITED.fullmatch, list(os.environ)):
            del os.environ[name]
        os.environ.update(env, RALLY_DATA_DIR=str(folder))
        django.setup()
        call_command("migrate", verbosity=0)
        from tests.benchmarks.load.run import run

        return 0 if run(asked, env | {"REDIS_URL": redis.url}, postgres, folder, cleanup) else 1


if __name__ == "__main__":
    sys.exit(main())
