"""Make, edit and upload card packs."""

import csv
import io

from django.core.files.uploadedfile import SimpleUploadedFile

from games.engines.registry import DEFAULT as TITLE

HEADINGS = [str(heading) for heading in TITLE.packs.write(TITLE.packs.built_in("classic")).rows[0]]
SALE = {"Copies": 20, "Sells for dice": "2 heat", "Sells for cogs": 2}


def part(name, slots, needs, effect, kind="silver", **more):
    cells = {"Slots": slots, "Needs": needs, "Effect": effect, "Valves": "all"}
    return {"Kind": kind, "Name": name, **cells, **SALE, **more}


def inventor(name):
    own = {"Inventor": name, "Valves": "all"}
    return [{"Kind": "cockpit", **own}, {"Kind": "inventor part", **own}]


def track(middle=". . . ."):
    tiles = [("start", ". ."), *[("middle", middle)] * 3, ("finish", ". finish ."), ("end", ".")]
    return [{"Kind": f"{at} tile", "Name": "Swiss Alps", "Spaces": tile} for at, tile in tiles]


def pack(*extra, motor=None):
    """A small pack with its motor in row 2, and the extra rows from row 10."""
    return [
        part("Motor", "2 heat", 3, "2 motion", "gold") | (motor or {}),
        part("Stove", "", "bulb", "heat"),
        part("Armour", "2 heat", 2, "reinforce", "copper"),
        {"Kind": "boost", "Name": "Windfall", "Effect": "3 cogs", **SALE},
        *inventor("Ada"),
        *inventor("Bo"),
        *extra,
    ]


def as_csv(rows, headings=HEADINGS, delimiter=","):
    text = io.StringIO()
    writer = csv.DictWriter(text, headings, delimiter=delimiter)
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


CLASSIC = "/sets/steampunk-rally/classic.csv"


def edited(one, card="Zeppelin Kettle"):
    """The classic set, with one card under another name."""
    return one.browser.get(CLASSIC).content.replace(b"Thermocouple", card.encode())


def upload(one, data, path="/packs/", **form):
    return one.browser.post(path, {"file": SimpleUploadedFile("box.csv", data), **form})
