"""The one place that names each title's presenter."""

from collections.abc import Callable
from typing import Any

from games.engines.core.contract import AnyEngine, Title
from games.presenters.core.contract import AnyPresenter
from games.presenters.steam_works.presenter import WorksPresenter
from games.presenters.steampunk_rally.presenter import RallyPresenter

# By title id. Each takes its own title's kind of engine.
PRESENTERS: dict[str, Callable[[Any], AnyPresenter]] = {
    "steampunk-rally": RallyPresenter,
    "steam-works": WorksPresenter,
}


def presenter(title: Title, engine: AnyEngine | None = None) -> AnyPresenter:
    """With no engine, it presents all the content that a new game is offered."""
    return PRESENTERS[title.id](engine or title.fullest_engine())


def folder(title: Title) -> str:
    """The name of the title's folder of templates, and of its stylesheets."""
    return title.id.replace("-", "_")
