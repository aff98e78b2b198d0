"""What each kind of effect offers, accepts and does."""

from typing import Any

from games.engines.steam_works.effects import belts, building, exchanges, goods, powering
from games.engines.steam_works.effects.kind import Kind

KINDS: dict[str, Kind[Any]] = {
    "gain": goods.Gain(),
    "automaton": goods.Automaton(),
    "take": belts.Taking(),
    "draw": belts.Drawing(),
    "build": building.Building(),
    "add": building.Adding(),
    "activate": powering.Activating(),
    "exchange": exchanges.Exchanging(),
    "advance": exchanges.Advancing(),
}
