import json
import os
import shlex
from contextlib import closing
from pathlib import Path
from time import perf_counter
from typing import IO, Any, cast

from django.core.management import BaseCommand, CommandError, CommandParser
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from games.engines import registry
from games.engines.core.contract import Title
from games.engines.core.errors import OptionError
from games.engines.core.phrases import listed
from games.engines.core.simulation.survey import Batch, Survey, batch_of
from games.management import files
from games.management.simulation import as_json, as_page, as_text, workers
from games.management.simulation.outcome import SimulationRun

REPORT = "balance.html"


class Command(BaseCommand):
    help = "Play bots against each other, with no database, and show how fair the games were."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        titles = f"{listed(registry.TITLES, 'or')} (default: %(default)s)"
        parser.add_argument("--title", default=registry.DEFAULT.id, help=titles)
        parser.add_argument(
            "--bots",
            default="steady,steady,steady,steady",
            metavar="A,B,C",
            help="one for each seat; they move round a seat each game, and one alone plays solo "
            "if the title can (default: four steady)",
        )
        parser.add_argument("--games", type=int, default=100, help="default: %(default)s")
        parser.add_argument("--seed", default="1", help="the same seed gives the same games")
        parser.add_argument(
            "--option",
            action="append",
            default=[],
            metavar="NAME=VALUE",
            help=f"a game option; may be repeated. {_options_by_title()}",
        )
        parser.add_argument("--pack", type=Path, metavar="PATH", help="a card pack, CSV or xlsx")
        parser.add_argument(
            "--workers",
            default="1",
            metavar="N",
            help="how many cores to use, or 'all'; the figures are the same (default: 1)",
        )
        parser.add_argument("--json", action="store_true", help="print the figures as JSON")
        parser.add_argument(
            "--report",
            nargs="?",
            const=Path(REPORT),
            type=Path,
            metavar="FILE",
            help=f"also write a page with charts (default: {REPORT})",
        )
        parser.add_argument("--check", action="store_true", help="exit 1 if an aim is missed")

    def handle(self, *args: Any, bots: str, games: int, **flags: Any) -> None:
        if games < 1:
            raise CommandError(f"--games must be 1 or more, not {games}.")
        names = [name.strip().lower() for name in bots.split(",") if name.strip()]
        options, cores = dict(map(_option, flags["option"])), _workers(str(flags["workers"]))
        report, path = flags["report"], flags["pack"]
        if report:
            _check_writable(report)
        try:
            title = registry.find(flags["title"])
            pack = files.read_pack(title, path) if path else None
            batch = batch_of(title, options, names, games, str(flags["seed"]), pack)
            started = perf_counter()
            survey = _play(title, batch, cores)
        except (OptionError, workers.WorkerError) as error:
            raise CommandError(str(error)) from error
        seconds = perf_counter() - started
        outcome = SimulationRun(title, batch, survey, seconds, path.name if path else "")
        if flags["json"]:
            self.stdout.write(json.dumps(as_json.figures(outcome), indent=2))
        else:
            self.stdout.ending = ""
            console = Console(file=cast(IO[str], self.stdout), markup=False, emoji=False)
            for part in as_text.summary(outcome):
                console.print(part, highlight=False)
        if report:
            self._write(report, as_page.page(outcome, _again(outcome, flags["option"])))
        missed = [line.heading for line in outcome.lines if line.verdict == "missed"]
        if flags["check"] and missed:
            raise CommandError(f"Missed: {'; '.join(missed)}.")

    def _write(self, path: Path, page: str) -> None:
        try:
            path.write_text(page, encoding="utf-8", errors="replace")
        except OSError as error:
            raise CommandError(f"Cannot write {path}: {error.strerror}. Name another.") from error
        self.stderr.write(f"Wrote {path}. Open it in a browser.", style_func=str)


def _play(title: Title, batch: Batch, cores: int) -> Survey:
    survey, errors = Survey(), Console(stderr=True)
    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    progress = Progress(*columns, console=errors, disable=not errors.is_terminal)
    with progress, closing(workers.games(title, batch, cores)) as games:
        bar = progress.add_task("Playing", total=batch.games)
        for game in games:
            survey.add(batch, game)
            progress.advance(bar)
    return survey


def _options_by_title() -> str:
    return " ".join(
        f"{title.id} has {listed(['preset'] * bool(title.presets) + names)}."
        for title in registry.TITLES.values()
        if (names := [option.name for option in title.options])
    )


def _option(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise CommandError(f"Write --option as NAME=VALUE, not '{text}'.")
    return name, value


def _workers(text: str) -> int:
    if text.strip().lower() == "all":
        return workers.cores()
    if not (text.strip().isdecimal() and 1 <= int(text) <= workers.MOST_WORKERS):
        raise CommandError(f"--workers takes 1 to {workers.MOST_WORKERS} or 'all', not '{text}'.")
    return int(text)


def _check_writable(path: Path) -> None:
    """Check this before the games, which may take an hour."""
    if path.suffix.lower() not in (".html", ".htm") or os.path.isdir(path):
        raise CommandError(f"--report writes a page, so name an .html file, not '{path}'.")
    if not os.path.isdir(path.parent):
        raise CommandError(f"There is no folder {path.parent}. Make it, or name another.")
    if not os.access(path if os.path.exists(path) else path.parent, os.W_OK):
        raise CommandError(f"You may not write to {path}. Name another file.")


def _again(outcome: SimulationRun, options: list[str]) -> str:
    """The command for the same games. A page may be passed on, so it shows no folder."""
    batch = outcome.batch
    words = ["rally", "simulate", "--title", outcome.title.id, "--bots", ",".join(batch.bots)]
    words += ["--games", str(batch.games), f"--seed={batch.seed}"]
    words += [word for option in options for word in ("--option", option)]
    words += ["--pack", outcome.pack] * bool(outcome.pack)
    return shlex.join([*words, "--workers", "all", "--report"])
