"""Run the tests that use a database in their own process, on a throwaway PostgreSQL server.

`make test-postgres` calls this. Its arguments are passed to pytest.
"""

import os
import subprocess
import sys

from tests.support.servers import Postgres, find_postgres

# Slow tests play whole games or start other programs. Real sites do both on PostgreSQL already.
CHOSEN = "database and not sqlite and not slow"


def main(arguments):
    if not find_postgres():
        print("Skipped: PostgreSQL is not installed (no initdb on the PATH).")
        return 1 if os.environ.get("CI") == "true" else 0
    server = Postgres()
    try:
        print(f"Started a throwaway PostgreSQL server on port {server.port}.", flush=True)
        env = os.environ | {"RALLY_TEST_DATABASE_URL": server.new_database()}
        command = [sys.executable, "-m", "pytest", "-m", CHOSEN, *arguments]
        return subprocess.run(command, env=env).returncode
    finally:
        server.remove()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
