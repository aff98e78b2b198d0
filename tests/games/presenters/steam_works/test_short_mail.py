"""What a short Steam Works mail holds, and what it leaves to `status` and `show`."""

import re
from random import Random
from statistics import median

import lxml.html
import pytest

from games.engines.core.turn import Turn
from games.engines.steam_works.title import TITLE
from games.presenters.steam_works.email import ranking, short_text
from tests.games.engines.steam_works.table import Table
from tests.games.presenters.steam_works.mail_reading import buttons, replies
from tests.games.presenters.steam_works.mails import ENGINE, STATUS, board_of, busy, mail, render

PARTS = ("board.txt", "board.html")


@pytest.fixture(scope="module")
def game():
    """The first seat's board and legal spaces, at the start of each of its turns."""
    state, rng, turns = ENGINE.setup({"personas": "draft"}, 4, "short"), Random(0), []
    while ENGINE.pending(state):
        turn = Turn.open(TITLE, ENGINE, state, state.works.turn)
        if turn.seat == 0:
            choices = map(ENGINE.format, ENGINE.choices(state, turn.turn_state))
            spaces = {line.split()[1] for line in choices if line.startswith("use ")}
            turns.append((board_of(state, 0, turn.turn_state.copy()), spaces))
        turn.play_out(TITLE.bot("steady"), rng)
        ENGINE.resolve(state, {turn.seat: turn.turn_state})
    return turns


def test_the_board_leaves_room_for_the_news_in_four_hundred_words(game):
    later = [board for board, _ in game if board.position.seen.works.round > 1]
    assert median(len(render(board).split()) for board in later) <= 260


def test_every_open_space_and_belt_tile_is_named(game):
    for board, spaces in game[1:]:
        listed, belts = render(board).partition("OPEN SPACES")[2].split("BELTS")
        assert set(re.findall(r"\b(?:p\d|\d+[a-z])\b", listed)) == spaces
        tiles = [tile for belt in board.position.seen.works.belts for tile in belt if tile]
        assert all(tile in belts.lower().replace("-", "") for tile in tiles)


def test_each_lesson_comes_when_it_first_matters(game):
    first = {}
    for board, _ in game:
        works = board.position.seen.works
        assert len(board.mail_lessons) <= 1
        for lesson in board.mail_lessons:
            assert len(" ".join(lesson.lines).split()) <= 50
            first.setdefault(lesson.key, (works.round, works.age))
    assert list(first) == ["persona", "turn", "wages", "visits", "end"]
    assert [first[key][0] for key in ("persona", "turn", "wages", "visits")] == [0, 1, 1, 2]
    assert first["end"][1] == 3


def test_nobody_is_taught_while_waiting_or_in_the_middle_of_a_turn():
    table = Table().play("use p1")
    assert board_of(table.state, 0, table.turn.turn_state).mail_lessons == []
    assert board_of(table.state, 1).mail_lessons == []


@pytest.mark.parametrize("name", PARTS)
@pytest.mark.parametrize(
    "orders", ["use 1a", "use 1a; build steamwork, monetiser, alarm, iterator"]
)
def test_the_news_follows_any_question(name, orders):
    part = mail(busy().play(orders), name, news=["Bea passed."])
    assert part.count("Bea passed.") == 1
    assert part.index("layout") < part.index("Bea passed.")


@pytest.mark.parametrize("name", [*PARTS, "brief.txt", "brief.html"])
@pytest.mark.parametrize("orders", ["", "use p1", "use 1a", "use 3a"])
def test_without_aids_no_word_depends_on_what_a_step_is_worth(name, orders, monkeypatch):
    def shown():
        table = busy().play(*filter(None, [orders]))
        return [mail(table, name, aids=False, outcome=asked) for asked in (None, STATUS)]

    before, aided = shown(), mail(busy().play(*filter(None, [orders])), name)
    ranked = ranking.ranked
    monkeypatch.setattr(ranking, "ranked", lambda seat, task: ranked(seat, task)[::-1])
    assert mail(busy().play(*filter(None, [orders])), name) != aided
    assert shown() == before


def test_without_aids_the_spaces_come_first_and_each_button_is_one_step():
    html = mail(busy(), "board.html", aids=False, news=["Bea passed."])
    assert {"use p1", "use 1a", "use 4a", "pass"} <= set(buttons(html))
    assert not any(";" in text for text in buttons(html))
    assert html.index("use%204a") < html.index("Bea passed.")


def test_a_receipt_for_a_finished_turn_has_the_scores_and_little_else():
    table = busy().play("pass")
    text = render(board_of(table.state, 0))
    assert "Prestige: " in text
    assert '"status"' in text
    assert len(text.split()) <= 40
    assert not replies(text)


def test_a_rounds_first_mail_says_who_leads():
    table = Table().device("clockwork monetiser", owner=1)
    assert "Bea leads by 1." in mail(table)
    table.me.sent = 1
    assert "leads" not in mail(table)


@pytest.mark.parametrize("awaited", [True, False])
def test_show_draws_one_players_devices_with_their_goods_and_score(awaited):
    table = busy().hold("steam haiku", seat=1)
    board = board_of(table.state, 0, ENGINE.turn_state(table.state, 0) if awaited else None)
    text = render(board, "rival.txt", seat=1)
    assert text.startswith("Bea: Alice A, 1 prestige.\n  £5, 1 steam, Haiku (")
    assert re.findall(r"Device \d+", text) == ["Device 2"]
    shown = lxml.html.fromstring(render(board, "rival.html", seat=1)).text_content()
    assert all(each in shown for each in ("Bea", "Alice A", "£5, 1 steam", "Haiku", "Turbine"))
    assert re.findall(r"Device \d+", shown) == ["Device 2"]
    assert re.findall(r"Device \d+", render(board, "rival.txt", seat=0)) == ["Device 1", "Device 3"]


def test_show_works_before_a_persona_is_chosen_and_names_stay_text():
    state = ENGINE.setup({"personas": "draft"}, 2, "show")
    board = board_of(state, 0, names=["Ada", "<img src=b>"])
    assert render(board, "rival.txt", seat=1).startswith("<img src=b>: no persona yet.")
    assert "<img" not in render(board, "rival.html", seat=1)


def test_every_tile_has_a_gist_of_a_few_words():
    told = {key: short_text.with_powers(tile) for key, tile in ENGINE.content.tiles.items()}
    assert all(1 <= len(text.split()) <= 7 for text in told.values())
    assert told["haiku"] == "electrical: 1–2 prestige for money"
    assert told["distiller"] == "steam: £5 for source"
