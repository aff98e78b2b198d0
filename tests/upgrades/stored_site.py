"""A site as an earlier release left it, in files that owe nothing to today's models."""

import json
import lzma
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.sites import Site

SITES = Path(__file__).with_name("sites")


def every():
    return [StoredSite(folder) for folder in sorted(SITES.iterdir()) if folder.is_dir()]


class StoredSite:
    def __init__(self, folder):
        self.name = folder.name
        self._database = folder / "database.sql.xz"
        self._record = folder / "record.json.xz"
        self._facts = folder / "facts.json"
        self.backup = folder / "backup.gz"

    def write(self, database, record, facts):
        self._facts.parent.mkdir(parents=True)
        self._database.write_bytes(lzma.compress("\n".join(database.iterdump()).encode()))
        self._record.write_bytes(lzma.compress(record))
        self._facts.write_text(json.dumps(facts, indent=2) + "\n")

    def facts(self):
        """What its players hold outside the database: tokens, cookies, links and a mail."""
        return json.loads(self._facts.read_text())

    def record(self):
        return lzma.decompress(self._record.read_bytes())

    def back_up(self, path):
        """With today's `rally backup`, which leaves the tables as they were."""
        with TemporaryDirectory() as folder:
            self.load_into(Path(folder, "data"))
            done = Site(folder).rally("backup", path)
        assert done.returncode == 0, done.stderr
        return path

    def load_into(self, data_folder):
        data_folder.mkdir(mode=0o700)
        (data_folder / "secret-key").write_text(self.facts()["secret_key"])
        with closing(sqlite3.connect(data_folder / "rally.sqlite3")) as database:
            database.executescript(lzma.decompress(self._database.read_bytes()).decode())
