"""Marks a restored copy as a rehearsal, whose settings then leave real mail out.

The mark is a file, because settings load before any database is open. It is named for the
database, because a rehearsal on PostgreSQL may share its data folder with the live site. For the
same reason it holds the rehearsal's secret key, and the folder's own key is left alone.
"""

import hashlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

HOW_TO_END = "To make it the live site, run `rally restore FILE --replace --live`."


def mark(folder: Path, database: Mapping[str, Any]) -> Path:
    if Path(database["NAME"]).parent == folder:
        return folder / "rehearsal"
    place = " ".join(str(database.get(part) or "") for part in ("HOST", "PORT", "NAME"))
    return folder / f"rehearsal-{hashlib.sha256(place.encode()).hexdigest()[:12]}"
