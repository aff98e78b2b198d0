"""A whole game so far as one viewer may see it, with the table's chat in place."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby

from accounts.models import Player
from games.engines.core import snapshots
from games.models import Game, Seat
from games.queries import history


@dataclass(frozen=True)
class Entry:
    """One phase: what was said while it was open, then what came of it."""

    number: int
    round: int
    chapter: history.Chapter
    chat: list[history.ChatLine]
    resolved_at: datetime | None


@dataclass(frozen=True)
class Round:
    number: int  # 0 for setting up
    entries: list[Entry]

    @property
    def chapter(self) -> history.Chapter:
        """The whole round, in the order in which it was played."""
        entries = sorted(self.entries, key=lambda entry: entry.number)
        told = [told for entry in entries for told in entry.chapter.told]
        return history.Chapter(history.round_name(self.number), told, in_turns=True)


def rounds(
    game: Game,
    viewer: Seat | None,
    names: Sequence[str],
    *,
    newest_first: bool,
    reader: Player,
) -> list[Round]:
    entries = _entries(game, viewer.number if viewer else None, names, reader)
    ordered = entries[::-1] if newest_first else entries
    return [Round(n, list(group)) for n, group in groupby(ordered, lambda entry: entry.round)]


def _entries(game: Game, me: int | None, names: Sequence[str], reader: Player) -> list[Entry]:
    chat = defaultdict(list)
    remarks = game.remarks.visible_to(reader)
    for remark in remarks.select_related("seat", "speaker", "about", "other").order_by("pk"):
        chat[max(remark.phase_number, 1)].append(history.chat_line(remark, names, reader))
    entries = []
    for phase in game.phases.filter(number__lte=game.phase_number).order_by("number"):
        events = [] if phase.events is None else snapshots.load_events(bytes(phase.events))
        chapter = history.Chapter(phase.label, history.describe_events(game, events, names, me))
        round_ = history.round_of(game, phase)
        entries.append(Entry(phase.number, round_, chapter, chat[phase.number], phase.resolved_at))
    return entries
