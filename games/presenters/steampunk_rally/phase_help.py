"""Each phase's prompt, and its rules in three lines for a first-time player."""

from typing import NamedTuple

from games.engines.steampunk_rally.rules.state import PublicState


class PhaseHelp(NamedTuple):
    prompt: str
    heading: str
    lines: tuple[str, str, str]


PHASE_HELP = {
    "inventor": PhaseHelp(
        "Choose your inventor",
        "How the game works",
        (
            "You build a machine from cards, feed it dice, and race it until it falls apart.",
            "Each inventor starts with a cockpit and one part.",
            "When someone crosses the line there is one more round, and the furthest racer wins.",
        ),
    ),
    "prepare": PhaseHelp(
        "Get ready",
        "How setting up works",
        (
            "A secret project grows as you feed it runs of dice, and pays once, when revealed.",
            "Its low tiers pay early. Its top tier takes most of a race to reach.",
            "A challenge tile, if you are given one to place, serves whoever comes to its space.",
        ),
    ),
    "pick": PhaseHelp(
        "Pick one card",
        "How the Draft works",
        (
            "Attach a part to your machine, stash a boost, or sell the card for dice or cogs.",
            "Gold parts move you, silver parts make dice, and copper parts give room to grow.",
            "You pick four times, passing the rest on. Sell some cards for dice that your parts "
            "take.",
        ),
    ),
    "vent": PhaseHelp(
        "Vent your machine",
        "How the Vent Phase works, after the last pick",
        (
            "A die stays in its slot, blocking it, until you vent it.",
            "Each cog takes 2 pips off placed dice, and a die at 0 comes off.",
            "Cogs that you keep can raise or reroll dice in the Race.",
        ),
    ),
    "race": PhaseHelp(
        "Race",
        "How the Race works",
        (
            "Put dice on parts of their colour. A part fires once for every so many pips.",
            "Your bulb fires your cockpit for free, once a round. A cog raises or rerolls a die.",
            "Terrain lowers your gauge, and each point below 0 costs a part when the round ends.",
        ),
    ),
    "damage": PhaseHelp(
        "",
        "How the Damage Phase works, after the Race",
        (
            "You choose which parts pay for a gauge below 0. Losing a clogged one is cheap.",
            "Owe more than you have besides the cockpit, and you explode and go to the back.",
            "Then spare dice are lost unless a part stores them. Cogs and boosts stay.",
        ),
    ),
    "short-deck": PhaseHelp(
        "Give cards back",
        "How a short deck works",
        (
            "A deck has too few cards left for a deal.",
            "Everyone keeps at most four cards of that deck.",
            "Discard the ones that you will miss least.",
        ),
    ),
    "last-chance": PhaseHelp(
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
    "inventor": PHASE_HELP["inventor"]._replace(
        lines=(
            *PHASE_HELP["inventor"].lines[:2],
            "You have six decks, one a round, to cross the line. Each one left over scores 30.",
        )
    ),
    "pick": PhaseHelp(
        "Pick a use for each card",
        "How the solo Draft works",
        (
            *PHASE_HELP["pick"].lines[:2],
            "All four cards are yours, in any order. Sell some for dice that your parts take.",
        ),
    ),
    "damage": PHASE_HELP["damage"]._replace(
        lines=(
            PHASE_HELP["damage"].lines[0],
            "Owe more than you have besides the cockpit, and you explode and go back a space.",
            PHASE_HELP["damage"].lines[2],
        )
    ),
}
_RAMP_PICK = PHASE_HELP["pick"]._replace(
    lines=(
        "Attach a part to your machine, or sell it for dice or cogs.",
        PHASE_HELP["pick"].lines[1],
        "You pick three times, passing the rest on. Sell some cards for dice that your parts take.",
    )
)
_EXPRESS = {
    "inventor": PHASE_HELP["inventor"]._replace(
        lines=(
            PHASE_HELP["inventor"].lines[0],
            "A round is one turn: build with your cards, roll and race, then rank your next cards.",
            PHASE_HELP["inventor"].lines[2],
        )
    ),
    "pick": PhaseHelp(
        "Build with your cards",
        "How building works",
        (
            *PHASE_HELP["pick"].lines[:2],
            "All these cards are yours, in any order. Sell some for dice that your parts take.",
        ),
    ),
    "vent": PHASE_HELP["vent"]._replace(
        prompt="Vent, then roll", heading="How venting works, before you roll"
    ),
    "roll": PhaseHelp(
        "Roll your dice",
        "How rolling works",
        (
            "Your dice are rolled when you say so, and your Race begins at once.",
            "Until then you can undo any step of your build. After the roll, it stands.",
            "Nobody else has to be ready: each racer plays a whole round in one turn.",
        ),
    ),
    "rank": PhaseHelp(
        "Rank your next cards",
        "How ranking works",
        (
            "These hands are passed round once every turn is in, and each racer takes a card.",
            "From each hand you get your highest wish that is still there.",
            "Your last card is whatever is left of one more hand. You build with them next turn.",
        ),
    ),
}
_EXPRESS_RAMP_PICK = _EXPRESS["pick"]._replace(
    lines=(_RAMP_PICK.lines[0], *_EXPRESS["pick"].lines[1:])
)
_FUSION = PhaseHelp(
    "",
    "What Fusion adds",
    (
        "A fusion die (f) shows 4 to 9 and fits any slot, but never comes off again.",
        "A cog can also lower a die, or sit on a gear to add to every firing of that part.",
        "An overcharge is one extra burst after a part fires, and burns the part out.",
    ),
)
_PROJECT = PhaseHelp(
    "",
    "How a secret project works",
    (
        "Once a Race, give it a run of dice of any colours, such as 3, 4 and 5. One die will do.",
        "Each die adds a level, up to 12.",
        "Reveal it once in the game, for the highest tier that it has reached.",
    ),
)


def phase_help(game: PublicState, stage: str) -> PhaseHelp | None:
    if game.solo and stage in _SOLO:
        return _SOLO[stage]
    if game.on_ramp and stage == "pick":
        return _EXPRESS_RAMP_PICK if game.express else _RAMP_PICK
    return _EXPRESS[stage] if game.express and stage in _EXPRESS else PHASE_HELP.get(stage)


def fusion_help(game: PublicState) -> list[PhaseHelp]:
    if not (game.racing and game.round == 1):
        return []
    return [_FUSION] * game.fusion_rules + [_PROJECT] * game.projects
