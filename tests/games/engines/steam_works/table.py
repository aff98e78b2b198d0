"""A small game set up by hand and played in order lines."""

from collections import Counter
from random import Random

from games.engines.core import lines
from games.engines.core.turn import Turn
from games.engines.steam_works.content.box import POWERS
from games.engines.steam_works.content.layout import Part
from games.engines.steam_works.rules.actor import give
from games.engines.steam_works.rules.state import Device
from games.engines.steam_works.title import TITLE


class Table:
    """Everyone is Alice A unless told otherwise, with £5 and an empty supply."""

    def __init__(self, seats=3, persona="alice a", age=1):
        self.engine = TITLE.fullest_engine()
        self.state = self.engine.setup({"personas": "deal"}, seats, "a test")
        self.state.works.age, self.turn, self.events = age, None, []
        for seat, player in enumerate(self.state.works.players):
            player.persona, player.side = (persona if seat == 0 else "alice a").split()
            player.money, player.tiles, player.sources = 5, [], dict.fromkeys(POWERS, 0)
            player.automaton = "ready" if self.engine.content.side(player).butler else ""

    @property
    def works(self):
        """With the steps of an unfinished turn made."""
        return self.turn.turn_state.works if self.turn else self.state.works

    @property
    def me(self):
        return self.works.players[0]

    def hold(self, tiles, seat=0):
        for tile in tiles.split():
            give(self.works.players[seat], tile)
        return self

    def device(self, tiles, owner=0, layout=1):
        ways = self.engine.content.workshop.builds(tuple(sorted(tiles.split()))).all
        self.works.devices.append(Device(owner, ways[layout - 1]))
        return self

    def laid(self, *rows, owner=0):
        """A device as it lies: "-" is an empty square, and "iterator:w" faces west."""
        cells = [(x, y, cell) for y, row in enumerate(rows) for x, cell in enumerate(row.split())]
        parts = (Part(c.split(":")[0], x, y, c.partition(":")[2]) for x, y, c in cells if c != "-")
        self.works.devices.append(Device(owner, tuple(parts)))
        return self

    def powered(self, tile, owner=0):
        """A device of the component and a basic source that suits it."""
        return self.device(f"{self.engine.content.tiles[tile].powers[0]} {tile}", owner)

    def stack(self, age, tiles):
        """From the top."""
        self.state.stacks[age - 1] = tiles.split()
        return self

    def goods(self, seat=0):
        """Money, chips, clocks and supply, less whatever is zero."""
        player = self.works.players[seat]
        counted = {"money": player.money, "chips": player.chips, "clocks": player.clocks}
        return dict(+Counter(counted | player.sources) + Counter(player.tiles))

    def tiles_of(self, number):
        return " ".join(sorted(part.tile for part in self.works.devices[number - 1].parts))

    def pass_until(self, seat):
        while self.works.turn != seat:
            self.play("pass")
        return self

    def pass_the_round(self):
        started = self.works.round
        while self.works.round == started and not self.works.ended:
            self.play("pass")
        return self

    def story(self, viewer=None):
        names = ["Ann", "Bob", "Cat", "Dan", "Eve"]
        return [self.engine.tell(event, names, viewer).text for event in self.events]

    def belt(self, letter, tiles):
        """From the rightmost column; "-" is a gap."""
        belt = self.works.belts["abcd".index(letter)]
        given = [tile.strip("-") for tile in tiles.split()]
        belt[:] = given + [""] * (len(belt) - len(given))
        return self

    def send(self, text):
        """One message from whoever's turn it is. A finished turn is resolved."""
        reading = lines.read(text, self.engine.parse)
        assert not reading.misses
        assert reading.moves
        self.turn = self.turn or Turn.open(TITLE, self.engine, self.state, self.state.works.turn)
        report = self.turn.apply_lines(reading.moves, Random(0))
        if self.turn.submitted:
            self.events += self.engine.resolve(self.state, {self.turn.seat: self.turn.turn_state})
            self.turn = None
        return report

    def play(self, *messages):
        for text in messages:
            assert not (refused := self.send(text).refused), refused
        return self

    def refusal(self, text):
        [refused] = self.send(text).refused
        return refused.message

    @property
    def choices(self):
        turn_state = (
            self.turn.turn_state
            if self.turn
            else self.engine.turn_state(self.state, self.works.turn)
        )
        return [self.engine.format(step) for step in self.engine.choices(self.state, turn_state)]
