import json
from statistics import mean, median
from time import perf_counter
from typing import IO, Any, cast

from django.core.management import BaseCommand, CommandError, CommandParser
from rich.console import Console
from rich.progress import track
from rich.table import Column, Table

from games.engines import registry
from games.engines.core.errors import OptionError
from games.engines.core.phrases import listed
from games.engines.core.simulate import Tally, simulate


class Command(BaseCommand):
    help = "Play bots against each other, with no database, and show who won."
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
        parser.add_argument("--json", action="store_true", help="print the figures as JSON")

    def handle(self, *args: Any, title: str, bots: str, games: int, **flags: Any) -> None:
        if games < 1:
            raise CommandError(f"--games must be 1 or more, not {games}.")
        names = [name.strip().lower() for name in bots.split(",") if name.strip()]
        options = dict(map(_option, flags["option"]))
        try:
            run = simulate(registry.find(title), options, names, games, str(flags["seed"]))
        except OptionError as error:
            raise CommandError(str(error)) from error
        tally, started = Tally(), perf_counter()
        scores: list[int] = []
        errors = Console(stderr=True)
        for seating, played in track(run, "Playing", total=games, console=errors):
            tally.add(seating, played)
            if len(seating) == 1:
                scores.append(played.result.standings[0].score)
        seconds = perf_counter() - started
        if flags["json"]:
            self.stdout.write(json.dumps(_figures(tally, seconds) | _scores(scores), indent=2))
        else:
            console = Console(file=cast(IO[str], self.stdout))
            console.print(*_tables(tally, names, seconds, scores))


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


def _figures(tally: Tally, seconds: float) -> dict[str, object]:
    return {
        "games": tally.games,
        "finished": tally.finished,
        "steps": tally.steps,
        "seconds": round(seconds, 3),
        "median_rounds": tally.median_rounds,
        "waits_per_round": tally.waits_per_round,
        "win_share_by_bot": tally.win_share_by_bot,
        "win_rate_by_character": tally.win_rate_by_character,
    }


def _scores(scores: list[int]) -> dict[str, float]:
    """Only solo games have any."""
    if not scores:
        return {}
    return {"mean_score": mean(scores), "median_score": median(scores), "best_score": max(scores)}


def _tables(tally: Tally, names: list[str], seconds: float, scores: list[int]) -> list[Table]:
    totals = _table("Games", f"{tally.games:,}")
    totals.add_row("Finished by the rules", f"{tally.finished:,}")
    totals.add_row("Median rounds", f"{tally.median_rounds:g}")
    totals.add_row("Waits a round", f"{tally.waits_per_round:.2f}")
    totals.add_row("Steps", f"{tally.steps:,}")
    totals.add_row("Seconds", f"{seconds:.1f}")
    for name, figure in _scores(scores).items():
        totals.add_row(name.replace("_", " ").capitalize(), f"{round(figure, 1):g}")
    if scores:
        return [totals]
    bots = _table("Bot", "Seats", "Share of wins")
    for bot, share in tally.win_share_by_bot.items():
        bots.add_row(bot, str(names.count(bot)), f"{share:.1%}")
    characters = _table("Character", "Games", "Win rate")
    for name, rate in sorted(tally.win_rate_by_character.items(), key=lambda row: -row[1]):
        characters.add_row(name, f"{tally.character_games[name]:,}", f"{rate:.1%}")
    return [totals, bots, characters]


def _table(label: str, *figures: str) -> Table:
    return Table(label, *(Column(heading, justify="right") for heading in figures))
