import json
import stat
from concurrent.futures import ThreadPoolExecutor

import pytest

import rally
from rally.config import data_folder


@pytest.fixture
def read_settings(make_site):
    def read(*names, **env):
        script = f"print(json.dumps([getattr(settings, name) for name in {names}]))"
        imports = "import json; from django.conf import settings"
        done = make_site(**env).rally("shell", "--no-imports", "-v0", "-c", f"{imports}; {script}")
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    return read


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("RALLY_PORT", "eighty"),
        ("RALLY_PORT", "70000"),
        ("RALLY_HOST", "localhost:8000"),
        ("RALLY_BASE_URL", "play.example.org"),
        ("RALLY_BASE_URL", "https://example.org/rally"),
        ("RALLY_FROM_EMAIL", "Rally Post"),
        ("RALLY_REPLY_DOMAIN", "post@example.org"),
        ("RALLY_SWEEP_SECONDS", "nan"),
        ("RALLY_DATA_DIR", "/dev/null/data"),
        ("DATABASE_URL", "mysql://me:hunter2@localhost/rally"),
        ("DATABASE_URL", "postgres://me:hunter2@localhost"),
        ("REDIS_URL", "localhost:6379"),
        ("EMAIL_URL", "smtp://me:hunter2@localhost:port"),
    ],
)
def test_a_bad_value_gets_one_line_that_names_it_and_hides_passwords(make_site, name, value):
    done = make_site(**{name: value}).rally("check")
    assert done.returncode == 1
    [line] = done.stderr.splitlines()
    assert name in line
    assert "hunter2" not in line


def test_a_public_address_sets_the_hosts_the_origin_and_secure_cookies(read_settings):
    hosts, origins, secure = read_settings(
        "ALLOWED_HOSTS",
        "CSRF_TRUSTED_ORIGINS",
        "SESSION_COOKIE_SECURE",
        RALLY_BASE_URL="https://Play.example.org/",
    )
    assert hosts == ["play.example.org", "localhost", "127.0.0.1", "[::1]"]
    assert origins == ["https://play.example.org"]
    assert secure


def test_a_mail_url_may_hold_tls_and_an_escaped_password(read_settings):
    names = ("EMAIL_PORT", "EMAIL_USE_TLS", "EMAIL_HOST_PASSWORD", "RALLY_LOCAL_MAILBOX")
    found = read_settings(*names, EMAIL_URL="smtp+tls://me:p%40ss@localhost")
    assert found == [587, True, "p@ss", False]


def test_racing_starts_agree_on_one_private_secret_key(tmp_path):
    folder = tmp_path / "data"
    with ThreadPoolExecutor(8) as pool:
        keys = set(pool.map(data_folder.secret_key, [folder] * 8))
    assert len(keys) == 1
    assert [stat.S_IMODE(path.stat().st_mode) for path in folder.iterdir()] == [0o600]


def test_a_command_that_needs_no_database_makes_no_data_folder(make_site):
    site = make_site()
    for command in ("simulate", "verify", "read_reply"):
        site.rally(command, "--help")
    listed = site.rally("help").stdout
    assert "add_player       Make a verified account" in listed
    assert "flush" not in listed
    assert site.rally("--version").stdout == f"Rally Post {rally.__version__}\n"
    assert not (site.folder / "data").exists()


def test_the_tests_settings_keep_a_command_out_of_the_real_data_folder(make_site):
    site = make_site()
    assert site.rally("check", "--settings", "tests.settings").returncode == 0
    assert not (site.folder / "data").exists()
