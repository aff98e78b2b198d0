"""Rows as cards and inventors."""

from functools import partial

from games.engines.core.lines import tidy
from games.engines.steampunk_rally.content.box import CardData, InventorData
from games.engines.steampunk_rally.content.cards import Card
from games.engines.steampunk_rally.content.dice import FUSION, top_face
from games.engines.steampunk_rally.pack import cells, limits
from games.engines.steampunk_rally.pack.columns import OWN_CARDS, PLAIN_CARDS
from games.engines.steampunk_rally.pack.findings import Findings
from games.engines.steampunk_rally.pack.sheet import Record
from games.engines.steampunk_rally.rules import layout
from games.engines.steampunk_rally.rules.content_reader import CardError, read_card


class CardRows:
    """Reads every card row, and tells `findings` what is wrong with each."""

    def __init__(self, records: list[Record], findings: Findings) -> None:
        self.findings = findings
        self.cards: dict[int, Card] = {}  # by row, those that can be played
        self.decks: dict[str, list[CardData]] = {deck: [] for deck in PLAIN_CARDS}
        owners: dict[str, list[Record]] = {}
        for record in records:
            if record.kind in PLAIN_CARDS:
                if record.read("copies", partial(cells.number, most=limits.COPIES), 1):
                    self.decks[record.kind].append(self._card(record))
                else:
                    findings.note("no-copies", row=record.row)
            elif record.kind in OWN_CARDS and "inventor" in record.cells:
                owners.setdefault(tidy(record.cells["inventor"]), []).append(record)
            elif record.kind in OWN_CARDS:
                record.fault("inventor", "It belongs to nobody. Write its inventor's short name.")
        self.inventor_rows = {owner: rows[0].row for owner, rows in owners.items()}
        self.inventors = [one for rows in owners.values() if (one := self._inventor(rows))]

    def _card(self, record: Record, unnamed: str = "") -> CardData:
        read = record.read
        data = CardData(
            name=read("name", partial(cells.words, most=limits.NAME), unnamed),
            copies=read("copies", partial(cells.number, most=limits.COPIES), 1),
            valves=read("valves", cells.valves, ""),
            slots=read("slots", cells.dice, ""),
            needs=read("needs", cells.needs, ""),
            effect=read("effect", cells.effect, ""),
            storage=read("storage", partial(cells.number, most=limits.STORAGE), 0),
            dice=read("dice", cells.lots, ""),
            cogs=read("cogs", partial(cells.number, most=limits.SALE_COGS), 0),
            timing=read("timing", cells.timing, "any"),
            overcharge=read("overcharge", cells.effect, ""),
            gears=read("gears", cells.numbered, ""),
            discard_bonus=read("discard_bonus", cells.effect, ""),
            tiers=read("tiers", cells.numbered, ""),
        )
        if not data.name:
            record.fault("name", "The card has no name. Give it one.")
        elif (row := self.findings.rows.setdefault(tidy(data.name), record.row)) != record.row:
            how = "Rename one, or keep one row and raise its Copies."
            record.fault("name", f"Row {row} has a card of this name too. {how}")
        try:
            card = self.cards[record.row] = read_card(OWN_CARDS.get(record.kind, record.kind), data)
            faults = list(limits.card_faults(card, top_face(FUSION)))
        except CardError as error:
            faults = list(error.faults.items())
        # An unreadable cell counts as empty. Do not report that slots and needs then disagree.
        unread = any(self.findings.has(record.row, field) for field in ("slots", "needs"))
        for field, text in faults:
            if not (unread and field in ("slots", "needs")):
                record.fault(field, text)
        return data

    def _inventor(self, records: list[Record]) -> InventorData | None:
        def first_given(field: str, most: int) -> str:
            texts = [r.read(field, partial(cells.words, most=most), "") for r in records]
            return next(filter(None, texts), "")

        name = first_given("inventor", limits.NAME)
        rows: dict[str, Record] = {}
        cards: dict[str, CardData] = {}
        for record in records:
            if (first := rows.setdefault(record.kind, record)) is record:
                unnamed = f"{name} {record.kind.split()[-1].capitalize()}"
                cards[record.kind] = self._card(record, unnamed)
            else:
                how = "Remove one, or name another inventor."
                record.fault("inventor", f"{name}'s {record.kind} is in row {first.row}. {how}")
        for kind in OWN_CARDS.keys() - rows.keys():
            how = f"Add a row of the kind '{kind}' with the same Inventor, or mend the spelling."
            records[0].fault("inventor", f"{name or 'This inventor'} has no {kind}. {how}")
            return None
        cockpit, part = (self.cards.get(rows[kind].row) for kind in OWN_CARDS)
        if cockpit and part and not layout.can_join([cockpit.valves, part.valves]):
            what = f"No valve faces one of the cockpit's, in row {rows['cockpit'].row}."
            rows["inventor part"].fault("valves", f"{what} Add one: left meets right, top bottom.")
        full_name = first_given("full_name", limits.FULL_NAME)
        style = first_given("style", limits.STYLE)
        return InventorData(name, full_name or name, style, *(cards[kind] for kind in OWN_CARDS))
