"""The tables. `games.play` writes a running game, and `games.queries` reads it for a viewer."""

from games.models.chat import Remark, UnmailedRemark
from games.models.content import Content, Pack
from games.models.game import Game, new_key
from games.models.phases import Channel, Delivery, Hand, Heartbeat, Hint, MovedBy, Order, Phase
from games.models.players import Absence, Cover, Deletion, GuideProgress, Mention, Note, Vacation
from games.models.seat import FormerSeat, Removal, Seat, player_target

__all__ = [
    "Absence",
    "Channel",
    "Content",
    "Cover",
    "Deletion",
    "Delivery",
    "FormerSeat",
    "Game",
    "GuideProgress",
    "Hand",
    "Heartbeat",
    "Hint",
    "Mention",
    "MovedBy",
    "Note",
    "Order",
    "Pack",
    "Phase",
    "Remark",
    "Removal",
    "Seat",
    "UnmailedRemark",
    "Vacation",
    "new_key",
    "player_target",
]
