"""The lessons that a mail may carry."""

from games.engines.steampunk_rally.rules.observation import Observation
from games.presenters.core.contract import Lesson

# The first two picks teach the Draft, so Fusion's additions wait for the next.
FUSION_FROM_PICK = 3


PICK = Lesson(
    "pick",
    "How the Draft works",
    (
        "An attached part stays on your machine. Gold parts move you, and silver parts make dice.",
        "Parts run on dice, so sell some cards for the colours that your parts take.",
    ),
)
VENT = Lesson(
    "vent",
    "How venting works",
    (
        "A used die blocks its slot. After your last pick, each cog can take 2 pips off such dice.",
        "A die at 0 comes off. Cogs that you keep can raise or reroll dice in the Race.",
    ),
)
RACE = Lesson(
    "race",
    "How the Race works",
    (
        "Put dice on parts of their colour: h4 is a heat 4, s is steam and e is electricity.",
        "Your bulb fires its parts for free, once a round. Spare dice are lost unless stored.",
        "Terrain lowers your gauge. Each point below 0 costs a part. Run out, and you explode.",
    ),
)
FUSION = Lesson(
    "fusion",
    "What Fusion adds",
    (
        "A fusion die (f) shows 4 to 9 and fits any slot, but never comes off.",
        "Gearing up improves a part for good. An overcharge is one burst that burns the part out.",
    ),
)
PROJECT = Lesson(
    "project",
    "How a secret project works",
    (
        "Once a Race, give it a run of dice in any colours, such as 3, 4 and 5. One die will do.",
        "Each die adds a level. Reveal it once in the game, for the highest tier reached.",
    ),
)
EXPRESS_TURN = Lesson(
    "express-turn",
    "How a turn works",
    (
        "Build, race, then rank your next cards. Each reply is answered with the next question.",
        *PICK.lines,
    ),
)
EXPRESS_VENT = VENT._replace(
    lines=(
        "A used die blocks its slot. Before you roll, each cog can take 2 pips off such dice.",
        VENT.lines[1],
    )
)
GAME = Lesson(
    "inventor",
    "How the game works",
    (
        "You build a machine from cards, feed it dice, and race it until it falls apart.",
        "Each inventor starts with a cockpit and one part.",
        "When someone crosses the line there is one more round, and the furthest racer wins.",
    ),
)
_SOLO_GAME = GAME._replace(
    lines=(
        *GAME.lines[:2],
        "You have six decks, one a round, to cross the line. Each one left over scores 30.",
    )
)
_EXPRESS_GAME = GAME._replace(
    lines=(
        GAME.lines[0],
        "A round is one turn: build with your cards, roll and race, then rank your next cards.",
        GAME.lines[2],
    )
)
_RANK = Lesson(
    "rank",
    "How ranking works",
    (
        "These hands are passed round once every turn is in, and each racer takes a card.",
        "From each hand you get your highest wish that is still there.",
        "Your last card is whatever is left of one more hand. You build with them next turn.",
    ),
)
_SHORT_DECK = Lesson(
    "short-deck",
    "How a short deck works",
    (
        "A deck has too few cards left for a deal.",
        "Everyone keeps at most four cards of that deck.",
        "Discard the ones that you will miss least.",
    ),
)
_LAST_CHANCE = Lesson(
    "last-chance",
    "How a last chance works",
    (
        "A rival's boost is about to blow your machine up.",
        "You hold a boost that you can still play.",
        "If it cannot save you, you may as well keep it.",
    ),
)


def mail_lessons(seen: Observation, stage: str) -> list[Lesson]:
    if not seen.express:
        return _lessons(seen, stage)
    if not seen.picking:
        # No turn mail shows these stages, unless the player stops half-way.
        return [lesson._replace(in_receipts=True) for lesson in _lessons(seen, stage)]
    if seen.venting:
        return [EXPRESS_VENT]
    return [EXPRESS_TURN, FUSION] if seen.fusion_rules else [EXPRESS_TURN]


def _lessons(seen: Observation, stage: str) -> list[Lesson]:
    if stage == "race":
        return [RACE, PROJECT] if seen.own and seen.own.project else [RACE]
    if stage in ("pick", "vent") and seen.venting:
        return [VENT]
    if stage == "pick":
        fusion = seen.fusion_rules and (seen.solo or seen.pick >= FUSION_FROM_PICK)
        return [PICK, FUSION] if fusion else [PICK]
    if stage == "prepare":
        return []  # the projects and tiles on offer carry their own text
    if stage == "inventor":
        return [_SOLO_GAME if seen.solo else _EXPRESS_GAME if seen.express else GAME]
    return [lesson for lesson in (_RANK, _SHORT_DECK, _LAST_CHANCE) if lesson.key == stage]
