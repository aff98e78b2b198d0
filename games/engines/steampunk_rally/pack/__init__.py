"""The race's content as one spreadsheet. docs/playing/packs.md has its format and checks."""

from games.engines.core.packs import Packs
from games.engines.steampunk_rally.content.box import built_in
from games.engines.steampunk_rally.pack.editions import SETS
from games.engines.steampunk_rally.pack.help_sheet import help_sheet
from games.engines.steampunk_rally.pack.reader import read, summary
from games.engines.steampunk_rally.pack.writer import write

PACKS = Packs(
    sets=SETS, built_in=built_in, read=read, summary=summary, write=write, help=help_sheet
)
