"""What every title must bring, and that the rest of the site names none."""

import re
import subprocess
import sys

import pytest
from django.contrib.staticfiles import finders
from django.template import engines

from games.engines import registry
from games.presenters import registry as presenters
from tests import ROOT

TITLES = list(registry.TITLES.values())
SOURCE = (
    "rally",
    "operations",
    "moderation",
    "ratings",
    "notifications",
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
        and "migrations" not in path.parts  # they describe what past versions stored
        and str(path) not in (registry.__file__, presenters.__file__)
        and not any(presenters.folder(title) in str(path.relative_to(ROOT)) for title in TITLES)
    ]
    assert ROOT / "templates/base.html" in shared
    found = {str(path): hit[0] for path in shared if (hit := naming.search(path.read_text()))}
    assert found == {}


@pytest.mark.parametrize("title", TITLES, ids=lambda title: title.id)
def test_a_title_brings_every_template_and_stylesheet_that_the_manual_lists(title):
    templates = required("Templates")
    assert {"table/board.html", "about.html#credit"} <= set(templates)
    kinds = {shelf.kind for shelf in presenters.presenter(title).catalogue().shelves}
    for name in {name.replace("KIND", kind) for name in templates for kind in kinds}:
        path, _, macro = name.partition("#")
        template = engines["jinja2"].env.get_template(f"{presenters.folder(title)}/{path}")
        assert not macro or hasattr(template.module, macro)
    sheets = [name.replace("NAME", presenters.folder(title)) for name in required("Stylesheets")]
    assert [bool(finders.find(f"css/{name}")) for name in sheets] == [True, True]


def test_every_title_has_a_presenter_with_the_same_skeleton():
    assert presenters.PRESENTERS.keys() == registry.TITLES.keys()
    for title in TITLES:
        package = ROOT / "games/presenters" / presenters.folder(title)
        assert [name for name in required("The presenter") if not (package / name).exists()] == []


def test_engines_hold_no_html_svg_or_css():
    markup = re.compile(
        r"</\w+>|/>|<(?:br|hr|img|svg)\b|\b(?:class|style|viewBox)=\\?[\"']|\dpx\b|__html__"
    )
    files = [p for p in (ROOT / "games/engines").rglob("*.*") if "__pycache__" not in p.parts]
    assert {path.suffix for path in files} == {".py", ".toml"}
    assert {str(path): hit[0] for path in files if (hit := markup.search(path.read_text()))} == {}


def test_importing_the_engines_imports_no_presenter(subprocesses):
    script = "import sys, games.engines.registry; sys.exit('games.presenters' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], cwd=ROOT, check=False).returncode == 0
