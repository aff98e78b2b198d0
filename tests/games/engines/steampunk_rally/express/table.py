"""The test table, for an express race."""

from games.engines.steampunk_rally.rules.express.ranking import coming
from tests.games.engines.steampunk_rally.table import Table


class ExpressTable(Table):
    def __init__(self, *args, options=None, **kwargs):
        super().__init__(*args, options={"express": "on", **(options or {})}, **kwargs)

    def resolve(self):
        """Each seat ends its turn from where it stands, selling for cogs and ranking as dealt."""
        for player in self.players:
            player.turn.aided = False
            while not player.turn.submitted:
                selling = (line for line in player.choices if line.endswith(" cogs"))
                ending = (line for line in player.choices if line in ("roll", "done"))
                player.orders(next(selling, None) or next(ending, player.choices[0]))
        super().resolve()

    def deal_next(self, *hands):
        for old, new in zip(self.state.next_hands, hands, strict=False):
            self.put_back(old)
            old[:] = map(self.take, new)

    def seen_by(self, seat):
        return [list(hand.cards.values()) for hand in coming(self.state, seat)]


def building(*args, round=2, **kwargs):
    """A table at the start of a round, and its players. Hands pass to the next seat."""
    table = ExpressTable(*args, **kwargs)
    table.resolve()
    table.state.round, table.state.direction = round, 1
    return table, *table.players


def sells_all(player):
    player.orders(*(f"sell {card} cogs" for card in player.hand))
    return player


def rolled(player):
    sells_all(player).orders("roll")
    return player
