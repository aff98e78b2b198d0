"""A compiled template gives what Django's own drawing gives, errors included."""

from collections import defaultdict, namedtuple
from dataclasses import dataclass
from datetime import UTC, datetime
from random import Random

import pytest
from django.core.exceptions import ObjectDoesNotExist
from django.template import Context, Engine
from django.utils.functional import SimpleLazyObject
from django.utils.safestring import mark_safe

from rally_templates.compiler import Compiled

LIBRARIES = {"kept": "rally_templates.kept", "partials": "template_partials.templatetags.partials"}
FILES = {
    "part.html": "[{{ x }} {{ forloop.counter }}{% url 'home' as text %}"
    "{% ifchanged x %}new{% endifchanged %}]",
    "parts.html": "{% load partials %}{% partialdef one %}<{{ x }}>{% endpartialdef %}",
    "frame.html": "{% url 'home' as x %}({% block a %}frame {{ x }}{% endblock %})",
}


class Thing:
    name = "<b>'Cog' & \"Co\"</b>"

    def __str__(self):
        return "<thing>"

    def __repr__(self):
        return "Thing()"

    def call(self):
        return [3, 4]

    def needs(self, something):
        return "called"

    def delete(self):
        raise AssertionError

    delete.alters_data = True

    @property
    def gone(self):
        raise ObjectDoesNotExist

    @property
    def broken(self):
        return self.misspelt


@dataclass
class Record:
    """Compiled code reads the attributes of these itself."""

    name: str
    count: object
    call, needs, delete, broken = Thing.call, Thing.needs, Thing.delete, Thing.broken


def values():
    return {
        "record": Record("<r>", Record("inner", None)),
        "text": "a<b",
        "safe": mark_safe("<i>"),
        "n": 12345,
        "half": 0.5,
        "nothing": None,
        "when": datetime(2030, 1, 2, 3, tzinfo=UTC),
        "thing": Thing(),
        "lazy": SimpleLazyObject(Thing),
        "maker": Thing,
        "pair": namedtuple("Pair", "name count")("<p>", 2),
        "rows": [(1, "<a>"), (2, "b"), (2, "")],
        "table": {"name": "'q'", "0": "text key", 1: "number key"},
        "tally": defaultdict(int),
        "empty": [],
        "csrf_token": '"token"',
    }


NAMES = [*values(), "x", "y", "unset", "True", "None"]
PATHS = ["name", "0", "1", "9", "call", "needs", "delete", "gone", "broken", "count", "upper", "no"]
LOOP = ["counter", "counter0", "revcounter", "revcounter0", "first", "last", "parentloop.counter"]
FILTERS = ["length", "default:text", "default:unset", "upper", "capfirst", "safe", "join:'<'"]
FILTERS += ["add:1", "yesno", "first", "date:'H'", "linebreaksbr"]
OPERATORS = ["and", "or", "==", "!=", "<", ">=", "in", "not in", "is", "is not", "and not"]


def value(rng):
    if rng.random() < 0.15:
        return rng.choice([f"forloop.{rng.choice(LOOP)}", "'<lit>'", "2"])
    name = ".".join([rng.choice(NAMES), *rng.choices(PATHS, k=rng.choice([0, 0, 0, 1, 1, 2]))])
    return "|".join([name, *rng.choices(FILTERS, k=rng.choice([0, 0, 0, 1, 2]))])


def condition(rng):
    rest = (f" {rng.choice(OPERATORS)} {value(rng)}" for _ in range(rng.randrange(3)))
    return rng.choice(["", "not "]) + value(rng) + "".join(rest)


SHAPES = [
    "{{ V }}",
    "{{ V }} '\\\n%s{} ",
    "{% if C %}B{% elif C %}B{% else %}B{% endif %}",
    "{% if C %}B{% endif %}",
    "{% for x in V %}B{% empty %}B{% endfor %}",
    "{% for y in rows reversed %}B{% endfor %}",
    "{% for x, y in rows %}{{ text }}B{% endfor %}",
    "{% with x=V y=x %}B{% endwith %}",
    "{% include 'part.html' with x=V %}{{ text }}",
    "{% include 'part.html' only %}{% include 'parts.html#one' %}{% include 'frame.html' %}",
    "{% autoescape off %}B{% endautoescape %}",
    "{% spaceless %}B{% url 'rules' as y %}{% endspaceless %}{{ y }}",
    "{% ifchanged y %}B{% endifchanged %}",
    "{% url 'game' V as text %}{% url 'log' 'a-b' %}{% url 'admin:index' %}{% csrf_token %}",
    "{% kept text y=n %}B{% endkept %}",
    "{% partial own %}",
]


def body(rng, depth):
    parts = {"V": lambda: value(rng), "C": lambda: condition(rng)}
    parts["B"] = lambda: body(rng, depth - 1)
    shapes = rng.choices(SHAPES if depth else SHAPES[:2], k=rng.randrange(1, 3))
    return "".join(parts.get(letter, letter.__str__)() for letter in "".join(shapes))


def engine(folder, loader):
    cached = [(loader, ["django.template.loaders.filesystem.Loader"])]
    loaders = [("template_partials.loader.Loader", cached)]
    return Engine([folder], loaders=loaders, libraries=LIBRARIES)


def drawn(template):
    try:
        return template.render(Context(values()))
    except Exception as error:
        return type(error)


@pytest.mark.parametrize("seed", range(4))
def test_made_up_templates_are_drawn_as_django_draws_them(tmp_path, seed):
    ours = engine(tmp_path, "rally_templates.loader.Loader")
    djangos = engine(tmp_path, "django.template.loaders.cached.Loader")
    for name, source in FILES.items():
        (tmp_path / name).write_text(source)
    rng, whole = Random(seed), 0
    for number in range(100):
        source = "{% load kept partials %}{% partialdef own %}{{ y }}{% endpartialdef %}"
        if number % 4:
            source += body(rng, 3)
        else:
            source = "{% extends 'frame.html' %}" + source
            source += (
                "{% block a %}"
                + rng.choice(["", "{{ block.super }}"])
                + body(rng, 2)
                + "{% endblock %}"
            )
        (tmp_path / (name := f"{number}.html")).write_text(source)
        assert isinstance(ours.get_template(name).nodelist, Compiled)
        expected = drawn(djangos.get_template(name))
        assert drawn(ours.get_template(name)) == expected, source
        whole += isinstance(expected, str)
    assert whole > 60


def test_only_the_projects_own_templates_are_compiled():
    load = Engine.get_default().get_template
    assert isinstance(load("games/game.html#table").nodelist, Compiled)
    assert not isinstance(load("admin/base.html").nodelist, Compiled)
