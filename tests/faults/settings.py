"""The site's own settings, with `rigging` added."""

from rally.settings import *  # noqa: F403
from rally.settings import INSTALLED_APPS

INSTALLED_APPS = [*INSTALLED_APPS, "tests.faults.rigging.Rigging"]
