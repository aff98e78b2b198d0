"""The `rally` entry point."""

import argparse
import atexit
import gc
import io
import os
import re
import secrets
import shutil
import sys
import tempfile

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, handle_default_options

from rally import __version__, addresses, data_folder, overview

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
    # What starting up makes is kept to the end, so looking through it for garbage is wasted.
    gc.disable()
    atexit.register(gc.freeze)
    arguments = sys.argv[1:] or ["help"]
    if arguments in (["version"], ["--version"]):
        print(f"Rally Post {__version__}")
        return
    standalone = arguments[0] in STANDALONE
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Players' names and chat must not end a command in a locale that lacks their letters.
        sys.stdout.reconfigure(errors="backslashreplace")
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "rally.settings")
    _choose_settings(arguments)
    if arguments[0] == "demo":
        _set_apart()
    if standalone:
        os.environ["SECRET_KEY"] = secrets.token_urlsafe()
    try:
        # Load the settings now: Django would hide a bad value behind "Unknown command".
        folder = settings.RALLY_DATA_DIR
        if not standalone:
            data_folder.make(folder)
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    try:
        django.setup()
        gc.freeze()
        gc.set_threshold(GC_THRESHOLD)
        gc.enable()
        if arguments in (["help"], ["--help"], ["-h"]):
            print(overview.commands())
        else:
            execute_from_command_line(["rally", *arguments])
    except KeyboardInterrupt:
        sys.exit(130)


def _set_apart() -> None:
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
    options = parser.parse_known_args(arguments)[0]
    handle_default_options(options)
    if options.share is not None:
        # People write a network address without its scheme. With none at all, this is refused.
        scheme = "" if "://" in options.share else "http://"
        os.environ[addresses.SHARE] = scheme + options.share.strip()
