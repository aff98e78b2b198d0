"""The lessons that a mail may carry. They are shorter than the page's."""

from games.engines.steampunk_rally.rules.observation import Observation
from games.presenters.core.contract import Lesson
from games.presenters.steampunk_rally.phase_help import phase_help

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
    found = phase_help(seen, stage)
    return [Lesson(stage, found.heading, found.lines)] if found else []
