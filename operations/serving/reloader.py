"""`rally serve --dev`: run the site as a child process, and restart it when a file changes.

The parent loads no changed code, so it survives a syntax error and starts the site once it is
fixed. Templates restart it too, since processes cache what they have rendered.
"""

import logging
import os
import shlex
import signal
import sys
from pathlib import Path

from django.apps import apps
from django.core.management import CommandError
from django.template import engines

import rally
from operations.serving import processes

_PARENT = "RALLY_RELOADER_PID"


def is_child() -> bool:
    return _PARENT in os.environ


def stop_with_parent() -> None:
    if is_child():
        processes.stop_with(int(os.environ[_PARENT]))


def run() -> None:
    try:
        import watchfiles
    except ImportError:
        raise CommandError(
            "--dev needs the watchfiles package. Run `make dev`, or `pip install watchfiles`."
        ) from None
    os.environ[_PARENT] = str(os.getpid())
    # It would warn of every Ctrl-C, and of restarting a site that has already stopped.
    logging.getLogger("watchfiles").setLevel(logging.ERROR)
    processes.on_hangup(signal.default_int_handler)
    watchfiles.run_process(
        *_source_folders(),
        target=shlex.join([sys.executable, *sys.orig_argv[1:]]),
        target_type="command",
        callback=lambda changes: print(f"{min(changes)[1]} changed. Restarting.", flush=True),
        sigint_timeout=processes.WEB_GRACE_SECONDS + 2,
    )


def _source_folders() -> set[Path]:
    wiring = Path(rally.__file__).parent
    packages = (Path(app.path) for app in apps.get_app_configs())
    templates = (Path(folder) for engine in engines.all() for folder in engine.dirs)
    return {wiring, *templates, *(path for path in packages if path.parent == wiring.parent)}
