"""Steam Works in a mail: its ready replies, its drawings and its size."""

import re
from collections import Counter
from dataclasses import replace
from random import Random

import lxml.html
import pytest

from games.engines.core import lines
from games.engines.core.turn import Turn
from games.engines.steam_works.content.layout import Part
from games.engines.steam_works.title import TITLE
from games.presenters.steam_works.email.diagrams import COLUMNS, draw
from tests.games.engines.steam_works.table import Table
from tests.games.presenters.steam_works.mail_reading import buttons, replies
from tests.games.presenters.steam_works.mails import ENGINE, STATUS, board_of, busy, mail, render
from tests.support.templates import bare_table


def follow(turn, text):
    reading = lines.read(text, ENGINE.parse)
    assert reading.moves, text
    assert not reading.misses, text
    assert not (refused := turn.apply_lines(reading.moves, Random(0)).refused), (text, refused)
    return turn


def positions(seats, seed):
    """Turns of a game that is played by the mails' own lines, often cut short."""
    state, rng = ENGINE.setup({"personas": "draft"}, seats, seed), Random(seed)
    while ENGINE.pending(state):
        turn = Turn.open(TITLE, ENGINE, state, state.works.turn)
        while not turn.submitted:
            board = board_of(state, turn.seat, turn.turn_state)
            yield turn, board
            ready = [
                reply.line for offer in board.email.every_suggestion for reply in offer.replies
            ]
            builds = [line for line in ready if "build" in line or "add" in line]
            line = rng.choice(builds if builds and rng.random() < 0.6 else ready or ["auto"])
            if rng.random() < 0.3:
                line = line.replace("draw", "peek").replace(" layout 1", "")
                trial = replace(turn, turn_state=turn.turn_state.copy(), steps=turn.steps[:])
                moves = lines.read(line, ENGINE.parse).moves
                line = (
                    "; ".join(made.line for made in trial.apply_lines(moves[:2], rng).made)
                    or "auto"
                )
            follow(turn, line)
        ENGINE.resolve(state, {turn.seat: turn.turn_state})


@pytest.mark.parametrize("seats", [2, 4])
def test_every_ready_reply_is_accepted_and_ends_the_turn_if_it_says_so(seats):
    stages = Counter()
    for turn, board in positions(seats, f"mail {seats}"):
        stages[board.email.stage] += 1
        if board.email.stage == "place" and stages["place"] % 5:
            continue
        ready = replies(render(board, outcome=STATUS))
        assert set(ready) >= set(replies(render(board))) > set()
        assert [line for line, _ in ready] == buttons(render(board, "board.html", outcome=STATUS))
        for line, whole in set(ready):
            trial = follow(
                replace(turn, turn_state=turn.turn_state.copy(), steps=turn.steps[:]), line
            )
            assert trial.submitted or not whole, line
    assert {"persona", "place", "decide"} <= set(stages)


@pytest.mark.parametrize(
    ("orders", "asked"),
    [
        ("", "Send a mechanic"),
        ("use 1a", "Finish your turn"),
        ("use 1a; build steamwork, monetiser, alarm, iterator", "How shall device 5 lie?"),
        ("use 3a; add steam to 1 show layouts", "Where does it join device 1?"),
        ("use 2a; peek 2", "Keep one tile"),
    ],
)
def test_each_question_is_put_in_both_parts_and_in_a_digest(orders, asked):
    def reach():
        table = busy()
        table.state.stacks[1][:2] = "haiku", "iterator"
        return table.play(*filter(None, [orders]))

    table = reach()
    assert mail(table, brief=True).startswith(asked.upper())
    assert all(asked in mail(table, name) for name in ("board.html", "brief.txt", "brief.html"))
    ready = replies(mail(table, "brief.txt"))
    assert len(ready) > 1
    assert set(ready) == set(replies(mail(table)))
    tapped = buttons(mail(table, "brief.html"))
    assert tapped == [f"game brass-otter: {line}" for line in buttons(mail(table, "board.html"))]
    assert tapped[: len(ready)] == [f"game brass-otter: {line}" for line, _ in ready]
    for line, whole in ready:
        assert (reach().play(line).turn is None) == whole, line


def test_every_open_space_is_named_and_like_ones_share_an_entry():
    table = Table().device("clockwork monetiser", owner=1).device("clockwork monetiser", owner=2)
    text = mail(table.device("steam distiller", owner=1), outcome=STATUS)
    assert "1a, Bea's: Take £3.\n  \"use 1a\"\n    The same: 2a, Cy's." in text
    assert "Open, but nothing for you now: p3, p4 and 3a." in text


def test_a_reply_says_what_it_gains_with_the_wage_left_out():
    table = Table().hold("steam").device("steam distiller", owner=1)
    table.me.sent = 1
    text = mail(table, outcome=STATUS)
    assert "Mechanic 2 of 2 costs £1." in text
    assert '"use 1a; discard steam"\n    = +£5, −1 steam\n' in text


def test_the_word_give_from_a_tiles_text_is_understood_and_is_harmless_in_talk():
    def read(text):
        reading = lines.read(text, ENGINE.parse)
        return [ENGINE.format(line.order) for line in reading.lines] + reading.misses

    assert read("Give £3 for 2 prestige") == ["pay 3"]
    assert read("give 2 steam") == ["discard steam, steam"]
    assert read("Give my regards to Alice\nGive up!\nGive me a day") == []


def test_a_component_that_cannot_be_used_is_not_promised():
    table = Table().device("clockwork monetiser manufacturer")
    assert "1a: Take £3. No use now for its Manufacturer.\n" in mail(table, outcome=STATUS)
    assert "  1a: £3\n" in mail(table)


def test_a_reply_stops_at_a_draw_that_could_change_the_rest():
    table = Table().hold("steam steam").device("steam turbine manufacturer")
    assert ("use 1a; draw 1", False) in replies(mail(table, outcome=STATUS))


def test_the_order_of_the_stacks_changes_no_word():
    table = busy()
    before = mail(table), mail(table, outcome=STATUS)
    for stack in table.state.stacks:
        stack.reverse()
    assert (mail(table), mail(table, outcome=STATUS)) == before


def test_a_waiting_player_is_offered_lines_to_queue():
    table = busy()
    table.works.turn = 1
    board = board_of(table.state, 0)
    ready = [line for line, _ in replies(render(board, outcome=STATUS))]
    assert ready == buttons(render(board, "board.html", outcome=STATUS))
    assert {"queue use 4a", "queue pass"} <= set(ready)
    assert all(lines.read(line, ENGINE.parse).queue for line in ready)
    assert not replies(render(board, outcome=STATUS, table=bare_table()))


def test_a_line_to_queue_does_not_add_to_the_device_that_it_builds():
    table = Table().device("clockwork manufacturer upgrader", owner=1)
    table.hold("clockwork monetiser condenser")
    assert any(" to 2" in line for line, _ in replies(mail(table, outcome=STATUS)))
    table.works.turn = 1
    later = [line for line, _ in replies(render(board_of(table.state, 0), outcome=STATUS))]
    assert any(line.startswith("queue use 1a; build") for line in later)
    assert not any(" to 2" in line for line in later)


def test_a_long_list_is_led_by_a_short_one_unless_an_event_bars_aids():
    table = busy().device("clockwork condenser").device("steam condenser").device("steam distiller")
    for name in ("board.txt", "board.html"):
        part = mail(table, name, news=["Bea passed."])
        assert part.index("Biggest gains now") < part.index("Bea passed.") < part.index("Yours")
    assert "Biggest gains now" not in mail(table, aids=False)


def test_a_drawing_shows_links_free_connectors_and_space_names():
    parts = Part("steam", 0, 0), Part("converter", 1, 0, "w"), Part("converter", 1, 1, "n")
    assert draw(ENGINE.content, parts, 7, {0: "taken"}).monospaced.splitlines() == [
        "  +   +    a: Steam (7a), taken",
        "+ a > 1 +  1: Converter [c/s/e]",
        "  +   v    2: Converter [c/s/e]",
        "    + 2 +",
        "      +",
    ]


@pytest.mark.parametrize("across", [2, 4, 9, 14])
def test_a_drawing_fits_a_phone_and_has_no_narrow_spaces_in_its_picture(across):
    parts = (Part("steam", 0, 0), *(Part("converter", x, 0, "w") for x in range(1, across)))
    drawn = draw(ENGINE.content, parts, 12).text.splitlines()
    assert max(map(len, drawn)) <= COLUMNS
    pictures = [re.split(r"\w: ", line)[0] for line in drawn]
    assert "".join(pictures).count(">") == across - 1
    assert " " not in "".join(pictures)


def test_a_crowded_table_is_not_clipped_and_names_stay_text():
    table = Table(seats=5, age=3).hold("clockwork steam electrical steam monetiser haiku chrome")
    content, rng = ENGINE.content, Random(0)
    components = [key for key, tile in content.tiles.items() if tile.effect]
    while len(table.works.devices) < 45:
        tiles = [rng.choice(["clockwork", "steam", "electrical"]), *rng.sample(components, 2)]
        if content.workshop.can_build(tuple(sorted(tiles))):
            table.device(" ".join(tiles), owner=len(table.works.devices) % 5)
    names = ["Ada", *(f"<img src={n}> with a long name" for n in "bcde")]
    board = board_of(table.state, 0, ENGINE.turn_state(table.state, 0), names)
    address = {"reply_to": f"reply+{'x' * 24}@example.org", "subject": "brass-otter R9 turn 1" * 2}
    for status in (False, True):
        html = render(board, "board.html", outcome={"wants_status": status}, **address)
        # Gmail clips at 102 kB. Encoding adds a tenth, and the news and help come on top.
        assert len(html.encode()) < 80_000
        assert not lxml.html.fromstring(html).xpath("//img | //style | //svg | //*[@class]")
    assert render(board, outcome=STATUS).count("\nDevice ") == 45
    assert "\nDevice " not in render(board)


def test_a_source_that_is_not_basic_is_offered_after_a_basic_one_and_its_loss_is_told():
    text = mail(Table().powered("distiller").hold("steam steamwork").play("use 1"))
    assert text.index('"discard steam"') < text.index('"discard steamwork"')
    assert "−SteamWork" in text


def test_the_status_shows_how_to_leave_one_supply_of_the_gears_off():
    table = Table().device("gears amplicondenser", owner=1)
    assert "use 1a without amplicondenser once" in mail(table, outcome=STATUS)


def test_an_offered_turn_takes_the_conveyors_two_tiles_together():
    table = Table().device("clockwork ubiquity miscellanerie").belt("d", "chrome expander")
    text = mail(table.play("use 1; take chrome"))
    assert text.index("before you use anything else") < text.index("Miscellanerie")
    assert '"take expander; take ' in text
