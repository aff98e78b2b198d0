"""Divide a reply among the games that it names."""

from collections import Counter
from collections.abc import Collection
from functools import partial
from typing import Any

from accounts.models import Player
from games.engines import registry
from games.engines.core.free_text import answers
from games.engines.core.phrases import listed
from games.errors import RequestError
from games.models import Game
from games.queries import access
from games.queries.outcome import Report
from games.replies import host_requests
from games.replies.parsing import game_headings, reply_text
from games.replies.parsing.reply_text import Block

_GAMES_SEARCHED = 200


def resolve_short_answer(
    text: str, shown: dict[str, Any], offered: list[str], writer: Collection[str]
) -> str:
    """Turn "2" or "yes" into its orders, if the mail asked a question or listed moves."""
    if offered:
        return answers.answered(text, offered, reply_text.default_engine())
    match list(shown.values()):
        case [{"suggested": suggestion} as facts] if not facts.get("offered"):
            text = answers.accepted(text, suggestion, writer)
    for key in ("offered", "listed") if len(shown) == 1 else ("offered",):
        asking = {name: facts[key] for name, facts in shown.items() if facts.get(key)}
        if len(asking) == 1 and (game := Game.objects.filter(name__in=asking).first()):
            engine, options = reply_text.default_engine(game.title), asking[game.name]
            if key == "listed":
                return answers.pointed_at(text, dict(options), engine)
            heading = f"game {game}: " if len(shown) > 1 else ""
            return answers.answered(text, [heading + option for option in options], engine)
    return text


def split(
    text: str, player: Player, shown: list[str], report: Report
) -> tuple[dict[Game | None, Block], str]:
    """Each game's block, and the first line that may be a move but belongs to no game."""
    games = list(access.games_of(player)[:_GAMES_SEARCHED])
    others = [game.name for game in games if game.status != Game.Status.FINISHED]
    # The player's list leaves these out, but orders for one must be told what became of it.
    games += Game.objects.filter(name__in=shown, status=Game.Status.CANCELLED)
    titles = _title_patterns([g for g in games if g.name in shown]) if len(shown) > 1 else {}
    names_someone = partial(host_requests.names_someone, player, games, shown)
    known = game_headings.KnownGames(shown, sorted(set(others) - set(shown)), titles, names_someone)
    first, *named = reply_text.blocks(text, known)
    own = Game.objects.filter(name=shown[0]).first() if len(shown) == 1 else None
    by_game: dict[Game | None, Block] = {}
    if not named or _asks_anything(first):
        by_game[own] = first
    unplaced = [first.text] if None in by_game and reply_text.might_be_a_move(first.text) else []
    for block in named:
        try:
            game = _find(block.game, games, shown)
        except RequestError as error:
            report.notes.append(f'Nothing under "game {block.game}" was applied. {error}')
            unplaced += [block.text] * reply_text.might_be_a_move(block.text)
            continue
        # A signature such as "Robin" may look like a game's name, but has nothing under it.
        expected = game and game.name in shown and (block.lines or len(named) == 1)
        if expected or _asks_anything(block):
            by_game.setdefault(game, Block()).extend(block)
            unplaced += [block.text] * (game is None and reply_text.might_be_a_move(block.text))
    return by_game or {own: first}, next(iter(unplaced), "").partition("\n")[0]


def _title_patterns(shown: list[Game]) -> dict[str, str]:
    """A game can be called by its title, if the mail showed no other game of that title."""
    found, counts = {}, Counter(game.title for game in shown)
    for game in (game for game in shown if counts[game.title] == 1):
        title = registry.find(game.title)
        names = [title.name.replace(" ", " ?"), title.name.split()[-1], *title.nicknames]
        found["|".join(names)] = game.name
    return found


def _asks_anything(block: Block) -> bool:
    if block.requests or block.misses or block.clarifications or block.intents:
        return True
    return any(reply_text.transcript(block.text)) or reply_text.might_be_a_move(block.text)


def _find(name: str, games: list[Game], shown: list[str]) -> Game | None:
    """By its whole name, or by a part of it. The games that the mail showed are tried first."""
    if name == game_headings.UNKNOWN_GAME:
        return None
    alike = [game for game in games if name in game.name]
    exact = [game for game in alike if game.name == name]
    fits = exact or [game for game in alike if game.name in shown] or alike
    if len(fits) == 1:
        return fits[0]
    if fits:
        raise RequestError(f"It could be {listed((g.name for g in fits[:8]), 'or')}. Say which.")
    yours = listed(game.name for game in games[:8] if game.status in Game.LIVE)
    raise RequestError("You have no such game." + (f" Yours include {yours}." if yours else ""))
