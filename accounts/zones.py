"""Time zones by the names that people give them."""

import re
import unicodedata
from collections import defaultdict
from difflib import get_close_matches
from functools import cache
from importlib.resources import files

# Whoever says "EST" in July still means the clock in New York, so each stands for a place.
_NICKNAMES = {
    "UTC": "utc, gmt, z",
    "Europe/London": "bst, uk, britain, england, scotland, wales, united kingdom, edinburgh",
    "Europe/Lisbon": "wet, west, portugal",
    "Europe/Berlin": "cet, cest, mez, mesz, central european, germany, munich, hamburg",
    "Europe/Madrid": "spain, barcelona",
    "Europe/Athens": "eet, eest, eastern european",
    "Europe/Moscow": "msk",
    "America/St_Johns": "nst, ndt",
    "America/Halifax": "ast, adt, atlantic",
    "America/New_York": "et, est, edt, eastern, nyc, boston, washington, atlanta, miami",
    "America/Toronto": "ottawa",
    "America/Chicago": "ct, cst, cdt, central, dallas, houston, austin, minneapolis",
    "America/Denver": "mt, mst, mdt, mountain",
    "America/Edmonton": "calgary",
    "America/Los_Angeles": "pt, pst, pdt, pacific, california, san francisco, seattle",
    "America/Anchorage": "akst, akdt",
    "America/Sao_Paulo": "brt, rio de janeiro",
    "Pacific/Honolulu": "hst",
    "Africa/Johannesburg": "sast, cape town",
    "Asia/Kolkata": "delhi, new delhi, mumbai, bangalore, bengaluru",
    "Asia/Shanghai": "china, beijing",
    "Asia/Hong_Kong": "hkt",
    "Asia/Singapore": "sgt",
    "Asia/Seoul": "kst, south korea",
    "Asia/Tokyo": "jst",
    "Australia/Perth": "awst",
    "Australia/Adelaide": "acst, acdt",
    "Australia/Sydney": "aest, aedt, aet",
    "Pacific/Auckland": "nzst, nzdt, nzt, new zealand, wellington",
}
_SHARED = {"ist": ["Asia/Kolkata", "Europe/Dublin", "Asia/Jerusalem"]}
_OFFSET = re.compile(r"(?:utc|gmt)?([+-])(\d\d?)(?::?([0-5]\d))?")


def find(text: str) -> str | None:
    """The name to store, which `hours.zone` reads."""
    if offset := _OFFSET.fullmatch(re.sub("[−–—]", "-", "".join(text.lower().split()))):
        sign, hours, minutes = offset[1], int(offset[2]), int(offset[3] or 0)
        if (hours, minutes) > (14 if sign == "+" else 12, 0):
            return None
        return f"UTC{sign}{hours:02}:{minutes:02}" if hours or minutes else "UTC"
    candidates = _zones_by_name().get(_key(text), [])
    return candidates[0] if len(candidates) == 1 else None


def near(text: str) -> list[str]:
    """The few zones that a name which was not found may have meant."""
    by_name, key = _zones_by_name(), _key(text[:64])
    keys = [key] if key in by_name else get_close_matches(key, by_name, cutoff=0.75)
    return list(dict.fromkeys(name for key in keys for name in by_name[key]))[:3]


@cache
def places() -> list[str]:
    """Each inhabited zone once, without the database's old spellings."""
    return sorted(row[2] for row in _table("zone.tab"))


def label(name: str) -> str:
    return name.replace("_", " ") or "UTC"


@cache
def _zones_by_name() -> dict[str, list[str]]:
    """Later sources override earlier ones."""
    in_country = defaultdict(list)
    for code, _, name, *_ in _table("zone.tab"):
        in_country[code].append(name)
    # The package's list, since the system's may hold files such as "localtime".
    names = [n for n in files("tzdata").joinpath("zones").read_text().split() if n != "Factory"]
    cities = [name for name in names if not name.startswith("Etc/")] + places()
    return {
        **{_key(name.rpartition("/")[2]): [name] for name in cities},
        **{_key(name): [name] for name in names},
        **{_key(row[1]): in_country[row[0]] for row in _table("iso3166.tab")},
        **{word: [name] for name, words in _NICKNAMES.items() for word in words.split(", ")},
        **_SHARED,
    }


def _table(name: str) -> list[list[str]]:
    lines = files("tzdata").joinpath(f"zoneinfo/{name}").read_text("utf-8").splitlines()
    return [line.split("\t") for line in lines if not line.startswith("#")]


def _key(text: str) -> str:
    plain = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    # A sign before a digit is kept: Etc/GMT+2 and Etc/GMT-2 are four hours apart.
    words = re.findall(r"[+-]?\d+|[^\W\d_]+", re.sub("['’]", "", plain.lower()))
    return re.sub(r"( standard| daylight| summer)? time$", "", " ".join(words))
