"""What each stage asks, and each phase in three lines for someone who has not met it before."""

from typing import NamedTuple

from games.engines.steampunk_rally.rules.state import Stage


class Primer(NamedTuple):
    prompt: str
    heading: str
    lines: tuple[str, str, str]


PRIMERS = {
    "inventor": Primer(
        "Choose your inventor",
        "How the game works",
        (
            "You build a machine from cards, feed it dice, and race it until it falls apart.",
            "Each inventor starts with a cockpit and one part.",
            "When someone crosses the line there is one more round, and the furthest racer wins.",
        ),
    ),
    "prepare": Primer(
        "Get ready",
        "How setting up works",
        (
            "A secret project grows as you feed it runs of dice, and pays once, when revealed.",
            "Its low tiers pay early. Its top tier takes most of a race to reach.",
            "A challenge tile, if you are given one to place, serves whoever comes to its space.",
        ),
    ),
    "pick": Primer(
        "Pick one card",
        "How the Draft works",
        (
            "Attach a part to your machine, stash a boost, or sell the card for dice or cogs.",
            "Gold parts move you, silver parts make dice, and copper parts give room to grow.",
            "You pick four times, passing the rest on. Sell some cards for dice that your parts "
            "take.",
        ),
    ),
    "vent": Primer(
        "Vent your machine",
        "How the Vent Phase works, after the last pick",
        (
            "A die stays in its slot, blocking it, until you vent it.",
            "Each cog takes 2 pips off placed dice, and a die at 0 comes off.",
            "Cogs that you keep can raise or reroll dice in the Race.",
        ),
    ),
    "race": Primer(
        "Race",
        "How the Race works",
        (
            "Put dice on parts of their colour. A part fires once for every so many pips.",
            "Your bulb fires your cockpit for free, once a round. A cog raises or rerolls a die.",
            "Terrain lowers your gauge, and each point below 0 costs a part when the round ends.",
        ),
    ),
    "damage": Primer(
        "",
        "How the Damage Phase works, after the Race",
        (
            "You choose which parts pay for a gauge below 0. Losing a clogged one is cheap.",
            "Owe more than you have besides the cockpit, and you explode and go to the back.",
            "Then spare dice are lost unless a part stores them. Cogs and boosts stay.",
        ),
    ),
    "short-deck": Primer(
        "Give cards back",
        "How a short deck works",
        (
            "A deck has too few cards left for a deal.",
            "Everyone keeps at most four cards of that deck.",
            "Discard the ones that you will miss least.",
        ),
    ),
    "last-chance": Primer(
        "Last chance",
        "How a last chance works",
        (
            "A rival's boost is about to blow your machine up.",
            "You hold a boost that you can still play.",
            "If it cannot save you, you may as well keep it.",
        ),
    ),
}

_SOLO = {
    "inventor": PRIMERS["inventor"]._replace(
        lines=(
            *PRIMERS["inventor"].lines[:2],
            "You have six decks, one a round, to cross the line. Each one left over scores 30.",
        )
    ),
    "pick": Primer(
        "Pick a use for each card",
        "How the solo Draft works",
        (
            *PRIMERS["pick"].lines[:2],
            "All four cards are yours, in any order. Sell some for dice that your parts take.",
        ),
    ),
    "damage": PRIMERS["damage"]._replace(
        lines=(
            PRIMERS["damage"].lines[0],
            "Owe more than you have besides the cockpit, and you explode and go back a space.",
            PRIMERS["damage"].lines[2],
        )
    ),
}
_RAMP_PICK = PRIMERS["pick"]._replace(
    lines=(
        "Attach a part to your machine, or sell it for dice or cogs.",
        PRIMERS["pick"].lines[1],
        "You pick three times, passing the rest on. Sell some cards for dice that your parts take.",
    )
)
_FUSION = Primer(
    "",
    "What Fusion adds",
    (
        "A fusion die (f) shows 4 to 9 and fits any slot, but never comes off again.",
        "A cog can also lower a die, or sit on a gear to add to every firing of that part.",
        "An overcharge is one extra burst after a part fires, and burns the part out.",
    ),
)
_PROJECT = Primer(
    "",
    "How a secret project works",
    (
        "Once a Race, give it a run of dice of any colours, such as 3, 4 and 5. One die will do.",
        "Each die adds a level, up to 12.",
        "Reveal it once in the game, for the highest tier that it has reached.",
    ),
)


def primer(game: Stage, stage: str) -> Primer | None:
    if game.solo and stage in _SOLO:
        return _SOLO[stage]
    return _RAMP_PICK if game.on_ramp and stage == "pick" else PRIMERS.get(stage)


def novelties(game: Stage) -> list[Primer]:
    if not (game.racing and game.round == 1):
        return []
    return [_FUSION] * game.fusion_rules + [_PROJECT] * game.projects
