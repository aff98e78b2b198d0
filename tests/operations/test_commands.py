from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.management import CommandError, call_command

from accounts.auth import api_tokens
from accounts.models import Player
from operations import database
from tests.support.servers import free_port


@pytest.fixture(params=["sqlite", "postgres"])
def on_postgres(request):
    return request.param == "postgres"


@pytest.fixture
def add_player(db, monkeypatch, capsys):
    monkeypatch.setattr(database, "migrate", lambda: None)

    def add_player(*args):
        call_command("add_player", *args)
        return capsys.readouterr().out.splitlines()[-1]

    return add_player


def test_add_player_twice_gives_one_player_two_working_tokens(add_player):
    first = add_player("ada@example.org", "--name", "Ada")
    second = add_player("ADA@example.org", "--name", "Countess", "--staff")
    player = Player.objects.get()
    assert api_tokens.authenticate(first) == api_tokens.authenticate(second) == player
    assert (player.name, player.is_staff) == ("Countess", True)


@pytest.mark.parametrize(("email", "name"), [("ada", "Ada"), ("ada@example.org", "A\nda")])
def test_add_player_refuses_a_bad_address_or_name(add_player, email, name):
    with pytest.raises(CommandError, match="No player was added"):
        add_player(email, "--name", name)


def test_several_commands_can_meet_an_empty_database_at_once(on_postgres, make_site, request):
    url = request.getfixturevalue("postgres_server").new_database() if on_postgres else None
    unstarted = make_site(DATABASE_URL=url)
    with ThreadPoolExecutor(3) as pool:
        made = set(pool.map(unstarted.add_player, ["ada@example.org"] * 3, ["Ada"] * 3))
    assert len(made) == 3


def test_a_limit_holds_across_racing_processes(on_postgres, migrated_site, request):
    site = migrated_site(**request.getfixturevalue("postgres_env") if on_postgres else {})
    script = (
        "from datetime import timedelta; from accounts.limits import allow;"
        "print(sum(allow(str(n // 2), limit=3, per=timedelta(hours=1)) for n in range(300)))"
    )
    with ThreadPoolExecutor(3) as pool:
        runs = pool.map(lambda _: site.rally("shell", "-v0", "-c", script), range(3))
    assert sum(int(run.stdout) for run in runs) == 150 * 3


@pytest.mark.parametrize("command", [["worker"], ["clock"], ["serve", "--web-only"]])
def test_a_part_alone_asks_for_redis(make_site, command):
    done = make_site().rally(*command)
    assert (done.returncode, "needs REDIS_URL" in done.stderr) == (1, True)


def test_an_unreachable_database_is_explained(make_site):
    done = make_site(DATABASE_URL=f"postgres://rally@127.0.0.1:{free_port()}/rally").rally("serve")
    assert done.returncode == 1
    assert "Check that PostgreSQL is running" in done.stderr
    assert "Traceback" not in done.stderr
