"""Whether orders can name every card and inventor: write each order, and parse it back."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from games.engines.core import lines
from games.engines.core.contract import Step
from games.engines.core.lines import tidy
from games.engines.steampunk_rally.content.box import InventorData
from games.engines.steampunk_rally.content.cards import DECKS, Card
from games.engines.steampunk_rally.orders import notation
from games.engines.steampunk_rally.orders.grammar import Grammar
from games.engines.steampunk_rally.pack.findings import Findings
from games.engines.steampunk_rally.rules import steps
from games.engines.steampunk_rally.rules.steps import Answer


def check(
    cards: Mapping[int, Card],
    borrowed: Sequence[str],
    inventors: Sequence[InventorData],
    inventor_rows: Mapping[str, int],
    findings: Findings,
) -> None:
    """`cards` are keyed by row, and `borrowed` are the ids of the built-in cards that join them."""
    people = [tidy(name) for one in inventors for name in (one.name, one.full_name)]
    projects = [card.id for card in cards.values() if card.deck == "project"]
    grammar = Grammar([*borrowed, *(card.id for card in cards.values())], people, projects)
    for row, card in cards.items():
        if card.id in borrowed:
            what = "One of the built-in cards that fill this pack's gaps has this name."
            findings.add(row, "name", f"{what} Rename yours.")
        elif card.id == "cockpit" and card.deck != "cockpit":
            findings.add(row, "name", "In an order, 'cockpit' means the cockpit. Rename this card.")
        elif fault := _misread(grammar, _orders(card)):
            findings.add(row, "name", fault)
    taken: dict[str, int] = {}
    for one in inventors:
        if row := inventor_rows.get(tidy(one.name), 0):
            for field, name in ("inventor", tidy(one.name)), ("full_name", tidy(one.full_name)):
                if (other := taken.setdefault(name, row)) != row:
                    findings.add(
                        row, field, f"The inventor in row {other} has this name. Change one."
                    )
            if len(name := tidy(one.name)) < 2 or name.isdecimal():
                findings.add(
                    row, "inventor", "An order could not name it. Use two letters or more."
                )
            elif fault := _misread(grammar, [steps.ChooseInventor((name,))]):
                findings.add(row, "inventor", fault)


def _orders(card: Card) -> Iterator[Step]:
    name, answers = card.id, (Answer("left"),)
    if card.deck in DECKS:
        yield from (steps.Sell(name, "dice"), steps.Sell(name, "cogs"))
    if card.deck == "project":
        yield steps.ChooseProject(name)
    if card.is_boost:
        yield from (steps.Stash(name), steps.Play(name), steps.Play(name, answers=answers))
        yield from (steps.Play(name, if_needed=True), steps.Discard(name))
    if card.valves:
        yield from (steps.Attach(name), steps.Discard(name), steps.Scrap((name, name)))
        yield steps.Choose((Answer("lose", card=name),))
    if card.slots:
        yield from (steps.Use(("h3",), name), steps.Use(("h3",), name, answers))
        yield from (steps.Vent(("h3",), name), steps.Canal("h3", name))
        yield steps.Choose((Answer("discard", "h3", name),))
    if card.gears:
        yield from (steps.GearUp(name), steps.GearUp(name, 2))


def _misread(grammar: Grammar, orders: Iterable[Step]) -> str:
    for step in orders:
        line = notation.write(step)
        read = lines.read(line, grammar.parse)
        if read.misses or [each.order for each in read.lines] != [step]:
            how = "be taken for another order" if read.lines else "not be read as an order"
            return f"With this name, '{line}' would {how}. Reword the name."
    return ""
