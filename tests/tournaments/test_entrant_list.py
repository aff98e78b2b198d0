import io
import zipfile
from pathlib import Path
from random import Random

import openpyxl
import pytest
from django.core.management import CommandError, call_command

from games.packs import spreadsheets
from games.packs.spreadsheets import workbooks
from tournaments import entrant_list
from tournaments.entrant_list import EntrantList, Listed

ADA, JOSE = "ada@example.org", "jm@example.org"
BOTH = [("Ada Lovelace", ADA), ("José Müller", JOSE)]
CSV = f"Name,Email\r\nAda Lovelace,{ADA}\r\nJosé Müller,{JOSE}\r\n"
SHEET = "xl/worksheets/sheet1.xml"


def taken(listed: EntrantList) -> list[tuple[str, str]]:
    assert listed.problems == []
    return [(entrant.name, entrant.email) for entrant in listed.entrants]


def workbook(*rows: list[object]) -> openpyxl.Workbook:
    book = openpyxl.Workbook()
    for row in rows:
        book.worksheets[0].append(row)
    return book


def saved(book: openpyxl.Workbook) -> bytes:
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def edited(old: bytes, new: bytes) -> bytes:
    """A workbook of both entrants, with a change in its sheet's XML."""
    file = io.BytesIO()
    source = zipfile.ZipFile(io.BytesIO(saved(workbook(*map(list, BOTH)))))
    assert old in source.read(SHEET)
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as copy:
        for name in source.namelist():
            content = source.read(name)
            copy.writestr(name, content.replace(old, new) if name == SHEET else content)
    return file.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        CSV,
        CSV.replace(",", ";"),
        CSV.replace(",", "\t"),
        CSV.replace("\r\n", "\r"),
        CSV.replace("Ada ", "Ada\0 "),
        "sep=;\n" + CSV.replace(",", ";"),
        "Spring league, 2027\nPlayers\n\n,\n" + CSV + "\n,\nName,Email\n",
        f" E-MAIL ADDRESS ;; name \n ADA@Example.org\xa0;; Ada  Lovelace \n{JOSE};;José Müller",
        f"Nr;Name;Vorname;E-Mail-Adresse\n1;Lovelace;Ada;{ADA}\n2;Müller;José;{JOSE}",
        f"Nombre,Apellidos,Correo electrónico\nAda,Lovelace,{ADA}\nJosé,Müller,{JOSE}",
        f"Nom;Prénom;Courriel\nLovelace;Ada;{ADA}\nMüller;José;{JOSE}",
        f"Last name,First name,Name,Email\nLovelace,Ada,,{ADA}\n,,José Müller,{JOSE}",
        f"Name,Surname,Email\nAda Lovelace,Lovelace,{ADA}\nJosé,Müller,{JOSE}",
        f"Email opt-in,Parent email,Name,Your email\ny,p@example.org,Ada Lovelace,{ADA}\n"
        f"n,,José Müller,{JOSE}",
        f"Club,Player,Contact\nBath,Ada Lovelace,{ADA}\nKöln,José Müller,{JOSE}",
        f"Name,Email\nAda Lovelace,{ADA}\nJosé Müller <{JOSE}>",
        f"Name,Email\nAda Lovelace <{ADA}>, José Müller <{JOSE}>",
        f"Email\nAda Lovelace <{ADA}>, José Müller <{JOSE}>",
        f'Name,Notes,Email\nAda Lovelace,"late,\nsometimes",{ADA}\nJosé Müller,,{JOSE}',
        f'Name,Email\n"Ada Lovelace,{ADA}\n"José Müller",{JOSE}',
        f"Name,Email\n<b>Ada Lovelace</b>&nbsp;,{ADA}\nJos&eacute; Mu\u0308ller,\u200b{JOSE}",
        f"Ada Lovelace,{ADA},Bath\nJosé Müller,{JOSE},Köln",
        f"Entrants\n{ADA}\tAda Lovelace\t@ada\n{JOSE}\tJosé Müller\t@jm",
        f"1;Ada;Lovelace;{ADA};yes\n2;José;Müller;{JOSE};no",
        f"Ada Lovelace, {ADA}\nJosé Müller; {JOSE}",
        f"Ada Lovelace, {ADA}, José Müller, {JOSE}",
        f'To: "Ada Lovelace" <{ADA}>, José Müller <{JOSE}>,',
        f"'Ada Lovelace' <{ADA}<mailto:{ADA}>>; José Müller [mailto:{JOSE}]",
        f"1. Ada Lovelace - {ADA}\n2) José Müller ({JOSE}).",
        f"- {ADA} (Ada Lovelace)\n- [José Müller](mailto:{JOSE}?subject=Hello)",
        f"| Name | Email |\n|---|---|\n| Ada Lovelace | {ADA} |\n| José Müller | {JOSE} |",
        f'"=HYPERLINK(""mailto:{ADA}"",""Ada Lovelace"")"\nJosé Müller mailto:jm%40example.org',
    ],
)
def test_a_list_is_read_as_people_have_it(text: str) -> None:
    assert taken(entrant_list.read_text(text)) == BOTH


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        *[(each, "José Müller") for each in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")],
        *[(each, "José Müller") for each in ("utf-32", "cp1252", "mac_roman", "cp850")],
        ("cp1252", "Søren O’Brien"),
        ("cp1250", "Michał Wałęsa"),
        ("cp1250", "Jiří Dvořák"),
        ("cp1251", "Софья Ковалевская"),
        ("cp1253", "Γιώργος Παπαδόπουλος"),
        ("cp1254", "Ayşe Yılmaz"),
        ("cp932", "山田太郎"),
        ("gbk", "王小明"),
        ("cp949", "김민수"),
    ],
)
def test_the_encoding_is_found(encoding: str, name: str) -> None:
    data = f"Name;Email\r\n{name};{JOSE}\r\n".encode(encoding)
    assert taken(entrant_list.read(data)) == [(name, JOSE)]


def test_the_only_accent_may_come_at_the_end_of_a_long_list() -> None:
    rows = "".join(f"Ada,ada{n}@example.org,{'note ' * 20}\n" for n in range(3_000))
    data = f"{rows}José Müller,{JOSE}".encode()
    assert taken(entrant_list.read(data))[-1] == ("José Müller", JOSE)


@pytest.mark.parametrize(
    "text",
    [
        f'"Lovelace, Ada" <{ADA}>, "Müller, José" <{JOSE}>',
        f"Lovelace, Ada <{ADA}>; Müller, José <{JOSE}>",
        f"Lovelace, Ada <{ADA}>\nMüller, José <{JOSE}>",
    ],
)
def test_a_name_may_hold_a_comma(text: str) -> None:
    assert taken(entrant_list.read_text(text)) == [("Lovelace, Ada", ADA), ("Müller, José", JOSE)]


def test_a_missing_name_is_guessed_from_the_address() -> None:
    listed = entrant_list.read_text(f"ada.lovelace@example.org {JOSE}, o'neil@example.org")
    assert [name for name, _ in taken(listed)] == ["Ada Lovelace", "Jm", "O Neil"]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Bob;;", "no email address"),
        ("Bob;;carol@example.org", "No whole email address"),
        ("Bob;bob@example;", "needs a domain"),
        ("Bob;bob@example,org;", "needs a domain"),
        ("Bob;bob@@example.org;", "more than one @"),
        ("Bob;bob..b@example.org;", "stray dot"),
        ("Bob;bob smith@example.org;", "has a space"),
        (f"Bob;{'b' * 250}@example.org;", "longer than 254"),
        ("Bob;ADA@example.org;", "repeats row 3"),
    ],
)
def test_a_problem_names_its_row_and_cause(row: str, cause: str) -> None:
    listed = entrant_list.read_text(f"Name;Email;Invited by\n\nAda;{ADA};\n{row}\nJosé;{JOSE};")
    assert listed.entrants == [Listed(3, "Ada", ADA), Listed(5, "José", JOSE)]
    (problem,) = listed.problems
    assert (problem.row, problem.text[:3]) == (4, "Bob")
    assert cause in problem.cause


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"Ada,{ADA},work@example.org", "second address"),
        (f"Name,Email\nAda,{ADA} / work@example.org", "second address"),
        (f"Questions to club@example.org\nName,Email\nAda,{ADA}", "above the headings"),
        (f"Bob,\nAda,{ADA}", "no email address"),
        (f"Ada,{ADA}\nBob,no email", "no email address"),
    ],
)
def test_nobody_is_left_out_in_silence(text: str, cause: str) -> None:
    listed = entrant_list.read_text(text)
    assert [entrant.email for entrant in listed.entrants] == [ADA]
    assert [cause in problem.cause for problem in listed.problems] == [True]


def test_a_workbook_gives_up_the_addresses_behind_its_links() -> None:
    book = workbook(
        ["Spring league"],
        [],
        ["No.", "Name", "Email"],
        [1, "Ada Lovelace", "write to her"],
        [2, "José Müller", JOSE],
        [3, "Bob", '=HYPERLINK("mailto:bob@example.org","mail")'],
    )
    sheet = book.worksheets[0]
    sheet.merge_cells("A1:C1")
    sheet["C4"].hyperlink = f"mailto:{ADA}"
    sheet["C5"].hyperlink = "mailto:outdated@example.org"
    listed = entrant_list.read(saved(book), filename="misnamed.csv")
    assert taken(listed) == [*BOTH, ("Bob", "bob@example.org")]
    assert [entrant.row for entrant in listed.entrants] == [4, 5, 6]


def test_the_first_visible_sheet_with_entrants_is_read_and_a_second_is_reported() -> None:
    book = workbook(["Fill in the next sheet"])
    for title, email in ("Old", "old@example.org"), ("This year", ADA), ("Waiting", JOSE):
        book.create_sheet(title).append([email])
    book["Old"].sheet_state = "hidden"
    listed = entrant_list.read(saved(book))
    assert listed.entrants == [Listed(1, "Ada", ADA)]
    assert ['"Waiting" has addresses' in problem.cause for problem in listed.problems] == [True]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b'ref="A1:B2"', b'ref="A1"'),
        (b"</sheetData>", b'<row r="1048576"/></sheetData>'),
        (b"</sheetData>", b'</sheetData><mergeCells><mergeCell ref="C1:XFD99999"/></mergeCells>'),
    ],
)
def test_the_size_that_a_sheet_claims_does_not_matter(old: bytes, new: bytes) -> None:
    assert taken(entrant_list.read(edited(old, new))) == BOTH


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "old Excel"),
        (b"%PDF-1.7", "a PDF"),
        (b"PK\x03\x04 cut short", "damaged"),
        (Random(1).randbytes(4000), "Save the sheet as"),
        (b"<html><table>", "neither a workbook nor plain text"),
        (b"x" * (spreadsheets.MAX_BYTES + 1), "larger than 2 MB"),
        (b"a@example.org\n" * 5001, "more than 5,000 rows"),
        (b"a," * 250_001, "more than 250,000 cells"),
        (b"a@example.org," * 20_001, "more than 20,000 addresses"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_is_refused_with_its_cause(data: bytes, message: str) -> None:
    with pytest.raises(entrant_list.Unreadable, match=message):
        entrant_list.read(data)


@pytest.mark.parametrize(
    ("filler", "times"), [(b" ", workbooks.MAX_UNPACKED_BYTES), (b"<a/>", workbooks.MAX_TAGS)]
)
def test_a_workbook_that_unpacks_too_far_is_refused(filler: bytes, times: int) -> None:
    with pytest.raises(entrant_list.Unreadable, match="holds too much"):
        entrant_list.read(edited(b"<sheetData>", filler * times + b"<sheetData>"))


def test_a_workbook_may_not_declare_entities() -> None:
    with pytest.raises(entrant_list.Unreadable, match="damaged"):
        entrant_list.read(edited(b"<worksheet", b'<!DOCTYPE w [<!ENTITY a "b">]><worksheet'))


def test_the_command_prints_entrants_and_problems_apart(
    tmp_path: Path, capsys: pytest.CaptureFixture[str]
) -> None:
    path = tmp_path / "club.csv"
    path.write_bytes(f"{CSV}Bob,".encode("cp1252"))
    call_command("read_entrants", path)
    out, err = capsys.readouterr()
    assert out == f"Ada Lovelace\t{ADA}\nJosé Müller\t{JOSE}\n"
    assert err.startswith("Row 4 (Bob): This row has no email address.")


@pytest.mark.parametrize(
    ("content", "message"), [(None, "Check the path"), (b"", "No entrant"), (b"%PDF", "a PDF")]
)
def test_the_command_fails_with_a_cause(
    tmp_path: Path, content: bytes | None, message: str
) -> None:
    path = tmp_path / "club.csv"
    if content is not None:
        path.write_bytes(content)
    with pytest.raises(CommandError, match=message):
        call_command("read_entrants", path)


def test_no_sheet_keeps_a_terminals_colour_codes() -> None:
    (sheet,) = spreadsheets.read(b"Name\n\x1b[32mHertha Ayrton\x1b[0m\n" + b"Ada Lovelace\n" * 9)
    assert sheet.rows[1].cells == ["Hertha Ayrton"]
