"""The people that one row names, with headings or without."""

import re
from collections import Counter
from dataclasses import dataclass

from games.packs.spreadsheets import Row
from tournaments.entrant_list import addresses
from tournaments.entrant_list.headings import Headings

_LEAD_IN = re.compile(r"^\W*(?:(?:to|cc|bcc|from|an|à|para):|\d+[.)]\s|and\s)", re.IGNORECASE)
_LABEL = re.compile(r"\be-?mail:\s*$|^\s*name:", re.IGNORECASE)
_EDGES = " \t\n<>[],;:|\"'“”‘„«»-–—•*=，；"
_NOT_NAMES = {"yes", "no", "y", "n", "x", "true", "false", "paid", "n/a", "mr", "mrs", "ms", "dr"}


@dataclass(frozen=True)
class Person:
    """With a `doubt`, the address is reported and not taken."""

    name: str
    email: str
    doubt: str = ""


def under_headings(row: Row, headings: Headings) -> list[Person]:
    cells = dict(enumerate(row.cells))
    name = next(filter(None, (_join(cells, columns) for columns in headings.names)), "")
    found = _addresses(row, headings.email)
    if not found:
        # An unquoted comma shifts the cells, and a line added by hand may ignore the columns.
        if any(row.cells[len(headings.row.cells) :]) or sum(map(bool, row.cells)) == 1:
            return without_headings(row, split_names=True)
        columns = [column for way in headings.names for column in way]
        found = next(filter(None, (_addresses(row, column) for column in columns)), [])
    elif found[0].bracketed and any(
        each.bracketed and each.email != found[0].email
        for cell in row.cells[: headings.email]
        for each in addresses.find(cell)[0]
    ):
        # A To field pasted below the list.
        return without_headings(row, split_names=False)
    if not name:
        beyond = Row(row.number, row.cells[len(headings.row.cells) :])
        listed = [Person(_name(each.before), each.email) for each in found]
        return listed + without_headings(beyond, split_names=False)
    return [_owner(name, each) for each in found[:1]] + [_spare(each) for each in found[1:]]


def without_headings(row: Row, *, split_names: bool) -> list[Person]:
    """An address takes the name before it, or the one after if it is alone in its row."""
    people: list[Person] = []
    texts: list[str] = []
    named_by_column = False
    for column, cell in enumerate(row.cells):
        found, rest = addresses.find(cell)
        if not found and (linked := _addresses(row, column)):
            found, rest = linked, ""
        for each in found:
            shown = _name(each.before)
            if each.bracketed and shown:
                # The comma of `Lovelace, Ada <ada@example.org>` was taken for a separator.
                surname = [text for text in texts[-1:] if " " not in text + shown]
                people.append(Person(", ".join([*surname, shown]), each.email))
            elif texts and not (shown and people):
                people.append(_owner(_pick(texts, split_names), each))
                named_by_column = True
            elif named_by_column and not shown:
                people.append(_spare(each))
            else:
                people.append(Person(shown, each.email))
            texts = []
        if _could_be_name(text := _name(rest)):
            texts.append(text)
    if len(people) == 1 and not people[0].name and texts:
        return [Person(_pick(texts, split_names), people[0].email)]
    return people


def has_split_names(rows: list[Row]) -> bool:
    """Whether a list with no headings has first names in one column and surnames in the next."""
    pairs = []
    for row in rows:
        texts = [cell for cell in row.cells if _could_be_name(cell)]
        if len(texts) > 1:
            pairs.append(texts[:2])
    single_words = sum(" " not in first for first, _ in pairs)
    # A town or a club comes up again and again; a surname seldom does.
    surnames = Counter(second for _, second in pairs)
    return single_words > len(pairs) / 2 and len(surnames) >= len(pairs) / 2


def _addresses(row: Row, column: int) -> list[addresses.Found]:
    """What a cell shows wins over its link, which stays as it was when the cell is retyped."""
    cell = row.cells[column] if column < len(row.cells) else ""
    link = row.links.get(column, "")
    found = addresses.find(cell)[0]
    if found or not link.lower().startswith("mailto:"):
        return found
    shown = "" if re.search("mail|contact|write", cell, re.IGNORECASE) else cell
    return [addresses.Found(f"{shown} <", each.email) for each in addresses.find(link)[0]]


def _owner(name: str, found: addresses.Found) -> Person:
    stray = _name(found.before)
    if stray and not found.bracketed and stray != name:
        # Taking the end of `ada lovelace@example.org` would invite a stranger.
        doubt = "The address has a space or a comma in it. Leave only the address in its cell."
        return Person(name, found.email, doubt)
    return Person(name, found.email)


def _spare(found: addresses.Found) -> Person:
    if found.bracketed and (name := _name(found.before)):
        return Person(name, found.email)
    doubt = (
        f"{found.email} is a second address beside one name, so it was left out. "
        "If it is another person's, give it a row of its own."
    )
    return Person("", found.email, doubt)


def _join(cells: dict[int, str], columns: list[int]) -> str:
    parts = []
    for column in columns:
        found, rest = addresses.find(cells.get(column, ""))
        parts.append(_name(found[0].before) if found else rest.strip(_EDGES))
    # A "Name" beside "First name" may be the whole name.
    whole = [
        part for part in parts if all(set(each.split()) <= set(part.split()) for each in parts)
    ]
    return whole[0] if whole else " ".join(filter(None, parts))


def _pick(texts: list[str], split_names: bool) -> str:
    return " ".join(texts[: 2 if split_names else 1])


def _name(text: str) -> str:
    """Strip what surrounds a name in a typed list or a To field."""
    text = _LABEL.sub("", _LEAD_IN.sub("", text[-200:])).strip(_EDGES).rstrip(_EDGES + "(")
    text = text.lstrip(_EDGES + ")").removeprefix("and ")
    if text.startswith("(") and text.endswith(")"):
        text = text[1:-1]
    return text if any(map(str.isalpha, text)) else ""


def _could_be_name(text: str) -> bool:
    """Not a member's number, a date, a link or a tick."""
    letters, digits = sum(map(str.isalpha, text)), sum(map(str.isdigit, text))
    return letters > digits and text.lower() not in _NOT_NAMES and not re.search("@|://", text)
