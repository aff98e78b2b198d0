"""The one place that names the titles."""

from games.engines.core.contract import Title
from games.engines.core.errors import OptionError
from games.engines.steam_works.title import TITLE as STEAM_WORKS
from games.engines.steampunk_rally.title import TITLE as STEAMPUNK_RALLY

TITLES = {title.id: title for title in (STEAMPUNK_RALLY, STEAM_WORKS)}
DEFAULT = STEAMPUNK_RALLY


def find(name: str) -> Title:
    if (title := TITLES.get("-".join(name.lower().replace("_", " ").split()))) is None:
        raise OptionError(f"There is no title '{name}'. Choose from: {', '.join(TITLES)}.")
    return title
