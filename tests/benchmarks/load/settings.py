"""The site's own settings, with the floors added."""

from rally.settings import *  # noqa: F403

ROOT_URLCONF = "tests.benchmarks.load.floors"
CELERY_IMPORTS = [ROOT_URLCONF]
