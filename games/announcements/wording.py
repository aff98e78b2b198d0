"""An announcement with its people and arguments: stored as JSON, and put into words."""

from collections.abc import Mapping
from datetime import UTC, datetime
from string import Formatter
from typing import Any

from accounts.hours import Hours
from accounts.models import FORMER_PLAYER, Player
from games.announcements.kinds import TOURNAMENT_SENTENCES, Kind
from games.engines import registry
from games.engines.core.options import Options, described
from games.engines.core.phrases import fill
from games.pace import Pace

# A mail of the first kind says all that a chat line of the second does.
_INCLUDES = {
    Kind.PAUSE_QUESTION: Kind.PAUSE_ASKED,
    Kind.PACE_QUESTION: Kind.PACE_ASKED,
    Kind.CALL_OFF_QUESTION: Kind.CALL_OFF_ASKED,
    Kind.GAMES_WAIT: Kind.VACATION,
    Kind.GAMES_WAIT_DAYS: Kind.VACATION_DAYS,
}


class Announcement:
    def __init__(
        self,
        kind: Kind,
        player: Player | None = None,
        other: Player | None = None,
        **arguments: Any,
    ) -> None:
        self.kind, self.player, self.other, self.arguments = kind, player, other, arguments

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Announcement":
        found = Player.objects.in_bulk(filter(None, stored["people"]))
        return cls(Kind(stored["kind"]), *map(found.get, stored["people"]), **stored["arguments"])

    def as_json(self) -> dict[str, Any]:
        # Fail now, in the caller's test, and not later when the mail is composed.
        blanks = {name for _, name, _, _ in Formatter().parse(self.kind.sentence) if name}
        if missing := blanks - {"player", "other", *self.arguments}:
            raise ValueError(f"Give {self.kind} a value for {', '.join(sorted(missing))}.")
        people = [person.pk if person else None for person in (self.player, self.other)]
        return {"kind": self.kind.value, "people": people, "arguments": self.arguments}

    def in_words(
        self, title_sentences: Mapping[str, str] | None = None, reader: Player | None = None
    ) -> str:
        """The title's sentences are needed if an argument is a phase's label."""
        sentences = {**TOURNAMENT_SENTENCES, **(title_sentences or {})}
        worded = {}
        if until := self.arguments.get("until"):
            worded["until"] = _time(until, reader)
        if pace := self.arguments.get("pace"):
            worded["pace"] = Pace.from_json(pace).in_words()
        if options := self.arguments.get("options"):
            worded["options"] = title_with_options(options["title"], options["chosen"])
        return self._fill(self.kind.sentence, sentences, **worded)

    @property
    def subject(self) -> str:
        return self._fill(self.kind.subject, {})

    @property
    def button(self) -> str:
        return self._fill(self.kind.button, {})

    def includes(self, line: "Announcement") -> bool:
        """Whether a mail of this one makes that line of chat needless."""
        same_facts = (self.player, self.arguments) == (line.player, line.arguments)
        return same_facts and line.kind is _INCLUDES.get(self.kind, self.kind)

    def _fill(self, sentence: str, sentences: Mapping[str, str], **worded: str) -> str:
        people = {"player": _name(self.player), "other": _name(self.other)}
        return fill(sentence, self.arguments | people | worded, sentences).rstrip()


def title_with_options(title_id: str, options: Options) -> str:
    """Its name, and then the options in brackets."""
    title = registry.find(title_id)
    chosen = ", ".join(value or label for label, value in described(title.options, options))
    return f"{title.name} ({chosen})" if chosen else title.name


def _name(player: Player | None) -> str:
    return player.name if player else FORMER_PLAYER


def _time(stored: str, reader: Player | None) -> str:
    clock = Hours.of(reader) if reader else Hours(UTC, None, None)
    return clock.with_date(datetime.fromisoformat(stored))
