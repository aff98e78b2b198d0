"""Solo games' scores and personal bests. docs/playing/players.md says which games count."""

from dataclasses import dataclass
from datetime import datetime

from games.engines import registry
from games.engines.core import snapshots
from games.engines.core.contract import Title
from games.engines.core.events import SCORED
from games.engines.core.options import Options
from games.engines.core.phrases import count
from games.models import Game, Seat


@dataclass(frozen=True)
class Best:
    title: Title
    options: Options  # only those that must match for scores to be compared
    used_auto: bool
    score: int
    game: str
    at: datetime
    played: int

    @property
    def label(self) -> str:
        return _label(self.title, self.options, used_auto=self.used_auto)


@dataclass(frozen=True)
class Score:
    points: int
    character: str
    summary: str
    sheet: list[tuple[str | int, ...]]
    is_best: bool
    verdict: str  # how it stands to the player's earlier games


def bests(player_id: int, before: Game | None = None) -> list[Best]:
    """Read from the games themselves, so that there is no second copy to fall out of step."""
    games = Game.objects.filter(
        solo=True, pack_name="", status=Game.Status.FINISHED, seats__player=player_id, seats__bot=""
    )
    if before:
        games = games.filter(finished_at__lte=before.finished_at).exclude(
            finished_at=before.finished_at, pk__gte=before.pk
        )
    groups: dict[tuple[str, str, bool], list[Game]] = {}
    needed = ("name", "title", "options", "used_auto", "result", "finished_at")
    for game in games.only(*needed).order_by("finished_at", "pk"):
        key = game.title, str(_scoring_options(game)), game.used_auto
        groups.setdefault(key, []).append(game)
    return [
        Best(title, _scoring_options(top), top.used_auto, points(top), top.name, at, len(group))
        for _, group in sorted(groups.items())
        for top in [max(group, key=points)]
        if (title := registry.find(top.title)) and (at := top.finished_at)
    ]


def points(game: Game) -> int:
    assert game.result is not None
    return int(game.result["standings"][0]["score"])


def score(game: Game, seat: Seat) -> Score | None:
    if not game.solo or game.result is None:
        return None
    last = game.phases.values_list("events", flat=True).get(number=game.phase_number - 1)
    events = snapshots.load_events(bytes(last)) if last else []
    standing = game.result["standings"][0]
    sheet = [event.facts for event in events if event.kind == SCORED]
    summary = game.in_words(standing["summary"])
    return Score(points(game), standing["character"], summary, sheet, *_verdict(game, seat))


def _verdict(game: Game, seat: Seat) -> tuple[bool, str]:
    if seat.bot or seat.player_id is None:
        return False, "A bot finished this game, so it sets no personal best."
    if game.pack_name:
        return False, "A game with a pack sets no personal best."
    options = _scoring_options(game)
    label = _label(registry.find(game.title), options, used_auto=game.used_auto)
    for best in bests(seat.player_id, before=game):
        if (best.title.id, best.options, best.used_auto) == (game.title, options, game.used_auto):
            if points(game) > best.score:
                return True, f"A new personal best for {label}, up from {best.score}."
            return False, f"Your best for {label} stays at {count(best.score, 'point')}."
    return True, f"Your first score for {label}, and so your personal best."


def _scoring_options(game: Game) -> Options:
    """The options that take one value of several, such as an edition."""
    return {
        option.name: game.options[option.name]
        for option in registry.find(game.title).options
        if option.solo and option.most is None and not option.is_switch
    }


def _label(title: Title, options: Options, *, used_auto: bool) -> str:
    words = [
        option.in_words(options[option.name]) for option in title.options if option.name in options
    ]
    return (", ".join(words) or title.name) + " (with auto or hints)" * used_auto
