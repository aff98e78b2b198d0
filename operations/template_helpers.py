"""Waits on the staff dashboard, where seconds matter."""

from datetime import timedelta


def briefly(wait: timedelta) -> str:
    seconds = max(int(wait.total_seconds()), 0)
    for unit, length in (("days", 86400), ("h", 3600), ("min", 60)):
        if seconds >= 2 * length:
            return f"{seconds // length}\N{NO-BREAK SPACE}{unit}"
    return f"{seconds}\N{NO-BREAK SPACE}s"


FILTERS = {"briefly": briefly}
