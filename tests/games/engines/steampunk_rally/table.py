"""A table to play short games at: set a position up, send order lines, and look at what came."""

from itertools import count
from random import Random

from games.engines.core import dice, lines
from games.engines.core.turn import Turn
from games.engines.steampunk_rally.rules import invention
from games.engines.steampunk_rally.title import TITLE
from tests.games.engines.steampunk_rally import small_set

OPEN_ROAD = ". " * 20 + "finish . . ."


def fusion(*switches, **options):
    """The options of a Fusion game, with the named switches on."""
    return {"edition": "fusion", "track": "mars", **dict.fromkeys(switches, "on"), **options}


FUSION, EVENTS, PROJECTS = fusion(), fusion("events"), fusion("projects")


class Table:
    """Opens on the choice of inventors. Play goes in seat order, unless a test turns the token."""

    def __init__(self, track=OPEN_ROAD, seats=2, *, content=None, options=None, **changes):
        options = TITLE.check(options or {}, seats)
        write = small_set.document if options["edition"] == "classic" else small_set.fusion_document
        self.engine = TITLE.engine(content or write(track, **changes))
        self.state = self.engine.setup(options, seats, "a test")
        self.state.event_deck.sort(reverse=True)
        self.state.token, self.state.direction = 0, 1
        self.players = [Player(self, seat) for seat in range(seats)]
        self.events = []
        self.turns = {}

    @property
    def label(self):
        return TITLE.in_words(self.engine.moment(self.state).label)

    @property
    def winners_summary(self):
        return TITLE.in_words(self.result.standings[0].summary)

    @property
    def result(self):
        return self.engine.result(self.state)

    def start(self, inventors=small_set.INVENTORS):
        for player, name in zip(self.players, inventors, strict=False):
            player.orders(f"inventor {name}")
        self.resolve()
        return self

    def resolve(self):
        """Close the wait. A seat that has not picked sells for dice, or keeps its first project."""
        for seat in self.state.pending:
            player = self.players[seat]
            picks = player.turn.turn_state.picks
            if self.state.solo and self.state.picking:
                player.orders(*(f"sell {card} dice" for card in player.hand if card not in picks))
            elif self.state.picking and not picks:
                player.orders("sell a dice")
            elif self.state.wait == "prepare" and self.state.projects and not player.project:
                player.orders("project a")
            player.orders("done")
        turn_states = {seat: turn.turn_state for seat, turn in self.turns.items()}
        self.events = self.engine.resolve(self.state, turn_states)
        self.turns = {}
        # Every test proves that its events can be told.
        self.story()

    def play_to(self, label):
        for _ in range(200):
            if self.label == label:
                return
            self.resolve()
        raise AssertionError(f"{label} never came")

    def story(self, viewer=None):
        seen = [event for event in self.events if event.audience in (None, viewer)]
        told = (self.engine.tell(event, small_set.INVENTORS, viewer) for event in seen)
        return [line.text for line in told if line]

    def take(self, card):
        """Lift a card out of its deck, so that setting up makes no new ones."""
        pile = self.state.decks.get(self.engine.content.cards[card].deck, [])
        if card in pile:
            pile.remove(card)
        return card

    def put_back(self, cards):
        for card in cards:
            self.state.decks[self.engine.content.cards[card].deck].insert(0, card)


class Player:
    """Reads as its racer does, with the steps of this turn made."""

    def __init__(self, table, seat):
        self.table, self.seat = table, seat

    def __getattr__(self, name):
        return getattr(self.racer, name)

    @property
    def racer(self):
        turn = self.table.turns.get(self.seat)
        return turn.turn_state.racer if turn else self.table.state.racers[self.seat]

    @property
    def turn(self):
        table = self.table
        assert self.seat in table.state.pending
        if self.seat not in table.turns:
            table.turns[self.seat] = Turn.open(TITLE, table.engine, table.state, self.seat)
        return table.turns[self.seat]

    @property
    def hand(self):
        return self.table.state.hands[self.seat]

    @property
    def machine(self):
        """Its parts but the cockpit, each with the dice on it."""
        return [" ".join((part.card, *part.dice)) for part in self.racer.parts[1:]]

    @property
    def choices(self):
        engine = self.table.engine
        return [
            engine.format(step) for step in engine.choices(self.table.state, self.turn.turn_state)
        ]

    @property
    def sees(self):
        turn = self.table.turns.get(self.seat)
        return self.table.engine.observe(self.table.state, self.seat, turn and turn.turn_state)

    def has(self, *parts, pool="", hand=None, stash=(), **fields):
        """Set the position up. Parts replace the inventor's own: "wheel", or "wheel: h5 h2"."""
        table = self.table
        table.turns.pop(self.seat, None)
        racer, content = self.racer, table.engine.content
        if parts:
            del racer.parts[1:]
        for text in filter(None, parts):
            card, _, placed = text.partition(":")
            invention.attach(content, racer, content.cards[table.take(card)])
            racer.parts[-1].dice = placed.split()
            racer.parts[-1].fused = content.cards[card].slots[: placed.count("f")]
        if hand:
            table.put_back(self.hand)
            self.hand[:] = map(table.take, hand)
        racer.pool += pool.split()
        racer.stash += map(table.take, stash)
        for name, value in fields.items():
            setattr(racer, name, value)
        return self

    def will_roll(self, *faces):
        """Find a seed that gives these faces next."""
        rolls = list(enumerate(faces, self.racer.rolls))
        self.table.state.seed = next(
            seed
            for seed in map(str, count())
            if all(dice.roll(seed, self.seat, "die", n).face == face for n, face in rolls)
        )

    def sends(self, *text):
        reading = lines.read("\n".join(text), self.table.engine.parse)
        assert not reading.misses
        assert len(reading.moves) >= len(text), "a line was taken for prose"
        return self.turn.apply_lines(reading.moves, Random(0))

    def orders(self, *text):
        report = self.sends(*text)
        assert not report.refused
        for event in (event for made in report.made for event in made.events):
            self.table.engine.tell(event, small_set.INVENTORS, self.seat)
        return report

    def refused(self, line, reason="illegal"):
        """The answer to a line that must be turned down and change nothing."""
        before = self.turn.turn_state.copy(), self.turn.steps[:]
        [refusal] = self.sends(line).refused
        assert refusal.reason == reason
        assert (self.turn.turn_state, self.turn.steps) == before
        return refusal.message


def drafting(*args, pick=1, round=2, **kwargs):
    """A table at a pick, and its players."""
    table = Table(*args, **kwargs).start()
    if table.state.wait == "prepare":
        table.resolve()
    table.state.round, table.state.pick = round, pick
    for hand in table.state.hands:
        table.put_back(hand[5 - pick :])
        del hand[5 - pick :]
    return table, *table.players


def venting(*args, **kwargs):
    return drafting(*args, pick=4, **kwargs)


def racing(*args, **kwargs):
    """A table at the Race with empty pools, and its players."""
    table, *players = drafting(*args, pick=5, **kwargs)
    table.state.wait, table.state.pick = "race", 0
    return table, *players


# Spaces 2 and 3 are the left branch, 4 to 7 the right, and they meet at 8.
FORK = ". . ( 2 2 | . . . . ) . . . . . finish . ."
