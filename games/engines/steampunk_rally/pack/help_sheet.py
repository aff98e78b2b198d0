"""The help sheet of an exported workbook."""

from games.engines.core.packs import PackSheet
from games.engines.steampunk_rally.content.track import CHALLENGES
from games.engines.steampunk_rally.effects import KINDS
from games.engines.steampunk_rally.effects.targets import MEASURES
from games.engines.steampunk_rally.pack import limits

_TOPICS = {
    "Start": {
        "Editing": "Change the Pack sheet, one card or tile a row. Save it as xlsx or CSV.",
        "Leaving out": "Remove all the rows of a track, or all the inventors, artifacts, tripods "
        "or projects, and the built-in ones are used. The four decks must be there.",
        "Remarks": "Use the Notes column, or begin a row with #.",
    },
    "Kinds of row": {
        "edition": "Its name is classic, fusion or atomic: the rules and tracks to play with.",
        "gold, silver, copper": "A machine part.",
        "boost": "It has an effect and a timing, and sells like a part.",
        "cockpit, inventor part": "An inventor's two cards. Give both the same Inventor.",
        "artifact, tripod": "An event: a name and an effect. Not in classic.",
        "project": "A secret project: a name and tiers. Not in classic.",
        "start tile, middle tile, finish tile, end tile": "Its name is its track's: Swiss Alps, "
        f"Hoverdrome, Machu Picchu or Mars. A track has {limits.FEWEST_MIDDLE_TILES} to "
        f"{limits.MIDDLE_TILES} middle tiles, and one of each other kind.",
        "on-ramp": "The tile that replaces the start in a first Fusion game.",
    },
    "Columns": {
        "Name": f"Up to {limits.NAME} characters, with no comma or colon. No two cards share one.",
        "Copies": f"Up to {limits.COPIES}. Empty means 1, and 0 leaves the card out.",
        "Valves": "Any of top, right, bottom and left, or all.",
        "Slots": f"Up to {limits.SLOTS} die slots: 2 heat, or heat, steam.",
        "Needs": "The pips that fire it once; star (once a die); bulb; or ? (a pip for each part).",
        "Effect": "What one firing gives. A comma joins effects, and a slash offers a choice: "
        "2 motion, damage / cog.",
        "Sells for dice, Sells for cogs": "The card's corner, as in 2 steam and 2. A slash "
        f"offers up to {limits.SALE_LOTS} lots of dice to choose from: 2 steam / 2 heat.",
        "Storage": f"Dice that it keeps for the next round, up to {limits.STORAGE}.",
        "Timing": "When a boost or project is played: any, vent or race.",
        "Overcharge": "What the part also gives if it is then discarded.",
        "Gears": "Cogs, and what they add to each firing: 2: reinforce; 4: motion.",
        "Discard bonus": "What its owner gains on selling a part in the draft.",
        "Inventor, Full name, Style": "The short name for orders, the full name, a line of advice.",
        "Tiers": "Levels up to 12, and what each gives: 3: 2 motion; 6: 5 motion.",
        "Spaces": "A tile from back to front: 1 ( 3 3 | 1 . 1 ) 2 coal-mine.",
    },
    "Effects": {
        **{written: does for kind in KINDS.values() for written, does in kind.help.items()},
        "cog per 2 parts max 4": f"Count an effect by: {', '.join(MEASURES)}.",
    },
    "Track marks": {
        "a full stop, or a number": "A plain space, or one with that terrain.",
        "crowd, crowd+1": f"A challenge, and one with terrain: {', '.join(CHALLENGES)}.",
        "( 3 3 | 1 . 1 )": "A fork: the left branch, then the right. A tile begins with a space.",
        "finish": "The line, between two spaces of the finish tile.",
    },
}


def help_sheet() -> PackSheet:
    rows: list[list[str | int]] = [["Topic", "Write", "Meaning"]]
    for topic, entries in _TOPICS.items():
        rows += [["" if n else topic, *entry] for n, entry in enumerate(entries.items())]
    return PackSheet(rows, [14, 36, 100])
