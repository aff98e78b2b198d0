"""Answers to `card`, `rules` and `show`, for the mail's game or for whichever title is meant."""

import re

from accounts.models import Player
from games.engines import registry
from games.engines.core.contract import Title
from games.engines.core.errors import Ambiguous, OrderError
from games.engines.core.lines import tidy
from games.engines.core.phrases import listed
from games.errors import RequestError
from games.models import Game
from games.queries import access
from games.queries.names import seat_names
from games.queries.table import card_text
from games.replies.parsing import new_games, reply_text

_WHOSE = re.compile(r"^me (?=\w)|\b(?:machine|invention|devices?|workshop)$")


def card(player: Player, about: Game | None, words: str) -> str:
    if not words:
        raise RequestError("Name the card, as in 'card turbine'.")
    if about:
        return card_text(about, words)
    found, refusals = {}, []
    for title in _likeliest_first(player):
        try:
            found[title.name] = reply_text.default_engine(title.id).card(words)
        except OrderError as error:
            refusals.append(error)
    if not found:
        raise min(refusals, key=lambda error: not isinstance(error, Ambiguous))
    return "\n".join(f"In {name}: {text}" for name, text in found.items())


def rules(player: Player, about: Game | None, words: str) -> str:
    named = new_games.take_title(tidy(words))[0]
    if title := named or (about and registry.find(about.title)):
        return title.rules_in_brief()
    title, *others = _likeliest_first(player)
    asks = listed((f'"rules {other.name.lower()}"' for other in others), "or")
    return title.rules_in_brief() + f"\n\nFor another game, write {asks}." * bool(others)


def seats_named(game: Game, player: Player, words: str) -> list[int]:
    """The seat that a name, or a unique start of one, means. With no name, every rival."""
    if (mine := access.seat_of(game, player)) is None or not game.has_board:
        raise RequestError(f"There is nothing to show until you are playing in {game}.")
    names = seat_names(list(game.seats.select_related("player")))
    asked = _WHOSE.sub("", tidy(words)).strip()
    if asked in ("", "all", "everyone", "rivals"):
        return [number for number in range(len(names)) if number != mine.number] or [mine.number]
    if asked in ("me", "mine"):
        return [mine.number]
    tidied = [tidy(name) for name in names]
    for form in (asked, asked.removesuffix("s")):
        fits = [number for number, name in enumerate(tidied) if name == form]
        fits = fits or [number for number, name in enumerate(tidied) if f" {form}" in f" {name}"]
        if len(fits) == 1:
            return fits
    rivals = (f"'show {name}'" for number, name in enumerate(names) if number != mine.number)
    raise RequestError(
        f"That names no one player. Write {listed(rivals, 'or') or repr('show me')}."
    )


def _likeliest_first(player: Player) -> list[Title]:
    """The title of their most urgent game comes first."""
    first = access.games_of(player).values_list("title", flat=True).first()
    return sorted(registry.TITLES.values(), key=lambda title: title.id != first)
