"""What is chosen when a game is made."""

from games.engines.core.options import Option

OPTIONS = (
    Option(
        "personas",
        "Personas",
        {"deal": "Dealt, side A", "draft": "Drafted, either side", "mixed": "Dealt, either side"},
        help="Side A has the same four spaces for all, which suits a first game.",
    ),
)
