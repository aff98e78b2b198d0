"""Which site a backup is of, and so which earlier backups a site may replace."""

from datetime import datetime
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.db.models import Model

from operations import heartbeats
from operations.backups import archive, sql
from operations.identity.models import Identity, key_check, new_name

_MOVED = "moved-to-postgresql"


def may_replace(earlier: archive.Reader, models: dict[str, type[Model]]) -> bool:
    """Whether this site is the one in that backup, or was restored from it or from a later one."""
    header, site = earlier.header, Identity.current()
    if not header.site:
        is_copy = site is not None and site.is_rehearsal
        return not is_copy and header.key_check == key_check() and not _is_ahead(earlier, models)
    if site is None:
        return False
    copied_at = site.ancestors.get(header.site)
    inherited = copied_at is not None and header.made_at <= datetime.fromisoformat(copied_at)
    return header.site == site.name or inherited


def _is_ahead(earlier: archive.Reader, models: dict[str, type[Model]]) -> bool:
    """Whether the backup has higher ids than this database ever gave, and so is of another."""
    return any(
        table.name in models and table.last_id > sql.last_id(models[table.name])
        for table, _ in earlier.tables()
    )


def name_restored_site(header: archive.Header, *, replaced: Identity | None, live: bool) -> None:
    """Give a database that has just been restored a name of its own."""
    site, _ = Identity.objects.get_or_create()
    if not live:
        site.name, site.ancestors, site.key_check = new_name(), {}, ""
    elif replaced and header.site in (replaced.name, *replaced.ancestors):
        # The site has gone back to a backup of its own, and its nightly backups must go on.
        site.name, site.ancestors = replaced.name, replaced.ancestors
    else:
        site.name = new_name()
        site.ancestors |= {header.site: header.made_at.isoformat()} if header.site else {}
    site.is_rehearsal = not live
    site.save()


def record_move_to_postgresql() -> None:
    """After a live restore. A command that lacks DATABASE_URL would still open the SQLite file."""
    if connection.vendor == "sqlite":
        _moved().unlink(missing_ok=True)
    elif (settings.RALLY_DATA_DIR / "rally.sqlite3").exists():
        _moved().touch()


def was_left_behind() -> bool:
    """Whether this is an SQLite file that has not run since its site moved to PostgreSQL."""
    if connection.vendor != "sqlite" or not _moved().exists():
        return False
    return all(at.timestamp() < _moved().stat().st_mtime for at in heartbeats.latest().values())


def _moved() -> Path:
    return settings.RALLY_DATA_DIR / _MOVED
