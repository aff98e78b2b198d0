import json
import multiprocessing
import os
import re
import signal
import subprocess
import sys
from contextlib import suppress

import pytest
from django.core.management import call_command

from games.engines.core.simulation.survey import batch_of
from games.engines.registry import TITLES, find
from games.management.simulation import workers
from tests import ROOT

pytestmark = pytest.mark.usefixtures("subprocesses")

WORKS = find("steam-works")


@pytest.mark.parametrize("title", TITLES)
def test_workers_give_exactly_the_figures_of_one_process(title, capsys):
    def figures(cores):
        flags = f"--title {title} --bots steady,random --games 3 --json --workers {cores}"
        call_command("simulate", *flags.split())
        return re.sub(r'"seconds": .*', '"seconds": 0,', capsys.readouterr().out)

    alone = figures(1)
    assert json.loads(alone)["games"] == 3
    assert figures(2) == alone
    assert not multiprocessing.active_children()


def test_a_killed_worker_ends_the_run_with_a_reason():
    games = workers.games(WORKS, batch_of(WORKS, {}, ["random"] * 2, 10**9, "killed"), 2)
    next(games)
    multiprocessing.active_children()[0].kill()
    with pytest.raises(workers.WorkerError, match="Try fewer --workers"):
        for _ in games:
            pass
    assert not multiprocessing.active_children()


def test_a_game_that_fails_in_a_worker_is_named():
    broken = batch_of(WORKS, {}, ["random"] * 2, 2, "broken")._replace(options={})
    with pytest.raises(workers.WorkerError, match=r"(?s)Game broken/0 failed.*KeyError"):
        next(workers.games(WORKS, broken, 2))


def test_a_terminal_shows_progress_and_ctrl_c_leaves_nothing_running():
    terminal, far_end = pytest.importorskip("pty").openpty()
    flags = "simulate --title steam-works --bots random,random --games 99999 --workers 2"
    command = [sys.executable, ROOT / "manage.py", *flags.split()]
    process = subprocess.Popen(
        command, stderr=far_end, start_new_session=True, env=os.environ | {"TERM": "xterm"}
    )
    os.close(far_end)
    try:
        shown = b""
        while not re.search(rb"[1-9]\d*/99999", shown):
            shown += os.read(terminal, 4096)
        os.killpg(process.pid, signal.SIGINT)  # as a terminal does
        # The terminal closes only when every process that shares it has gone.
        with suppress(OSError):
            while more := os.read(terminal, 4096):
                shown += more
        assert process.wait() == 130
        assert b"Traceback" not in shown
    finally:
        process.kill()
        os.close(terminal)
