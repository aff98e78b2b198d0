"""Put a stored game in a position, and read what a seat has ordered there."""

from games import stored
from games.engines import registry
from games.engines.core import snapshots
from games.engines.steam_works.rules.actor import give
from games.engines.steam_works.rules.state import Device
from games.engines.steampunk_rally.rules import invention
from games.engines.steampunk_rally.rules.express.ranking import coming
from games.models import Game, Order, Phase

HAND = ("ice chest", "turbine", "magnet skates", "thunderbolt")


def steps(game, seat=0):
    orders = Order.objects.filter(hand__phase__game=game, hand__seat__number=seat)
    order = orders.filter(hand__phase__number=game.phase_number).first()
    return order.steps if order else []


def rewrite(game, change):
    game.refresh_from_db()
    phase = stored.current_phase(game)
    change(state := stored.state(game, phase), stored.engine(game).content)
    phase.state = snapshots.dump(registry.find(game.title), state)
    phase.save()


def rally(game, pick, *parts, hand=HAND, pool="", **racer):
    """The first seat at a pick of round 2, or with pick 0, at its Race. A part is "forge: h5"."""

    def change(state, content):
        state.round, state.pick, state.wait = 2, pick, "pick" if pick else "race"
        state.hands = [cards[: 5 - pick if pick else 0] for cards in state.hands]
        state.hands[0] = list(hand[: 5 - pick] if pick else ())
        me = state.racers[0]
        del me.parts[1:]
        for card, _, placed in (part.partition(":") for part in parts):
            assert invention.attach(content, me, content.cards[card])
            me.parts[-1].dice = placed.split()
        me.pool = pool.split()
        for name, value in racer.items():
            setattr(me, name, value)

    rewrite(game, change)


def works(game, *devices, hold=""):
    """The first seat to move, with these tiles. Each device is the second seat's."""

    def change(state, content):
        for tile in hold.split():
            give(state.works.players[0], tile)
        for tiles in devices:
            layout = content.workshop.builds(tuple(sorted(tiles.split()))).all[0]
            state.works.devices.append(Device(1, layout))

    rewrite(game, change)


def change_every_secret(game, rival):
    """Another seed, the decks upside down, and other cards in the rival's hand and stash.

    In an express race, also in the hands that the first seat does not rank, and the others' misses.
    """
    game.refresh_from_db()
    phase = Phase.objects.get(game=game, number=game.phase_number)
    state, cards = stored.state(game, phase), stored.engine(game).content.cards
    state.seed = state.seed[::-1]
    seen = {hand.dealt_to for hand in coming(state, 0)}
    unseen = [hand for seat, hand in enumerate(state.next_hands) if seat not in seen]
    for held in (state.hands[rival], state.racers[rival].stash, *state.missed[1:], *unseen):
        for index, card in enumerate(held):
            deck = state.decks[cards[card].deck]
            other = next(i for i, candidate in enumerate(deck) if candidate != card)
            held[index], deck[other] = deck[other], card
    for deck in state.decks.values():
        deck.reverse()
    phase.state = snapshots.dump(registry.DEFAULT, state)
    phase.save()
    Game.objects.filter(pk=game.pk).update(seed=state.seed)
