from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from games.engines import registry
from games.engines.core.errors import OptionError
from games.engines.core.packs import PackError
from games.packs import pack_files


class Command(BaseCommand):
    help = "Write a built-in set of cards as a spreadsheet, to edit into a card pack."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        sets = (
            f"{t.id} has {', '.join(t.packs.sets)}" for t in registry.TITLES.values() if t.packs
        )
        parser.add_argument("set", metavar="SET", help="; ".join(sets))
        parser.add_argument("file", type=Path, metavar="FILE", help="ending in .xlsx or .csv")
        parser.add_argument("--title", default=registry.DEFAULT.id)
        parser.add_argument("--force", action="store_true", help="replace the file if it exists")

    def handle(self, *args: Any, **options: Any) -> None:
        path = options["file"]
        if (ending := path.suffix.lower()) not in (".csv", ".xlsx"):
            raise CommandError(f"{path} names no kind of spreadsheet. End it in .xlsx or .csv.")
        try:
            title = registry.find(options["title"])
            document = pack_files.built_in_set(title, options["set"].lower())
            data = pack_files.export_pack(title, document, "csv" if ending == ".csv" else "xlsx")
            # The file of that name may hold an evening's typing.
            with path.open("wb" if options["force"] else "xb") as file:
                file.write(data)
        except (OptionError, PackError) as error:
            raise CommandError(str(error)) from error
        except FileExistsError as error:
            raise CommandError(f"{path} exists. Choose another name, or add --force.") from error
        except OSError as error:
            raise CommandError(f"Cannot write {path}: {error.strerror}. Check the path.") from error
        self.stdout.write(f"Wrote {path}. Edit it, then check it with: rally check_pack {path}")
