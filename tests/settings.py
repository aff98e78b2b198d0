"""The real settings, kept away from the user's own data and servers."""

import os
import tempfile

from jinja2 import FileSystemBytecodeCache

for name in [n for n in os.environ if n.startswith("RALLY_") and not n.startswith("RALLY_TEST_")]:
    del os.environ[name]
for name in ("DATABASE_URL", "REDIS_URL", "EMAIL_URL", "IMAP_URL"):
    os.environ.pop(name, None)
if "RALLY_TEST_DATABASE_URL" in os.environ:  # See on_postgres.py.
    os.environ["DATABASE_URL"] = os.environ["RALLY_TEST_DATABASE_URL"]
_data = tempfile.TemporaryDirectory(prefix="rally-test-")
os.environ["RALLY_DATA_DIR"] = _data.name
os.environ["SECRET_KEY"] = "only-for-tests"

from rally.settings import *  # noqa: E402, F403
from rally.settings import DATABASES, TEMPLATES  # noqa: E402

# Each test client would otherwise list every static file as it starts.
WHITENOISE_AUTOREFRESH = True

# A test that changes TEMPLATES makes Django forget every compiled template.
_compiled = tempfile.TemporaryDirectory(prefix="rally-test-templates-")
TEMPLATES[0]["OPTIONS"]["bytecode_cache"] = FileSystemBytecodeCache(_compiled.name)

# Making the tables from the models is quicker. The run on PostgreSQL, real sites and the stored
# sites all migrate, and `make check` proves that the two ways agree.
DATABASES["default"]["TEST"] = {"MIGRATE": "RALLY_TEST_DATABASE_URL" in os.environ}
