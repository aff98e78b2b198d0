"""Which lines are orders, which are prose and which are near misses, with the real cards' names."""

import re

import pytest

from games.engines.core import lines
from games.engines.core.lines import Command
from games.engines.steampunk_rally.orders.grammar import FORMS
from games.engines.steampunk_rally.rules import steps
from games.engines.steampunk_rally.rules.steps import Answer
from games.engines.steampunk_rally.title import TITLE
from tests import ROOT
from tests.games.engines.steampunk_rally import small_set
from tests.games.engines.steampunk_rally.orders.mail_text import NEAR_MISSES, PROSE

ENGINE = TITLE.engine(TITLE.content(TITLE.check({}, 2)))
ORDERS_PAGE = ROOT / "docs" / "playing" / "orders.md"
AWKWARD_NAMES = (
    *("Head of Steam", "White Heat", "Rack and Pinion", "The Real Thing", "Bolt On Wings"),
    *("Loaded Dice", "4 Stroke Engine", "Hard Left", "Spare Cogs", "Café Racer's Up-and-Over"),
)


def read(text):
    return lines.read(text, ENGINE.parse)


def orders(text):
    reading = read(text)
    assert not reading.misses
    return [
        line.order.value if isinstance(line.order, Command) else ENGINE.format(line.order)
        for line in reading.lines
    ]


@pytest.mark.parametrize(
    "line",
    [
        *("attach b", "sell steam vent dice", "stash d", "vent h5", "play weather machine"),
        *("play faraday if needed", "bulb reinforce", "use h2 on thermocouple", "raise e3"),
        *("use e4 e1 on ion", "scrap thermocouple", "done", "undo", "auto", "try", "status"),
        *("help", "discard thermocouple", "use best heat on 2", "reroll lowest steam"),
        "use all electricity on ion",
    ],
)
def test_each_published_example_reads_as_written(line):
    assert orders(line) == [line]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Attach B.", ["attach b"]),
        ("USE E4, E1 ON ION!", ["use e4 e1 on ion"]),
        ("Play “Weather Machine”.", ["play weather machine"]),
        ("‘Stash d’", ["stash d"]),
        ("sell\u00a0b\u00a0\u202fcogs\u00a0", ["sell b cogs"]),
        ("\ufeffattach\tb\u200b\r\n\r\nDone…", ["attach b", "done"]),
        ("Attach b 👍", ["attach b"]),
        ("ａｔｔａｃｈ ｂ", ["attach b"]),
        ("- bulb\n• raise e3\n3) done", ["bulb", "raise e3", "done"]),
        ("Hi all. Attach b. Done!", ["attach b", "done"]),
        ("bulb; raise e3, then reroll h1 and done", ["bulb", "raise e3", "reroll h1", "done"]),
        ("OK, please attach the flywheel, thanks", ["attach flywheel"]),
        ("Thanks, done.", ["done"]),
        ("attach:b", ["attach b"]),
        ("Re-roll e1", ["reroll e1"]),
        ("Flip the light bulb for cogs", ["bulb cogs"]),
        ("Put h5 on the kettle", ["use h5 on kettle"]),
        ("sell b for 2 heat dice", ["sell b for 2 heat"]),
        ("sell b 2 cogs", ["sell b cogs"]),
        ("sell 2 cogs", ["sell 2 cogs"]),
        ("sell for cogs", ["sell cogs"]),
        ("use e3 on the rails", ["rails e3"]),
        ("choose don’t pay", ["choose no pay"]),
        ("Try: bulb", ["try", "bulb"]),
        ("Help?", ["help"]),
        ("Inventor Santos-Dumont, or the Wright Brothers", None),
    ],
)
def test_orders_survive_a_phone(typed, meant):
    assert orders(typed) == (meant or ["inventor santos dumont or wright brothers"])


@pytest.mark.parametrize("line", PROSE)
def test_prose_is_neither_an_order_nor_a_near_miss(line):
    assert read(line) == lines.Reading()


@pytest.mark.parametrize(("line", "hint"), NEAR_MISSES.items())
def test_a_near_miss_is_caught_and_told_what_to_write(line, hint):
    reading = read(f"Hello!\n{line}\nBye")
    [miss] = reading.misses
    assert hint in miss.problem
    assert not reading.lines


def test_chat_is_kept_as_written_and_holds_no_orders():
    reading = read("Say: Good luck, Zoë! Attach b. Done.\nstash d")
    assert reading.said == ["Good luck, Zoë! Attach b. Done."]
    assert [line.text for line in reading.lines] == ["stash d"]


def test_a_long_ranking_is_read_whole():
    line = "scrap " + ", ".join(["ion thrusters", "thermocouple"] * 12)
    assert orders(line) == [line]


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("say " + "ha" * 300, "Split it in two"),
        ("scrap " + "thermocouple, " * 100, "Split it in two"),
        ("bulb\n" * 101, "two messages"),
        ("Hello. " * 3000, "by themselves"),
    ],
    ids=["chat", "order", "orders", "message"],
)
def test_too_much_text_is_answered_and_not_dropped(text, answer):
    reading = read(text)
    assert answer in reading.misses[0].problem
    assert not reading.lines


def test_every_cards_name_survives_every_order_that_can_hold_it():
    parts = [small_set.part(name) | small_set.SALE for name in AWKWARD_NAMES[1:]]
    awkward = TITLE.engine(small_set.document(". finish .", gold=parts))
    for engine in (ENGINE, awkward):
        for card in engine.content.cards:
            answers = (Answer("discard", "h5", card), Answer("lose", card=card))
            for step in (
                *(kind(card) for kind in (steps.Attach, steps.Stash, steps.Discard, steps.Play)),
                *(steps.Sell(card, reward) for reward in ("dice", "cogs")),
                steps.Play(card, if_needed=True),
                steps.Vent(("h5",), card, 2),
                steps.Use(("h5", "s1"), card, (Answer("left"), *answers)),
                steps.Bulb((Answer("first", card=card),)),
                steps.Scrap((card, card)),
            ):
                reading = lines.read(engine.format(step), engine.parse)
                assert [line.order for line in reading.lines] == [step]


def test_every_example_on_the_orders_page_is_an_order_and_every_order_has_one():
    page = ORDERS_PAGE.read_text(encoding="utf-8")
    blocks = re.findall(r"```orders\n(.*?)```", page, re.DOTALL)
    rows = [row.split("|")[1] for row in page.splitlines() if row.startswith("| `")]
    examples = [*"".join(blocks).splitlines(), *re.findall("`(.+?)`", " ".join(rows))]
    for example in examples:
        reading = read(example)
        assert reading.lines or reading.said or reading.calls, example
        assert not reading.misses, example
    verbs = {example.split()[0] for example in examples}
    assert verbs >= {*FORMS, "done", "say", *(command.value.split()[0] for command in Command)}
