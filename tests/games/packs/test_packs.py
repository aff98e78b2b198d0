"""Card packs on the site. The reader has tests of its own."""

import csv
import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.test import Client

from games.models import Content, Game, Pack
from games.packs import pack_files, uploads
from tests.support import packs
from tests.support.packs import edited, upload
from tests.support.people import play_until

NAME = "<b id=planted>Ada's box</b>"


@pytest.fixture(autouse=True)
def no_trial(monkeypatch):
    """The reader's race between bots takes a second for each upload."""
    monkeypatch.setattr("games.engines.steampunk_rally.pack.trial.check", lambda *args: None)


@pytest.fixture
def pack(ada):
    assert upload(ada, edited(ada), name=NAME).status_code == 302
    return Pack.objects.get()


def test_a_game_keeps_its_pack_through_replacement_and_deletion(
    ada, bea, person, pack, short_races, tmp_path
):
    short_races(1)
    cleo, game = person("Cleo"), ada.host(bea, pack=pack.pk)
    assert "a player's own cards" in bea.mail("invitation").get_body(["plain"]).get_content()
    link = f"/join/{game.seats.get(number=1).key}/"
    for page in (ada.browser.get(pack.get_absolute_url()), Client().get(f"{link}cards/")):
        assert "Zeppelin Kettle" in page.text
        assert NAME not in page.text
    lobby = bea.browser.get(f"/g/{game}/").text
    assert ("See the cards" in lobby, NAME in lobby) == (True, False)
    bea.api("POST", f"games/{game.pk}/join")
    assert Client().get(f"{link}cards/").status_code == 404
    for path in ("", "pack.csv", "replace/"):
        assert bea.browser.get(f"/packs/{pack.pk}/{path}").status_code == 404
    assert bea.browser.post(f"/packs/{pack.pk}/delete/").status_code == 404
    assert bea.api("POST", "games", bea.table_with() | {"pack": pack.pk}).status_code == 422
    assert cleo.browser.get(f"/g/{game}/cards/").status_code == 404
    assert cleo.api("GET", f"games/{game.pk}/content").status_code == 404

    replaced = upload(ada, edited(ada, "Other Kettle"), f"/packs/{pack.pk}/replace/")
    assert replaced.status_code == 302, replaced.context["problems"]
    assert b"Other Kettle" in ada.browser.get(f"/packs/{pack.pk}/pack.csv").content
    assert Pack.objects.get().name == NAME
    ada.browser.post(f"/packs/{pack.pk}/delete/")
    assert (Pack.objects.count(), Content.objects.get()) == (0, game.content)
    assert "Zeppelin Kettle" in bea.browser.get(f"/g/{game}/cards/", {"q": "kettle"}).text

    play_until(game, [ada, bea], "finished")
    assert not game.rated
    (record := tmp_path / "record.json").write_bytes(ada.api("GET", f"games/{game}/record").content)
    call_command("verify", record, stdout=(said := io.StringIO()))
    assert "to the same result" in said.getvalue()
    bea.browser.post(f"/g/{game}/rematch/")
    again = game.rematches.get()
    assert (again.content, again.pack_name) == (game.content, NAME)
    ada.browser.post("/profile/delete/", {"word": "delete"})
    assert set(Game.objects.values_list("pack_name", flat=True)) == {"Unnamed"}


def test_what_a_pack_cannot_serve_is_refused_before_anyone_is_invited(ada, bea, pack):
    form = {"pack": pack.pk, "friends": bea.email, "open_seats": 0, "bots": 0, "bot": "steady"}
    assert "made for Classic" in ada.browser.post("/new/", form | {"preset": "red-planet"}).text
    assert "is private" in ada.browser.post("/new/", form | {"listing": "listed"}).text
    rows = list(csv.reader(io.StringIO(edited(ada).decode("utf-8-sig"))))
    cockpits = [row for row in rows if row[0] == "cockpit"]
    gone = {row[rows[0].index("Inventor")] for row in cockpits[2:]}
    csv.writer(few := io.StringIO()).writerows(row for row in rows if not gone & set(row))
    assert upload(ada, few.getvalue().encode(), f"/packs/{pack.pk}/replace/").status_code == 302
    assert "enough for 2 seats" in ada.browser.post("/new/", form | {"bots": 1}).text
    assert not Game.objects.exists()
    ada.browser.post("/solo/", {"pack": pack.pk})
    assert Game.objects.get().pack_name == NAME


@pytest.mark.slow(reason="whole games")
def test_a_short_express_race_is_played_with_a_packs_own_cards_and_track(ada, bea):
    assert upload(ada, packs.as_csv(packs.pack(*packs.track())).encode()).status_code == 302
    form = {"pack": Pack.objects.get().pk, "friends": bea.email, "open_seats": 0, "bots": 0}
    form |= {"bot": "steady", "preset": "classic", "express": "on", "length": "short"}
    ada.browser.post("/new/", form)
    game = Game.objects.get()
    bea.api("POST", f"games/{game.pk}/join")
    assert game.pack_name
    assert (game.options["express"], game.options["length"]) == ("on", "short")
    play_until(game, [ada, bea], "finished")
    assert game.status == Game.Status.FINISHED


def test_a_bad_upload_names_the_row_column_and_cause(ada):
    rows = list(csv.reader(io.StringIO(edited(ada).decode("utf-8-sig"))))
    rows[5][0] = "<i id=planted>"
    csv.writer(bad := io.StringIO()).writerows(rows)
    page = upload(ada, bad.getvalue().encode(), name="Mine").text
    assert f"Row 6, column “{rows[0][0]}”" in page
    assert ('value="Mine"' in page, "<i id=planted>" in page) == (True, False)
    assert not Pack.objects.exists()


def test_uploads_are_limited_in_size_rate_and_number(ada, pack, monkeypatch):
    assert "Choose a file" in ada.browser.post("/packs/").text
    assert upload(ada, b"x" * 2 * pack_files.MAX_BYTES).status_code == 413
    strict = Client(enforce_csrf_checks=True)
    strict.force_login(ada.player)
    assert {strict.post(p).status_code for p in ("/packs/", f"/packs/{pack.pk}/replace/")} == {403}
    monkeypatch.setattr(uploads, "MAX_PACKS", 1)
    assert "Delete or replace one" in upload(ada, b"x").text
    monkeypatch.setattr(uploads, "UPLOADS_AN_HOUR", 2)
    assert "Not saved" in upload(ada, b"x", f"/packs/{pack.pk}/replace/").text
    assert "Try again later" in upload(ada, b"x", f"/packs/{pack.pk}/replace/").text


def test_packs_share_content_and_go_with_their_account(ada, bea, pack):
    workbook = ada.browser.get(f"/packs/{pack.pk}/pack.xlsx").content
    bea.browser.post("/packs/", {"file": SimpleUploadedFile("From Ada.xlsx", workbook)})
    assert [found["name"] for found in bea.api("GET", "packs").json()] == ["From Ada"]
    assert "Zeppelin Kettle" in str(ada.browser.get("/profile/export.json").json()["packs"])
    for one, left in ((ada, 1), (bea, 0)):
        assert Content.objects.count() == 1
        one.browser.post("/profile/delete/", {"word": "delete"})
        assert (Pack.objects.count(), Content.objects.count()) == (left, left)
