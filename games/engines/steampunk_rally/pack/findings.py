"""The problems and notes that reading a pack has found so far."""

from dataclasses import dataclass, field

from games.engines.core.packs import PackError, Problem
from games.engines.core.phrases import Phrase, in_words, listed, phrase
from games.engines.steampunk_rally.content.cards import Card
from games.engines.steampunk_rally.pack.columns import COLUMNS
from games.engines.steampunk_rally.pack.notes import SENTENCES

MOST_PROBLEMS = 40
_MOST_NAMED = 6


@dataclass
class Findings:
    problems: dict[tuple[int, str], Problem] = field(default_factory=dict)
    notes: list[Phrase] = field(default_factory=list)
    rows: dict[str, int] = field(default_factory=dict)  # by card id; a borrowed card has none

    def add(self, row: int, column: str, text: str) -> None:
        """A cell keeps its first problem, since later ones follow from it."""
        heading = COLUMNS[column].heading if column in COLUMNS else column
        self.problems.setdefault((row, column if row else text), Problem(row, heading, text))

    def has(self, row: int, column: str) -> bool:
        return (row, column) in self.problems

    def note(self, kind: str, **arguments: object) -> None:
        self.notes.append(phrase(kind, **arguments))

    def name_phrases(self, cards: list[Card]) -> list[Phrase]:
        names = [
            phrase("card-in-row", name=card.name, row=self.rows[card.id])
            if card.id in self.rows
            else phrase("built-in-card", name=card.name)
            for card in cards[:_MOST_NAMED]
        ]
        more = len(cards) - len(names)
        return [*names, phrase("more-cards", more=more)] if more else names

    def name(self, cards: list[Card]) -> str:
        return listed(in_words(SENTENCES, name) for name in self.name_phrases(cards))

    def refusal(self) -> PackError:
        problems = sorted(self.problems.values(), key=lambda problem: problem.row)
        if (more := len(problems) - MOST_PROBLEMS) > 1:
            last = f"There are {more} more problems. Mend these, and check the pack again."
            problems[MOST_PROBLEMS:] = [Problem(0, "", last)]
        return PackError(problems)

    def stop_if_any(self) -> None:
        if self.problems:
            raise self.refusal()
