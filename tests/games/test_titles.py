"""What every title must bring, and that the rest of the site names none."""

import re
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders
from django.template.loader import get_template

from games.engines import registry

ROOT = Path(__file__).parents[2]
TITLES = list(registry.TITLES.values())
SOURCE = (
    "rally",
    "operations",
    "ratings",
    "mailroom",
    "accounts",
    "games",
    "tournaments",
    "templates",
    "static",
)
# Beyond their names: words that only make sense in one of the titles.
OWN_WORDS = ("inventors?", "personas?", "mechanics?", "hoverdrome", "prestige", "racers?")


def required(heading):
    """The names in the first column of a table in the manual, which is so kept true."""
    section = (ROOT / "docs/developing/adding-a-title.md").read_text().split(f"## {heading}\n")[1]
    cells = re.findall(r"^\| (.*?) \|", section.split("\n## ")[0], re.MULTILINE)
    return [name for cell in cells for name in re.findall(r"`(.+?)`", cell)]


def test_no_shared_module_template_or_stylesheet_names_a_title():
    names = (".?".join(title.name.split()) for title in TITLES)
    naming = re.compile(rf"{'|'.join(names)}|\b(?:{'|'.join(OWN_WORDS)})\b", re.IGNORECASE)
    shared = [
        path
        for folder in SOURCE
        for path in (ROOT / folder).rglob("*")
        if path.suffix in (".py", ".html", ".txt", ".css", ".js")
        and path != Path(registry.__file__)
        and not any(title.folder in str(path.relative_to(ROOT)) for title in TITLES)
    ]
    assert ROOT / "templates/base.html" in shared
    found = {str(path): hit[0] for path in shared if (hit := naming.search(path.read_text()))}
    assert found == {}


@pytest.mark.parametrize("title", TITLES, ids=lambda title: title.id)
def test_a_title_brings_every_template_and_stylesheet_that_the_manual_lists(title):
    templates = required("Templates")
    assert {"main.html", "about.html#credit"} <= set(templates)
    kinds = {shelf.kind for shelf in title.fullest_engine().catalogue().shelves}
    for name in {name.replace("KIND", kind) for name in templates for kind in kinds}:
        assert get_template(f"{title.folder}/{name}")
    sheets = [name.replace("NAME", title.folder) for name in required("Stylesheets")]
    assert [bool(finders.find(f"css/{name}")) for name in sheets] == [True, True]
