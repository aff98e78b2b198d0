"""Card packs: a title's content as rows of text, which players edit in a spreadsheet."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from games.engines.core.options import Options
from games.engines.core.phrases import Phrase

# A row's number, as its spreadsheet shows it, and its cells.
Line = tuple[int, Sequence[str]]


class Problem(NamedTuple):
    row: int  # 0 for the pack as a whole
    column: str  # its heading; empty for a whole row
    text: str  # the cause and the next step

    def __str__(self) -> str:
        if not self.row:
            return self.text
        column = f", column '{self.column}'" if self.column else ""
        return f"Row {self.row}{column}: {self.text}"


class PackError(ValueError):
    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = list(problems)
        super().__init__("\n".join(map(str, self.problems)))


@dataclass(frozen=True)
class ReadPack:
    document: bytes  # content for `Title.engine`
    options: Options  # those that the pack fixes, such as the edition
    notes: list[Phrase]  # what was assumed or ignored


class PackSheet(NamedTuple):
    rows: list[list[str | int]]  # the first holds the headings
    widths: list[int]  # in letters


@dataclass(frozen=True)
class Packs:
    sets: Mapping[str, str]  # what can be exported: a label for each id
    built_in: Callable[[str], bytes]  # a set's document
    # Takes each sheet's rows by the sheet's name, and raises `PackError`.
    read: Callable[[Mapping[str, Sequence[Line]]], ReadPack]
    summary: Callable[[bytes], list[tuple[str, int]]]  # what it holds, and how many of each
    write: Callable[[bytes], PackSheet]
    help: Callable[[], PackSheet]  # the format, for a workbook's second sheet
