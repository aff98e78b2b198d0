import io
from random import Random

import pytest
from django.core.management import CommandError, call_command
from openpyxl import load_workbook

from games.engines.core.packs import PackError
from games.engines.core.simulation.simulate import play
from games.engines.registry import DEFAULT as TITLE
from games.engines.steampunk_rally.pack import cells, limits, reader, trial
from games.packs import pack_files
from tests.support.packs import HEADINGS, as_csv, pack, part, track


def exported(edition, kind):
    return pack_files.export_pack(TITLE, pack_files.built_in_set(TITLE, edition), kind)


def read(rows):
    return pack_files.read_pack(TITLE, as_csv(rows).encode())


def problems(rows):
    with pytest.raises(PackError) as refusal:
        read(rows)
    return refusal.value.problems


@pytest.fixture
def no_trial(monkeypatch):
    monkeypatch.setattr(trial, "check", lambda *arguments: None)


@pytest.fixture
def as_if_edited(monkeypatch):
    """An unchanged set is recognised, and neither rebuilt nor analysed."""
    monkeypatch.setattr(reader, "_same", lambda *contents: False)


@pytest.mark.slow(reason="whole games")
@pytest.mark.parametrize("edition", TITLE.packs.sets)
def test_an_exported_set_plays_the_identical_game(edition, no_trial, as_if_edited):
    from_csv, from_xlsx = (
        pack_files.read_pack(TITLE, exported(edition, k)) for k in ("csv", "xlsx")
    )
    assert from_csv == from_xlsx
    assert from_csv.options == {"edition": edition}
    extras = {} if edition == "classic" else {"track": "mars", "events": "on", "projects": "on"}
    options = TITLE.check(from_csv.options | extras, 2)
    first, second = (
        play(TITLE.engine(document), options, [TITLE.bot("steady")] * 2, "same")
        for document in (TITLE.content(options), from_csv.document)
    )
    assert first == second


@pytest.mark.parametrize("edition", TITLE.packs.sets)
def test_an_unchanged_export_is_the_built_in_document(edition):
    again = pack_files.read_pack(TITLE, exported(edition, "csv"))
    assert again.document == pack_files.built_in_set(TITLE, edition)
    assert "unchanged" in TITLE.in_words(again.notes[-1])


def test_the_built_in_cards_pass_the_trial(as_if_edited):
    notes = pack_files.read_pack(TITLE, exported("atomic", "csv")).notes
    assert not any("trial" in TITLE.in_words(note) for note in notes)


@pytest.mark.parametrize("seed", range(8))
def test_a_file_as_people_save_it_reads_as_a_clean_one(seed, no_trial):
    rng, rows = Random(seed), pack(part("Café’s Urn", "heat, steam", "star", "2 cogs / steam"))
    delimiter = rng.choice(",;\t")
    head, *lines = as_csv(rows, rng.sample(HEADINGS, len(HEADINGS)), delimiter).splitlines()
    lines.insert(rng.randrange(len(lines)), rng.choice(["", delimiter * 5, "# mine", "GOLD", head]))
    text = "\r\n".join(["My cards", "", rng.choice([str.upper, str.lower])(head), *lines])
    data = text.encode(rng.choice(["utf-8-sig", "cp1252", "utf-16"]))
    assert pack_files.read_pack(TITLE, data).document == read(rows).document


@pytest.mark.parametrize(
    ("tidier", "typed", "meant"),
    [
        (cells.effect, "Gain 2 Heat dice and Move 2.", "2 heat, 2 motion"),
        (cells.effect, "2x smooth motion OR a cog + discard a die", "2 smooth / cog, discard any"),
        (cells.effect, "cog for each gold part, max 4", "cog per gold max 4"),
        (cells.dice, "Red + two blue", "heat, 2 steam"),
        (cells.dice, "heat heat 2elec", "heat, heat, 2 electricity"),
        (cells.lots, "2 Red OR 2 blue dice", "2 heat / 2 steam"),
        (cells.lots, "heat + steam/2 elec", "heat, steam / 2 electricity"),
        (cells.lots, "heat, steam, or electricity", "heat / steam / electricity"),
        (cells.lots, "2 heat or steam", "2 heat / 2 steam"),
        (cells.lots, "2 (red/blue)", "2 heat / 2 steam"),
        (cells.lots, "heat/steam x2", "2 heat / 2 steam"),
        (cells.lots, "2 heat / 1 steam", "2 heat / 1 steam"),
        (cells.lots, "fusion / 2 steam", "fusion / 2 steam"),
        (cells.lots, "Either 3 heat | 2 steam", "3 heat / 2 steam"),
        (cells.lots, "2 of any colour", "2 heat / 2 steam / 2 electricity"),
        (cells.lots, "2 heat, steam or elec", "2 heat / 2 steam / 2 electricity"),
        (cells.valves, "T, L & Down", "top left bottom"),
        (cells.valves, "TRBL", "all"),
        (cells.needs, "★", "star"),
        (cells.needs, "3.0", 3),
        (cells.needs, "3.00E+00", 3),
        (cells.needs, "Light Bulb", "bulb"),
        (cells.timing, "Vent Phase", "vent"),
        (cells.numbered, "Level 3: 2 motion, cog, 6 = smooth", "3: 2 motion, cog; 6: smooth"),
        (cells.spaces, "… Coal Mine [2/0] Crowd + 1", ". . . coal-mine ( 2 | . ) crowd+1"),
        (cells.spaces, "Smooth Rails glacier artifact zone", "smooth-rails glaciers artifact"),
        (cells.plain, "'+2\u00a0 heat\u200b", "+2 heat"),
        (cells.plain, "–", ""),
    ],
)
def test_ordinary_ways_to_write_a_cell(tidier, typed, meant):
    assert tidier(typed) == meant


@pytest.mark.parametrize(
    ("column", "typed", "cause"),
    [
        ("Kind", "sliver", "Did you mean 'silver'"),
        ("Name", "motor", "Row 2 has a card of this name"),
        ("Name", "Nuts, Bolts", "no comma"),
        ("Name", "Rails", "taken for another order"),
        ("Name", "Bang and Done", "taken for another order"),
        ("Name", "Cockpit", "means the cockpit"),
        ("Name", "x" * 41, "limit is 40"),
        ("Copies", "21", "limit of 20"),
        ("Copies", "none", "not a number"),
        ("Copies", "2.5", "whole number"),
        ("Copies", "2026-03-02 00:00:00", "date"),
        ("Valves", "middle", "names no valves"),
        ("Slots", "3 heat, 3 steam", "limit is 5"),
        ("Needs", "", "go together"),
        ("Needs", "13", "could never fire"),
        ("Effect", "2 stem", "Did you mean '2 steam'"),
        ("Effect", "#NAME?", "formula"),
        ("Effect", "21 motion", "20 motion at most"),
        ("Effect", "8 steam", "One 6 would give 16 dice"),
        ("Effect", "cog per cog", "cap"),
        ("Effect", "cog, " * 99, "300 characters"),
        ("Sells for dice", "heat / 2 heat", "different colour"),
        ("Sells for dice", "heat / steam / electricity / fusion", "limit is 3"),
        ("Sells for cogs", "", "sells for cogs"),
        ("Spaces", ". .", "no use for this"),
    ],
)
def test_a_mistake_is_named_by_row_column_and_cause(column, typed, cause):
    [problem] = problems(pack(part("Urn", "2 heat", 3, "cog") | {column: typed}))
    assert (problem.row, problem.column) == (10, column)
    assert cause in problem.text


@pytest.mark.parametrize(
    ("tile", "cause"),
    [
        (". jmp", "Did you mean 'jump'"),
        (". ( 1 | 2", "closes on its tile"),
        ("( 1 | 2 ) .", "begin with a fork"),
        (". finish .", "on the finish tile"),
        (". 12", "9 at most"),
        (". " * 25, "24 spaces"),
        ("jump " * 9, "9 jumps in a row"),
    ],
)
def test_a_bad_tile_is_named(tile, cause):
    rows = track()
    rows[1] = rows[1] | {"Spaces": tile}
    [problem] = problems(pack(*rows))
    assert (problem.row, problem.column) == (11, "Spaces")
    assert cause in problem.text


def test_all_problems_come_at_once_up_to_a_cap():
    found = problems(pack(*(part(f"Urn {n}", "heat", 3, "magic", Copies=1) for n in range(50))))
    assert [problem.row for problem in found] == [*range(10, 50), 0]
    assert "10 more problems" in found[-1].text


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "headings"),
        (b"name,email\nAda,ada@example.com", "headings"),
        (b"%PDF-1.7", "PDF"),
        (b"x" * (pack_files.MAX_BYTES + 1), "1 MB"),
        (as_csv(pack() * 80).encode(), f"{limits.ROWS} rows"),
        (as_csv(pack()).replace("Valves", "Pipes").encode(), "'Valves': No column"),
    ],
    ids=range(6),
)
def test_a_file_that_is_no_pack_is_refused(data, cause):
    with pytest.raises(PackError, match=cause):
        pack_files.read_pack(TITLE, data)


def test_what_is_left_out_is_built_in_and_the_edition_is_implied(no_trial):
    decks = pack(motor={"Overcharge": "2 motion"})[:4]
    assert read(decks).options == {"edition": "fusion"}
    assert "Mars, the inventors, the artifacts" in TITLE.in_words(read(decks).notes[1])
    assert read([*decks, *track()]).options == {"edition": "atomic"}
    [clash] = problems(pack({"Kind": "edition", "Name": "Fusion"}, *track()))
    assert "Fusion has no Swiss Alps" in clash.text


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (pack(motor={"Effect": "cog"}), "No part or boost gives motion"),
        (pack(motor={"Slots": "steam"}), "Nothing gives the steam dice to fire Motor (row 2)"),
        (pack(motor={"Copies": 9}), "gold deck has 9 cards"),
        (pack()[:6], "needs 2 inventors"),
        (
            pack(*track(". canal"), motor={"Slots": "heat", "Needs": "*", "Effect": "motion"}),
            "could enter the canal",
        ),
    ],
)
def test_a_pack_that_could_not_finish_is_refused(rows, cause):
    [problem] = problems(rows)
    assert cause in problem.text


def test_a_canal_with_a_way_round_is_passable(no_trial):
    motor = {"Slots": "heat", "Needs": "*", "Effect": "motion"}
    assert read(pack(*track(". ( canal | . . )"), motor=motor))


def test_the_trial_refuses_a_flood_of_dice(monkeypatch):
    monkeypatch.setattr(trial, "MOST_DICE", 7)
    rows = pack()
    rows[1] |= {"Effect": "8 heat"}
    [problem] = problems(rows)
    assert "over 7 dice" in problem.text
    assert "Stove (row 3)" in problem.text


def test_the_trial_refuses_a_motor_that_wrecks_its_machine(monkeypatch):
    monkeypatch.setattr(trial, "CHECKPOINT_ROUND", 4)
    [problem] = problems(pack(motor={"Effect": "motion, 18 damage"}))
    assert "trial by bots" in problem.text


@pytest.mark.parametrize(
    "parts",
    [
        [("", "bulb", "relight")],
        [("heat", "star", "heat, discard heat")],
        [("heat", "star", "heat, cool 6")],
        [("heat", 6, "heat, discard any, 5 cogs")],
        [("2 heat", 2, "steam, discard steam"), ("2 steam", 3, "2 heat, discard 2 heat")],
        [("steam", "star", "relight"), ("", "bulb", "steam"), ("", "bulb", "discard any")],
    ],
)
def test_parts_that_loop_are_refused_and_named(parts):
    [problem] = problems(pack(*(part(f"Urn {n}", *card) for n, card in enumerate(parts))))
    assert "without end" in problem.text
    assert all(f"Urn {n}" in problem.text for n in range(len(parts)))


@pytest.mark.parametrize(
    "card",
    [
        ("heat", "star", "2 heat"),
        ("heat", "star", "discard 2 steam, cog"),
        ("heat", 6, "heat, discard heat"),
        ("heat", "star", "fusion, discard any"),
        ("steam", "star", "steam, discard steam, damage"),
        ("heat", "star", "relight"),
    ],
)
def test_a_part_that_runs_down_is_no_loop(card, no_trial):
    assert read(pack(part("Urn", *card)))


def test_a_loop_of_four_parts_is_only_noted(no_trial):
    effects = [("steam", "2 electricity"), ("electricity", "2 steam")]
    effects += [("steam", "discard 2 electricity"), ("electricity", "discard 2 steam")]
    cards = (part(f"Urn {n}", slot, "star", gives) for n, (slot, gives) in enumerate(effects))
    assert "without end" in TITLE.in_words(read(pack(*cards)).notes[-1])


def test_two_inventors_cards_never_meet(no_trial):
    rows = pack()
    rows[5] |= {"Slots": "heat", "Needs": "star", "Effect": "steam, discard steam"}
    rows[7] |= {"Slots": "steam", "Needs": "star", "Effect": "heat, discard heat"}
    assert read(rows)


def test_exported_cells_never_run_as_formulas(no_trial):
    names = ["=SUM(A1)", "+Plus", "-Minus", "@At", "＝Wide"]
    document = read(pack(*(part(name, "heat", 3, "cog") for name in names))).document
    text, book = (pack_files.export_pack(TITLE, document, kind) for kind in ("csv", "xlsx"))
    assert all(f",'{name}," in text.decode() for name in names)
    sheet, help_sheet = load_workbook(io.BytesIO(book))
    assert {cell.data_type for row in sheet for cell in row} == {"s", "n"}
    assert (sheet.freeze_panes, help_sheet.title) == ("C2", "Help")
    assert {pack_files.read_pack(TITLE, data).document for data in (text, book)} == {document}


def test_any_cell_anywhere_is_read_or_refused(no_trial):
    rng, rows = Random(1), pack(part("Urn", "heat", 3, "cog", Gears="2: cog"), *track())
    pieces = [str(cell) for row in rows for cell in row.values()]
    pieces += [*"()|/,;:+?*0²٣-'\n", "9" * 99, "per", "max", "project", "edition", "on-ramp"]
    for _ in range(60):
        changed = [dict(row) for row in rows]
        row = rng.choice(changed)
        typed = rng.choice(["", " "]).join(rng.sample(pieces, rng.randrange(4)))
        row[rng.choice([*row, rng.choice(HEADINGS)])] = typed
        try:
            TITLE.engine(read(changed).document)
        except PackError as error:
            assert error.problems  # noqa: PT017


def test_the_commands_export_and_check(tmp_path, capsys):
    path = tmp_path / "mine.xlsx"
    call_command("export_pack", "classic", path)
    call_command("check_pack", path)
    assert "Edition: classic" in capsys.readouterr().out
    with pytest.raises(CommandError, match="--force"):
        call_command("export_pack", "classic", path)
    path.write_text(as_csv(pack(motor={"Effect": "moton"})))
    with pytest.raises(CommandError, match="Row 2, column 'Effect'"):
        call_command("check_pack", path)
