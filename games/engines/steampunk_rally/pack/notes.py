"""What a check assumed or ignored in a pack. Stored packs need every kind here."""

SENTENCES = {
    "unchanged": "These are the cards of the built-in {set} set, unchanged.",
    "borrowed": "Left out, so taken from the built-in set: {things}.",
    "no-copies": "Row {row} has 0 copies, so it was left out.",
    "edition-guessed": "No row names the edition, so its content decides: {set}.",
    "fusion-in-classic": "The classic rules will not explain what {cards} took from Fusion. "
    "For Fusion's rules, change the edition to atomic.",
    "long-loop": "A racer who had all of {cards} might fire them without end. "
    "A turn stops at {steps} steps.",
    "long-trial": "The trial by bots ran long, and stopped on {track}. "
    "Games with this pack may be long, or end at the round limit.",
    "few-seats": "This pack is enough for {seats} seats. "
    "Each seat needs an inventor, and {cards} cards of every deck.",
    "no-solo": "A solo game needs over {cards} cards in every deck.",
    "few-projects": "The secret projects are enough for {seats:seat}, at {each} each.",
    "row-skipped": "Skipped as a title or a total: row {row}.",
    "rows-skipped": "Skipped as a title or a total: rows {rows}.",
    "many-rows-skipped": "Skipped as a title or a total: rows {rows} and {more} more.",
    "one-sheet": "A pack is one sheet, so only the sheet '{sheet}' was read.",
    "column-guessed": "The column '{written}' was read as {column}.",
    "columns-ignored": "These columns were ignored: {columns}.",
    "more-notes": "There are {more} more notes.",
    # Items of the lists above.
    "the-inventors": "the inventors",
    "the-artifact-deck": "the artifacts",
    "the-tripod-deck": "the tripods",
    "the-project-deck": "the secret projects",
    "the-on-ramp": "the on-ramp",
    "card-in-row": "{name} (row {row})",
    "built-in-card": "{name} (built in)",
    "more-cards": "{more} more",
}
