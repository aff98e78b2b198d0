"""What must hold for every kind of effect. A new kind is tested here by its help sheet examples."""

import inspect
import re
from importlib import import_module
from pkgutil import iter_modules
from random import Random

import pytest
from django.template.loader import render_to_string

from games.engines.steampunk_rally import effects
from games.engines.steampunk_rally.effects import KINDS, parser, word
from games.engines.steampunk_rally.effects.kind import Kind
from games.engines.steampunk_rally.pack import cells
from games.engines.steampunk_rally.text import story
from games.engines.steampunk_rally.title import TITLE
from tests.games.engines.steampunk_rally.table import racing

EXAMPLES = [
    (kind, example) for kind in KINDS.values() for row in kind.help for example in row.split(", ")
]
each_example = pytest.mark.parametrize(
    ("kind", "example"), EXAMPLES, ids=[example for _, example in EXAMPLES]
)


def effect_of(text):
    [[effect]] = parser.read_groups(text)
    return effect


def test_every_kind_is_listed_in_kinds_under_a_name_of_its_own():
    modules = [
        import_module(f"{effects.__name__}.{m.name}") for m in iter_modules(effects.__path__)
    ]
    classes = {c for module in modules for c in vars(module).values() if inspect.isclass(c)}
    named = {c for c in classes if issubclass(c, Kind) and isinstance(c.name, str)}
    assert named == {type(kind) for kind in KINDS.values()}


@pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)
def test_a_kind_that_tells_an_event_names_one_that_nothing_else_uses(kind):
    assert bool(kind.event) == (type(kind).tell is not Kind.tell), "Give both `event` and `tell`"
    if kind.event:
        assert [other.event for other in KINDS.values()].count(kind.event) == 1
        assert not re.search(f'case .*"{kind.event}"', inspect.getsource(story))


@each_example
def test_every_kind_has_words_and_gives_back_only_what_the_loop_check_counts(kind, example):
    effect = effect_of(example)
    assert kind.describe(effect, effect.amount)
    for given in kind.gives_back(effect, effect.amount, 2):
        assert re.fullmatch("cog|pip|gauge|bulb|any slot|[hse] (slot|die)", given)


@each_example
def test_every_kind_has_its_icon_and_emblem_drawn(kind, example):
    sprite = render_to_string("steampunk_rally/icons.html")
    drawn, effect = set(re.findall(r'<symbol id="([\w-]+)"', sprite)), effect_of(example)
    assert {f"i-{icon.id}" for icon in kind.icons} <= drawn
    assert kind.icon(effect) in {icon.id for icon in kind.icons}
    assert not kind.emblem(effect) or f"e-{kind.emblem(effect)}" in drawn


@each_example
def test_a_pack_reads_the_help_sheets_examples_as_their_kind(kind, example):
    assert effect_of(cells.effect(example.title())).kind == kind.name


@each_example
def test_an_order_can_choose_any_kind_at_a_slash(kind, example):
    other = "damage" if kind.name == "cog" else "cog"
    _, ada, _ = racing(trick=f"{example} / {other}")
    ada.has(stash=["trick"]).orders(f"play trick, {word(effect_of(example))}")
    assert ada.sees.own.question != "slash"


@each_example
def test_a_bot_can_weigh_and_finish_any_kind_and_the_log_can_tell_it(kind, example):
    table, ada, bob = racing(trick=example)
    bob.has(space=3)
    ada.has("wheel: h5 h1", "fan: s2", stash=["trick", "trick"], pool="h3", space=1, cogs=1)
    ada.orders("play trick")
    while not (turn_state := ada.turn.turn_state).done:
        choices = table.engine.choices(table.state, turn_state)
        step = TITLE.bots["steady"](table.engine, ada.sees, choices, Random(0))
        ada.orders(table.engine.format(step))
    table.events = table.engine.resolve(table.state, {0: turn_state, 1: bob.turn.turn_state})
    assert table.story(viewer=0)
