"""A real `rally serve` to test against, and the fixtures that provide one. A pytest plugin."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import urllib.error
import urllib.request
from contextlib import ExitStack, suppress
from http.cookiejar import CookieJar
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode, urljoin

import pytest

from tests import ROOT
from tests.support.servers import (
    PATIENCE,
    MailSink,
    Postgres,
    Redis,
    find_postgres,
    free_port,
    wait_for,
)

RALLY = (sys.executable, str(ROOT / "manage.py"))
NOT_INHERITED = re.compile(
    r"RALLY_.*|(DATABASE|REDIS|EMAIL|IMAP)_URL|SECRET_KEY|DJANGO_SETTINGS_MODULE"
    r"|PYTHON(PATH|DONTWRITEBYTECODE)"
)


class Page(NamedTuple):
    status: int
    url: str
    text: str


class Visitor:
    """Keeps cookies, follows redirects and sends the CSRF token, as a browser does."""

    def __init__(self, base_url):
        self._base_url = base_url
        self._cookies = CookieJar()
        self._opener = urllib.request.build_opener(
            urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor(self._cookies)
        )

    def get(self, path):
        return self.request("GET", path)

    def post(self, path, /, **fields):
        token = next((cookie.value for cookie in self._cookies if cookie.name == "csrftoken"), "")
        body = urlencode({"csrfmiddlewaretoken": token, **fields}, doseq=True)
        return self.request("POST", path, body.encode())

    def request(self, method, path, body=None, headers=None):
        url = urljoin(self._base_url, path)
        request = urllib.request.Request(url, body, headers or {}, method=method)
        try:
            response = self._opener.open(request, timeout=PATIENCE)
        except urllib.error.HTTPError as refusal:
            response = refusal
        with response:
            return Page(response.status, response.url, response.read().decode(errors="replace"))


class Site:
    """A site with its own folder and ports. In `env`, None unsets a variable."""

    def __init__(self, folder, env=None, *, command=RALLY):
        self.folder = Path(folder)
        self.command = command
        ours = {
            "RALLY_DATA_DIR": self.folder / "data",
            "RALLY_PORT": free_port(),
            "RALLY_SMTP_PORT": free_port(),
            **(env or {}),
        }
        if ours.get("EMAIL_URL"):
            ours.setdefault("RALLY_REPLY_DOMAIN", "rally.localhost")
        self.env = {k: v for k, v in os.environ.items() if not NOT_INHERITED.fullmatch(k)}
        self.env |= {name: str(value) for name, value in ours.items() if value is not None}
        self.url = f"http://127.0.0.1:{ours['RALLY_PORT']}"
        self.smtp_port = int(ours["RALLY_SMTP_PORT"] or 0)
        self.owner_link = None
        self.process = None
        self._started = []
        self._log = self.folder / "site.log"
        self._log.touch()

    def start(self, *options):
        """Run `rally serve` and wait for it. Again after a stop, it has the same data and ports."""
        earlier = len(self.log())
        self.process = self.spawn("serve", *options)

        def greeting():
            assert self.process.poll() is None, f"The site stopped as it started:\n{self.log()}"
            return re.search(r"(http\S+\?key=\S+)\n|as the owner again", self.log()[earlier:])

        # It works once, and is None if the owner has signed in before.
        self.owner_link = wait_for(greeting, "the site to greet")[1]
        return self

    def spawn(self, *args):
        """Start another `rally` command, such as `worker`. It shares the log and the stop."""
        with self._log.open("a") as log:
            process = subprocess.Popen(
                [*self.command, *args],
                env=self.env,
                cwd=self.folder,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        self._started.append(process)
        return process

    def stop(self):
        """SIGTERM, as a service manager sends it."""
        try:
            for process in self._started:
                process.terminate()
            for process in self._started:
                process.wait(PATIENCE)
        finally:
            self.kill()

    def kill(self):
        """SIGKILL for every process of the site at once."""
        for process in self._started:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()
        wait_for(lambda: not self.processes(), "the site's processes to end")
        self._started.clear()

    def processes(self):
        """The command line of each of the site's living processes, by process id."""
        return {pid: line for pid, (_, line) in self._table().items()}

    def roles(self):
        """The ids of the living processes, by role.

        On Redis: `supervisor`, `granian`, `web`, `clock`, `receiver`, and each queue's name for its
        worker. Embedded: `granian`, and one `web` that does everything.
        """
        table, found = self._table(), {}
        for pid, (parent, line) in sorted(table.items()):
            if role := self._role(line, forked=table.get(parent, (0, ""))[1] == line):
                found.setdefault(role, []).append(pid)
        return found

    def pids(self, role, count=1):
        """Wait until at least so many processes have this role."""

        def enough():
            found = self.roles().get(role, [])
            return len(found) >= count and found

        return wait_for(enough, f"{count} {role} process(es)")

    def kill_one(self, role, *, which=0, signal_number=signal.SIGKILL):
        """Signal a process of this role, once there is one, and give its id."""
        while True:
            found = self.pids(role)
            pid = found[which % len(found)]
            with suppress(ProcessLookupError):
                os.kill(pid, signal_number)
                return pid

    def _role(self, line, *, forked):
        if "--multiprocessing-fork" in line:
            return "web"
        if not (command := re.search(r" (serve|worker|clock|receive_mail)( .*|)$", line)):
            return None
        name, options = command.groups()
        if name == "serve" and ("--web-only" in options or "REDIS_URL" not in self.env):
            return "web" if forked else "granian"
        if forked:
            return None  # A supervisor's child that has yet to become its own command.
        if queue := re.search(r"--queue[ =](\w+)", options):
            return queue[1]
        return {"clock": "clock", "receive_mail": "receiver"}.get(name, "supervisor")

    def _table(self):
        groups = {process.pid for process in self._started}
        columns = "pid=,ppid=,pgid=,stat=,args="
        listing = subprocess.check_output(["ps", "-Aww", "-o", columns], text=True)
        rows = (line.split(maxsplit=4) for line in listing.splitlines())
        ours = (row for row in rows if int(row[2]) in groups and row[3][0] != "Z")
        return {int(row[0]): (int(row[1]), row[-1]) for row in ours}

    def log(self):
        return self._log.read_text(errors="replace")

    def rally(self, *args):
        """Run a `rally` command to its end with this site's settings; a `CompletedProcess`."""
        return subprocess.run(
            [*self.command, *map(str, args)],
            env=self.env,
            cwd=self.folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=5 * PATIENCE,
        )

    def add_player(self, email, name):
        done = self.rally("add_player", email, "--name", name)
        assert done.returncode == 0, done.stderr
        return done.stdout.splitlines()[-1]

    def api(self, token, method, path, body=None, headers=None):
        """`path` is under /api/v1/ unless it starts with a slash. Non-JSON comes back as text."""
        sent = {"Content-Type": "application/json"}
        if token:
            sent["Authorization"] = f"Bearer {token}"
        data = None if body is None else json.dumps(body).encode()
        page = Visitor(f"{self.url}/api/v1/").request(method, path, data, sent | (headers or {}))
        try:
            return page.status, json.loads(page.text)
        except ValueError:
            return page.status, page.text

    def visitor(self):
        return Visitor(self.url)


@pytest.fixture
def make_site(tmp_path_factory):
    """Makes sites without starting them. Their logs are shown when the test fails."""
    with ExitStack() as cleanup:

        def make(**env):
            site = Site(tmp_path_factory.mktemp("site"), env)
            cleanup.callback(lambda: print(site.log()))
            cleanup.callback(site.stop)
            return site

        yield make


def _migrated(tmp_path_factory, **env):
    """Migrating takes longer than most tests, so it is done once and the result is copied."""
    site = Site(tmp_path_factory.mktemp("migrated"), env)
    done = site.rally("migrate", "--skip-checks")
    assert done.returncode == 0, done.stderr
    return site


@pytest.fixture(scope="session")
def migrated_file(tmp_path_factory):
    return _migrated(tmp_path_factory).folder / "data" / "rally.sqlite3"


@pytest.fixture(scope="session")
def migrated_database(tmp_path_factory, postgres_server):
    _migrated(tmp_path_factory, DATABASE_URL=(url := postgres_server.new_database()))
    return url.rpartition("/")[2]


@pytest.fixture
def migrated_site(make_site, migrated_file):
    """As `make_site`, with the tables already made."""

    def make(**env):
        site = make_site(**env)
        if "DATABASE_URL" not in env:
            (site.folder / "data").mkdir(mode=0o700)
            shutil.copy(migrated_file, site.folder / "data")
        return site

    return make


@pytest.fixture
def start_site(migrated_site):
    return lambda **env: migrated_site(**env).start()


@pytest.fixture
def site(start_site):
    """Embedded: SQLite and built-in workers, with mail going to the local mailbox."""
    return start_site()


@pytest.fixture(scope="session")
def postgres_server():
    if not find_postgres():
        pytest.skip("PostgreSQL is not installed (no initdb on the PATH)")
    server = Postgres()
    yield server
    server.remove()


@pytest.fixture
def redis_server(tmp_path):
    if not shutil.which("redis-server"):
        pytest.skip("Redis is not installed (no redis-server on the PATH)")
    server = Redis(tmp_path)
    yield server
    server.stop()


@pytest.fixture
def postgres_env(postgres_server, redis_server, migrated_database):
    """An empty database and an empty Redis, for `start_site(**postgres_env, ...)`."""
    return {
        "DATABASE_URL": postgres_server.new_database(migrated_database),
        "REDIS_URL": redis_server.url,
    }


@pytest.fixture
def postgres_site(postgres_env, start_site):
    """PostgreSQL and Redis, with the processes of a production site. See `Site.roles`."""
    return start_site(**postgres_env)


@pytest.fixture
def mail_sink():
    sink = MailSink()
    yield sink
    sink.stop()


def _fail_a_skip_in_ci(report):
    if report.skipped and not hasattr(report, "wasxfail") and os.environ.get("CI") == "true":
        report.outcome = "failed"
        report.longrepr = f"{report.longrepr[-1]}. With CI=true nothing may be skipped."
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return _fail_a_skip_in_ci((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return _fail_a_skip_in_ci((yield))


def shell(site, code):
    done = site.rally("shell", "--no-imports", "-c", code)
    assert done.returncode == 0, done.stderr
    return done.stdout
