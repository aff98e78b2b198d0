import re
from datetime import UTC, datetime

import pytest
from django.template import engines
from django.template.loader import render_to_string
from django.utils import timezone
from jinja2 import UndefinedError

from tests import ROOT

FOLDER = ROOT / "templates"
SOURCES = {str(path.relative_to(FOLDER)): path.read_text() for path in FOLDER.rglob("*.*")}


def draw(source, **context):
    return engines["jinja2"].from_string(source).render(context)


def test_every_template_compiles():
    for name in SOURCES:
        engines["jinja2"].get_template(name)


def test_no_line_is_over_200_characters():
    assert [name for name, source in SOURCES.items() if re.search(".{201}", source)] == []


def test_a_name_that_was_not_passed_is_an_error():
    with pytest.raises(UndefinedError):
        draw("{% if forgotten %}{% endif %}")


def test_text_is_escaped_in_html_and_not_in_plain_mail():
    context = {"text": "<b> & Bea", "subject": "", "unsubscribe": None}
    assert "&lt;b&gt; &amp; Bea" in render_to_string("mailroom/notice.html", context)
    assert render_to_string("mailroom/notice.txt", context) == "<b> & Bea\n"


def test_a_text_template_that_html_uses_prints_no_value():
    """Jinja escapes by the name of the file, so such a value would reach the page as it is."""
    html = "".join(source for name, source in SOURCES.items() if name.endswith(".html"))
    endings = tuple(re.findall(r'"([\w/]+\.txt)"', html))
    used = {name: source for name, source in SOURCES.items() if name.endswith(endings)}
    assert "games/help.txt" in used
    assert [name for name, source in used.items() if re.search(r"{{|{% include", source)] == []


def test_a_date_is_shown_in_the_viewers_zone():
    with timezone.override("Asia/Tokyo"):
        when = datetime(2030, 1, 31, 20, tzinfo=UTC)
        assert draw("{{ when|date('j M, H:i') }}", when=when) == "1 Feb, 05:00"
