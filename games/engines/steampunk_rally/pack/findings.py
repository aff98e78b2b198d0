"""What a check has found so far."""

from dataclasses import dataclass, field

from games.engines.core.packs import PackError, Problem
from games.engines.core.phrases import listed
from games.engines.steampunk_rally.content.cards import Card
from games.engines.steampunk_rally.pack.columns import COLUMNS

MOST_PROBLEMS = 40
_MOST_NAMED = 6


@dataclass
class Findings:
    problems: dict[tuple[int, str], Problem] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    rows: dict[str, int] = field(default_factory=dict)  # by card id; a borrowed card has none

    def add(self, row: int, column: str, text: str) -> None:
        """A cell keeps its first problem, since later ones follow from it."""
        heading = COLUMNS[column].heading if column in COLUMNS else column
        self.problems.setdefault((row, column if row else text), Problem(row, heading, text))

    def has(self, row: int, column: str) -> bool:
        return (row, column) in self.problems

    def name(self, cards: list[Card]) -> str:
        names = [
            f"{card.name} ({f'row {self.rows[card.id]}' if card.id in self.rows else 'built in'})"
            for card in cards[:_MOST_NAMED]
        ]
        more = len(cards) - len(names)
        return listed([*names, f"{more} more"] if more else names)

    def refusal(self) -> PackError:
        problems = sorted(self.problems.values(), key=lambda problem: problem.row)
        if (more := len(problems) - MOST_PROBLEMS) > 1:
            last = f"There are {more} more problems. Mend these, and check the pack again."
            problems[MOST_PROBLEMS:] = [Problem(0, "", last)]
        return PackError(problems)

    def stop_if_any(self) -> None:
        if self.problems:
            raise self.refusal()
