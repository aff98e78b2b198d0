"""Orders as people type them on a phone."""

import pytest

from games.engines.core import lines
from tests.games.engines.steam_works.table import Table

ENGINE = Table().engine


def read(text):
    return lines.read(text, ENGINE.parse)


def orders(text):
    reading = read(text)
    assert not reading.misses
    return "; ".join(ENGINE.format(line.order) for line in reading.lines)


WRITTEN = {
    "use 3a": [
        "Use 3A.",
        "go to 3a",
        "use Bob's 3a",
        "use #3 a",
        "I'll use device 3, source a",
        "Place a mechanic on 3a",
    ],
    "use 3": ["visit device 3", "use ٣", "use ３", "send my mechanic to 3", "use 3 with mechanic"],
    "use 3a; pay 3": ["use 3a and pay 3", "Use 3a, pay £3"],
    "use 3a; build chrome, steam; take rack": ["use 3a, build steam, chrome, and take rack"],
    "use p2": ["Use P2", "use persona space 2", "use my persona space p2", "use p٢"],
    "use 3a with automaton": ["use 3a using my automaton", "Send my automaton to 3a"],
    "use 3a without amplicondenser, inflator": ["use 3a, but not the Inflator and ampli"],
    "use new": ["use my new device", "go to my newest device"],
    "use new b": ["use new device, source b"],
    "use new haiku a with automaton": ["Send my automaton to my new Haiku Generator a"],
    "activate new monetiser": ["Activate my new Monetizer", "activate new monetiser device"],
    "add steam to new rack layout 2 with sourcer": [
        "add steam onto my new rack with sourcer layout 2"
    ],
    "pass": ["I pass.", "Pass, thanks", "pass for now", "pass with my mechanic", "pass this turn"],
    "pass with automaton": ["pass my automaton", "pass using the automaton"],
    "take monetiser": ["Take the Monetizer", "grab monetiser", "take monetiser from the belt"],
    "take electrical": ["take an electric source", "Take Electrickal Source", "take 2 elec"],
    "take electrosteam": ["take Electro-Steam Source", "take electro steam"],
    "take steamwork": ["take the steam work source"],
    "take haiku at c2": ["take the Patriotic Haiku Generator from C2", "take haiku gen c 2"],
    "take instafactor": ["take Insta-Factor", "take insta"],
    "take converter with rack": ["take power convertor using the Scroll Rack"],
    "draw 2": ["draw from Age II", "draw a tile from the age 2 stack"],
    "peek 1": ["peek at age I"],
    "keep rack": ["Keep the scroll rack, please"],
    "build clockwork, monetiser": [
        "Build Monetiser + Clockwork Source",
        "build monetiser with clockwork",
        "build clockwork with monetiser",
        "Build a device with a clockwork source and the monetizer",
        "build a new device from clockwork & monetiser",
    ],
    "build condenser, steam, steam layout 2": ["build 2x steam, condenser, layout 2"],
    "build condenser, steam with manufacturer": ["build steam and condenser using manufacturer"],
    "build condenser, iterator, steamwork": ["build condenser and iterator with steamwork"],
    "layout 2": ["Layout #2", "choose layout 2", "use layout 2"],
    "add steam to 3 show layouts with sourcer": [
        "add steam onto device 3 with sourcer show layouts"
    ],
    "add steam to 3": ["Add a steam source to Bob's device 3", "add steam 3"],
    "pay 3": ["Pay £3", "pay $3", "pay three pounds", "pay 3 quid", "pay £3 for 2 prestige"],
    "pay 3 with haiku": ["pay £3 to the haiku generator", "pay 3 to haiku for 2 prestige"],
    "discard steam, steam": ["discard two steam sources", "discard 2 steam for 1 prestige chip"],
    "discard steam with distiller": ["discard a steam source to the Distiller for £5"],
    "persona eva b": ["Choose Eva, side B", "I choose Eva (B)", "persona: eva b side"],
    "persona eva a": ["I'll be Eva, side A please.", "Play Eva, side A", "Eva side A", "be eva a"],
    "use 3a; pay 1; done": ["Use 3a, then pay £1 and done!", "1. Use 3a\n2. Pay 1\n3. Done"],
}


@pytest.mark.parametrize("meant", WRITTEN)
def test_an_order_may_be_written_in_everyday_words(meant):
    assert {text: orders(text) for text in WRITTEN[meant]} == dict.fromkeys(WRITTEN[meant], meant)


def test_every_tile_can_be_named_in_full():
    for key, tile in ENGINE.content.tiles.items():
        assert orders(f"Take the {tile.name}.") == f"take {key}"
        assert orders(f"discard {tile.name} {tile.name}") == f"discard {key}, {key}"


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("take condensor", "Do you mean condenser?"),
        ("take miscellany", "Do you mean miscellanerie?"),
        ("take organ", "anthem or crescendo"),
        ("persona rowina b", "Do you mean rowena?"),
        ("biuld steam, condenser", "write 'build steam, condenser'"),
        ("ues 3a", "write 'use 3a'"),
        ("3a", "write 'use 3a'"),
        ("and next turn I'll use 3a", "write 'queue use 3a'"),
        ("Take the Monetiser next turn", "write 'queue take monetiser'"),
        ("use3a", "write 'use 3a'"),
        ("use the monetiser", "Name the space"),
        ("use 3a?", "question mark"),
        ("use 3a pay 3", "one order a line"),
        ("use 3a and take care", "one order a line"),
        ("steam", "write 'take steam'"),
        ("take rack and alarm", "'take rack; take alarm'"),
        ("take the rightmost tile", "'take monetiser'"),
        ("keep the second", "'keep monetiser'"),
        ("take rack for £1", "Leave out the amount"),
        ("take £3", "come by themselves"),
        ("add monetiser", "a tile and a device"),
        ("discard 3 sources", "Name each one"),
        ("discard steam 3", "number before"),
        ("discard steam x3", "number before"),
        ("pay 2 or maybe 3 if I can", "'pay 3'"),
        ("build a steam source and the big shiny thing that I took last time", "no tile 'big'"),
    ],
)
def test_a_near_miss_is_answered_with_advice(text, advice):
    reading = read(text)
    assert not reading.lines
    assert advice in reading.misses[0].problem


PROSE = """\
Take care
Take care, Alice
Take that, Rowena!
Take it easy
Take five
Take your time
Keep well
Keep up the steam!
Keep in touch
Keep calm and carry on
Pass on my regards
Pass it on
Build on Monday?
Pay day!
Pay you back on the 5th
Add me to the next game
Use your head
Use new tactics
Add me to new games
Go to New York
Place your bets
Place 2nd
Choose wisely
Visit us at example.com
Draw your own conclusions
Get Outlook for iOS
Get well soon
Send my love to Eva
Sent from my iPhone
May 25
Week 2
Eva B.
Play plan B
Next turn will be better
See you next turn
Discard this message if you are not the intended recipient
Full steam ahead"""


def test_prose_and_signatures_stay_prose():
    assert [text for text in PROSE.splitlines() if read(text).transcript] == []


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("use 3a but not the inflator just once", "use 3a without inflator once"),
        ("use 3a without inflator the 2nd time", "use 3a without inflator once"),
        ("use 3a without sourcer, inflator twice", "use 3a without inflator twice, sourcer"),
        ("use new without inflator 3 times with automaton", None),
        ("use 3a without inflator once, inflator", "use 3a without inflator"),
    ],
)
def test_a_component_can_be_left_off_some_of_the_time(typed, meant):
    engine = Table().engine
    [line] = lines.read(typed, engine.parse).moves
    assert engine.format(line.order) == (meant or typed)
