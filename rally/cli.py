"""The `rally` entry point."""

import argparse
import atexit
import gc
import os
import re
import secrets
import shutil
import sys
import tempfile
from pathlib import Path
from textwrap import fill

import django
from django.conf import settings
from django.core import management
from django.core.exceptions import ImproperlyConfigured
from django.db import DatabaseError

from operations import output
from rally import __version__
from rally.config import addresses, data_folder, development

# These read only their arguments, so they work where no data folder can be made.
STANDALONE = {
    "simulate",
    "verify",
    "read_reply",
    "read_entrants",
    "check_pack",
    "export_pack",
    "help",
    "--help",
    "-h",
}
# Pages and bots make many small objects and few cycles, which the default of 700 scans too often.
GC_THRESHOLD = 50_000
_OF_A_REAL_SITE = re.compile(
    r"(DATABASE|REDIS|EMAIL|IMAP)_URL|SECRET_KEY|ANYMAIL_.*|RALLY_(?!PORT$|SMTP_PORT$|HOST$).*"
)


def main() -> None:
    output.make_safe()
    try:
        _run(sys.argv[1:] or ["help"])
    except KeyboardInterrupt:
        sys.exit(130)
    except (ImproperlyConfigured, DatabaseError, OSError) as error:
        if "--traceback" in sys.argv:
            raise
        sys.exit(_explained(error))


def _explained(error: Exception) -> str:
    if isinstance(error, DatabaseError):
        # It imports Celery, which only a command that uses the database should wait for.
        from operations import database
        from rally import logs

        return logs.scrub(database.explain(error))
    if not isinstance(error, OSError):
        return str(error)
    if error.filename and Path(str(error.filename)).is_relative_to(settings.RALLY_DATA_DIR):
        return str(data_folder.unusable(settings.RALLY_DATA_DIR, error))
    cause = f"{error.strerror or error}{f' ({error.filename})' if error.filename else ''}"
    return f"Cannot go on: {cause}. Mend that, or add --traceback to see where it happened."


def _run(arguments: list[str]) -> None:
    # What starting up makes is kept to the end, so looking through it for garbage is wasted.
    gc.disable()
    atexit.register(gc.freeze)
    if arguments in (["version"], ["--version"]):
        print(f"Rally Post {__version__}")
        return
    standalone = arguments[0] in STANDALONE
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "rally.settings")
    _choose_settings(arguments)
    if arguments[0] == "demo":
        _isolate_demo()
    if standalone:
        os.environ["SECRET_KEY"] = secrets.token_urlsafe()
    # Load the settings now: Django would hide a bad value behind "Unknown command".
    folder = settings.RALLY_DATA_DIR
    if not standalone:
        data_folder.make(folder)
    django.setup()
    gc.freeze()
    gc.set_threshold(GC_THRESHOLD)
    gc.enable()
    if arguments in (["help"], ["--help"], ["-h"]):
        print(_help())
    else:
        management.execute_from_command_line(["rally", *arguments])


def _help() -> str:
    """The site's own commands, without the many that Django brings."""
    lines = ["Usage: rally COMMAND", ""]
    for name, app in sorted(management.get_commands().items()):
        if app in ("operations", "games", "tournaments"):
            text = management.load_command_class(app, name).help
            lines.append(fill(text, 80, initial_indent=f"  {name:<17}", subsequent_indent=" " * 19))
    more = "`rally help COMMAND` gives its options. `rally help --commands` lists Django's too."
    return "\n".join([*lines, "", more])


def _isolate_demo() -> None:
    """Give the demo a folder of its own, and none of a real site's database, broker or mail."""
    for name in list(os.environ):
        if _OF_A_REAL_SITE.fullmatch(name):
            del os.environ[name]
    folder = tempfile.mkdtemp(prefix="rally-demo-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    os.environ["RALLY_DATA_DIR"] = folder


def _choose_settings(arguments: list[str]) -> None:
    """These options shape the settings, which are loaded before a command reads its own."""
    parser = argparse.ArgumentParser("rally", add_help=False, allow_abbrev=False)
    parser.add_argument("--settings")
    parser.add_argument("--pythonpath")
    parser.add_argument("--share", nargs="?", const="")
    parser.add_argument("--dev", action="store_true")
    options = parser.parse_known_args(arguments)[0]
    management.handle_default_options(options)
    # Only the flag turns debug pages on, never a variable left in the environment.
    os.environ.pop(development.FLAG, None)
    if options.dev and arguments[0] == "serve":
        os.environ[development.FLAG] = "1"
    if options.share is not None:
        # People write a network address without its scheme. With none at all, this is refused.
        scheme = "" if "://" in options.share else "http://"
        os.environ[addresses.SHARE] = scheme + options.share.strip()
