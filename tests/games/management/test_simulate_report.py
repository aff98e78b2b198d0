"""The page and the verdicts, for a pack with known faults."""

import json

import pytest
from django.core.management import CommandError, call_command
from lxml import html

from games.engines.core.simulation.survey import measure
from games.engines.steampunk_rally.pack import trial
from games.management.simulation import workers
from tests.support.packs import as_csv, pack, track

NAME = "<b>Mo & [red]"


@pytest.fixture
def mine(tmp_path, monkeypatch):
    """A small pack, whose short track ends a race in a few rounds."""
    monkeypatch.setattr(trial, "check", lambda *arguments: None)
    monkeypatch.chdir(tmp_path)
    motor = {"Name": NAME, "Effect": "6 motion"}
    (tmp_path / "<i>mine.csv").write_text(as_csv(pack(*track(". ."), motor=motor)))
    return ["--pack", "<i>mine.csv", "--bots", "steady,steady"]


@pytest.fixture
def one_game_repeated(monkeypatch):
    """A sample that is large and cheap: the first game that is not a tie."""

    def games(title, batch, cores):
        played = (measure(title, batch, number) for number in range(20))
        game = next(g for g in played if [s.place for s in g.played.result.standings].count(1) == 1)
        yield from (game._replace(number=number) for number in range(batch.games))

    monkeypatch.setattr(workers, "games", games)


def test_a_pack_is_measured_and_its_names_stay_text(mine, tmp_path, capsys):
    call_command("simulate", *mine, "--games", "1", "--report")
    out, err = capsys.readouterr()
    assert NAME in out
    assert "balance.html" in err
    page = html.parse(str(tmp_path / "balance.html")).getroot()
    assert page.findtext(".//h1") == "Balance of <i>mine.csv"
    assert NAME in map(str.strip, page.xpath("//th/text()"))
    assert not page.xpath("//script | //link | //img | //i | //th/b | //*[@src or @style]")
    targets = {f"#{id}" for id in page.xpath("//@id")}
    assert "#characters" in page.xpath("//@href")
    assert set(page.xpath("//@href")) <= targets
    assert "Too few games" in page.find_class("warning")[0].text
    assert not page.xpath("//ul//*[@class='badge met' or @class='badge missed']")


def test_a_missed_aim_comes_first_says_what_to_change_and_fails_the_check(
    mine, one_game_repeated, tmp_path, capsys
):
    with pytest.raises(CommandError, match="Missed: Wins by inventor"):
        call_command("simulate", *mine, "--games", "1200", "--json", "--check", "--report=r.html")
    figures = json.loads(capsys.readouterr().out)
    characters = figures["measures"]["characters"]
    assert (characters["aim"], characters["verdict"]) == ([0.4, 0.6], "missed")
    assert characters["rows"].keys() == {"Ada", "Bo"}
    assert figures["verdicts"]["finished"] == "met"
    assert figures["pieces"][NAME]["offered"] >= 1200
    assert figures["warnings"] == []
    page = html.parse(str(tmp_path / "r.html")).getroot()
    winner = next(iter(characters["rows"]))
    assert f"Too high: {winner} (100%). Make" in page.find_class("verdicts")[0][0].text_content()
    chart = page.get_element_by_id("characters")
    assert [dot.get("cx") for dot in chart.iter("circle")] == ["100.00%", "0.00%"]
    band = chart.find_class("band")[0]
    assert (band.get("x"), band.get("width")) == ("40.00%", "20.00%")


@pytest.mark.parametrize(
    ("flags", "heading"),
    [
        ("--title steam-works --bots steady,random,random", "Shares of prestige"),
        ("--bots random", "Solo scores"),
    ],
)
def test_other_kinds_of_game_have_their_page(flags, heading, tmp_path):
    call_command("simulate", *flags.split(), "--games", "1", "--report", str(tmp_path / "r.html"))
    assert heading in html.parse(str(tmp_path / "r.html")).xpath("//h3/text()")


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--option edition=fusion", "made for edition=classic"),
        ("--bots steady,steady,steady", "enough for 2 seats"),
        ("--title steam-works", "cannot be played"),
        ("--pack none.csv", "Cannot read none.csv"),
        ("--report <i>mine.csv", "name an .html file"),
        ("--report nowhere/r.html", "no folder nowhere"),
        ("--workers 0", "1 to 256 or 'all'"),
        ("--workers many", "1 to 256 or 'all'"),
    ],
)
def test_a_bad_flag_is_refused_before_any_game(mine, flags, message, monkeypatch):
    monkeypatch.delattr(workers, "games")
    with pytest.raises(CommandError, match=message):
        call_command("simulate", *mine, *flags.split())
