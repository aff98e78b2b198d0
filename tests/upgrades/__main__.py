"""`python -m tests.upgrades NAME` stores a small site, as this checkout makes it, in sites/NAME."""

import argparse
import os

import django

from tests.upgrades.stored_site import SITES, StoredSite

parser = argparse.ArgumentParser("python -m tests.upgrades", description=__doc__)
parser.add_argument("name", help="the release's version")
folder = SITES / parser.parse_args().name
if folder.exists():
    parser.error(f"{folder} exists, and a stored site is never remade. Choose another name.")

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from tests.upgrades import making  # noqa: E402

making.store(folder)
stored = StoredSite(folder)
stored.back_up(stored.backup)
print(f"Stored {sum(path.stat().st_size for path in folder.iterdir()):,} bytes in {folder}.")
