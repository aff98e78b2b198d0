"""Runs an installed `rally` from an empty folder, and plays a game of each title to its end."""

import json
import re
import sys
import tempfile
from pathlib import Path
from urllib.parse import urlsplit

from tests.support.servers import wait_for
from tests.support.sites import Site

SOURCE = Path(__file__).resolve().parent.parent
PLAYER = "ada@example.org"
PACKAGES = (
    "rally",
    "operations",
    "moderation",
    "ratings",
    "notifications",
    "mailroom",
    "accounts",
    "games",
    "tournaments",
)
# Where each folder of the source is installed.
FOLDERS = {name: name for name in PACKAGES}
FOLDERS |= {"templates": "rally/templates", "static": "rally/static"}


def check_files(rally: Path) -> None:
    [installed] = rally.parent.parent.glob("lib/python*/site-packages")
    wanted = [
        Path(target, path.relative_to(SOURCE / folder))
        for folder, target in FOLDERS.items()
        for path in (SOURCE / folder).rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    ]
    missing = [str(path) for path in wanted if not (installed / path).is_file()]
    assert not missing, f"The wheel lacks {', '.join(missing)}."
    print(f"All {len(wanted)} files are installed.")


def check_pages(site: Site) -> None:
    owner = site.visitor()
    home = owner.get(site.owner_link)
    assert home.status == 200, f"The owner's link answered {home.status}."

    game = owner.post("/play-now/")
    assert game.status == 200, f"Play now answered {game.status}."
    assert re.fullmatch(r"/g/[^/]+/", urlsplit(game.url).path), f"Play now led to {game.url}."
    assert 'id="table"' in game.text, "The game page has no table."

    files = set(re.findall(r'(?:href|src)="(/static/[^"]+)"', game.text))
    assert any(".css" in path for path in files), "The game page links no stylesheet."
    for path in files:
        assert owner.get(path).status == 200, f"The wheel lacks {path}."
    print(f"It served {game.url} and its {len(files)} static files.")


def play(site: Site, token: str, title: str) -> None:
    def api(path: str, body: object = None):
        status, answer = site.api(token, "POST" if body else "GET", path, body)
        assert status in (200, 201), f"{path} answered {status}: {answer}"
        return answer

    made = api("games", {"title": title, "seats": [{"player": PLAYER}, {"bot": "steady"}]})
    game, advised = f"games/{made['id']}", False

    def our_move_or_the_end():
        seen = api(game)
        return seen if seen["waiting_on_me"] or seen["result"] else None

    while not (seen := wait_for(our_move_or_the_end, f"a turn of {title}"))["result"]:
        if seen["phase"] > 5 and not advised:
            # A hint is the master's, which reads its prices from a file.
            hint = api(f"{game}/orders", {"phase": seen["phase"], "text": "hint"})["hint"]
            assert hint["status"] == "ready", f"The master gave no hint: {hint}"
            advised = True
        assert api(f"{game}/orders", {"phase": seen["phase"], "text": "auto"})["submitted"]
    (site.folder / "record.json").write_text(json.dumps(api(f"{game}/record")))
    done = site.rally("verify", "record.json")
    assert done.returncode == 0, done.stderr
    print(f"It played {title}. {done.stdout.splitlines()[-1]}")


check_files(Path(sys.argv[1]))
with tempfile.TemporaryDirectory() as folder:
    site = Site(folder, command=[sys.argv[1]])
    try:
        check_pages(site.start())
        token = site.add_player(PLAYER, "Ada")
        for title in site.api(token, "GET", "titles")[1]:
            play(site, token, title["id"])
        assert "Traceback" not in site.log(), "The site logged an error."
    except AssertionError:
        print(site.log())
        raise
    finally:
        site.stop()
