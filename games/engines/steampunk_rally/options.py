"""What is chosen when a race is made, and the sets of choices that we recommend."""

from games.engines.core.options import SWITCH, Kind, Need, Option, Preset
from games.engines.steampunk_rally.content.track import CHALLENGE_TILES, CROWD_TILES

_CLASSIC_BOX = Need("edition", ("classic", "atomic"))
_FUSION_BOX = Need("edition", ("fusion", "atomic"))

OPTIONS = (
    Option(
        "edition",
        "Edition",
        {"classic": "Classic", "fusion": "Fusion", "atomic": "Atomic"},
        help="Fusion has its own cards and more rules. Atomic mixes both boxes, by Fusion's rules.",
    ),
    Option(
        "track",
        "Track",
        {
            "swiss-alps": "Swiss Alps",
            "hoverdrome": "Hoverdrome",
            "machu-picchu": "Machu Picchu",
            "mars": "Mars",
        },
        help="The Alps are plainest. The Hoverdrome has jumps, Machu Picchu traps, Mars canals.",
        needs={
            "swiss-alps": _CLASSIC_BOX,
            "hoverdrome": _CLASSIC_BOX,
            "machu-picchu": _FUSION_BOX,
            "mars": _FUSION_BOX,
        },
    ),
    Option(
        "events",
        "Events",
        SWITCH,
        help="Artifacts on Machu Picchu, tripods on Mars.",
        needs={"on": Need("track", ("machu-picchu", "mars"))},
    ),
    Option(
        "projects",
        "Secret projects",
        SWITCH,
        help="Each racer feeds dice to a hidden card, on a track one tile longer.",
        needs={"on": _FUSION_BOX},
    ),
    Option(
        "on-ramp",
        "On-ramp",
        SWITCH,
        help="For a first game of up to four: a shorter track, with no boosts or venting at first.",
        needs={"on": _FUSION_BOX},
        solo=False,
    ),
    Option(
        "placing",
        "Players' tiles",
        SWITCH,
        help="The last three seats may each put a challenge tile where they like.",
    ),
    Option(
        "challenges",
        "Extra challenges",
        CHALLENGE_TILES | {"crowd": "Crowd"},
        most=3,
        copies={"crowd": CROWD_TILES},
        help="Up to three, placed for you away from the forks.",
        needs=dict.fromkeys(CHALLENGE_TILES, _CLASSIC_BOX) | {"crowd": _FUSION_BOX},
    ),
    Option(
        "length",
        "Length",
        {"full": "Full", "short": "Short"},
        help="A short track takes about five rounds, and a full one about seven.",
        solo=False,
        default_unsaid=True,
        beside_presets=True,
    ),
    Option(
        "express",
        "Express",
        SWITCH,
        help="One turn a round instead of five. You rank the next draft ahead.",
        solo=False,
        beside_presets=True,
        kinds={
            "on": Kind(
                "Express",
                "One turn a round. You rank your cards a round ahead, so you cannot react to "
                "rivals' picks.",
                "The race is express: each round is one turn, in which you build, race and choose "
                "your next cards.",
            ),
            "off": Kind(
                "By the book",
                "Five turns a round. Everyone picks one card at a time.",
                "The race is by the book: each round is five turns, four to pick cards and one to "
                "race.",
            ),
        },
        among_people="on",
    ),
)

_WHOLE = {"events": "on", "projects": "on"}
PRESETS = (
    Preset("classic", "Classic", "The original race, over the Swiss Alps.", {"edition": "classic"}),
    Preset(
        "first-fusion",
        "First Fusion game",
        "Machu Picchu from the on-ramp: short, and the rules come a few at a time.",
        {"edition": "fusion", "track": "machu-picchu", "on-ramp": "on"},
    ),
    Preset(
        "expedition",
        "Expedition",
        "Fusion on Machu Picchu, with artifacts and secret projects.",
        {"edition": "fusion", "track": "machu-picchu", **_WHOLE},
    ),
    Preset(
        "red-planet",
        "Red planet",
        "Fusion on Mars, with tripods and secret projects.",
        {"edition": "fusion", "track": "mars", **_WHOLE},
    ),
    Preset(
        "everything",
        "Everything",
        "Both boxes on Mars, with events, projects and the players' own tiles.",
        {"edition": "atomic", "track": "mars", **_WHOLE, "placing": "on"},
    ),
)
