"""What the conformance suite must be told about this title's state."""

from collections import Counter

from games.engines.steampunk_rally.content.cards import DECKS
from games.engines.steampunk_rally.rules.express.ranking import coming

# The options whose every combination makes a table of its own. The rest are drawn by lot.
CROSSED = ("edition", "track", "events", "projects", "express")

# Lines that are refused in most positions, for reasons that could depend on a secret.
LINES = (
    *("attach a", "attach d", "stash a", "sell b", "sell 9 dice", "attach zzz", "play a"),
    *("vent best heat", "vent all steam by 1", "use best heat on 2", "use all steam on 3"),
    *("use h1 on 1", "bulb steam", "raise lowest heat to 6", "reroll all electricity", "buy"),
    *("rails", "pony", "choose left", "choose discard best heat", "discard 1", "scrap 2, 9"),
    *("store all heat", "arrange 1:a1 2:c1", "inventor a", "done"),
    *("project a", "project b", "place crowd on 3", "place rails on 99", "lower best steam"),
    *("gear up 2", "run longest", "run h1 s3", "reveal", "canal best heat", "vent best fusion"),
    *("use best fusion on 2, steam slot", "overcharge", "run 1 2", "play moonshot"),
    *("roll", "rank e", "rank f j i p", "rank z", "rank e, ra", "play a if hit"),
)


def cards_in_the_box(engine):
    return Counter(card for deck in DECKS for card in engine.content.deck(deck))


def cards_in_play(engine, state, turn_state=None):
    """Every card that came from a deck, wherever it is, with a seat's draft taken as made."""
    racers = [
        turn_state.racer if turn_state and turn_state.seat == n else r
        for n, r in enumerate(state.racers)
    ]
    piles = [*state.decks.values(), *state.discards.values(), *state.hands, *state.next_hands]
    piles += [[*racer.stash, *(part.card for part in racer.parts)] for racer in racers]
    cards = Counter(card for pile in piles for card in pile)
    if turn_state:
        cards.update(turn_state.discarded)
        cards.subtract(turn_state.picks)
    return Counter({c: n for c, n in cards.items() if engine.content.cards[c].deck in DECKS})


def redeal(engine, state, viewer, rng):
    """Change, in place, all that the viewer may not know."""
    rivals = [seat for seat in range(len(state.racers)) if seat != viewer]
    piles = [*state.decks.values(), *(state.hands[seat] for seat in rivals)]
    piles += [state.racers[seat].stash for seat in rivals]
    seen = [] if viewer is None else [hand.dealt_to for hand in coming(state, viewer)]
    piles += [hand for seat, hand in enumerate(state.next_hands) if seat not in seen]
    for deck in DECKS:
        places = [
            (pile, index)
            for pile in piles
            for index, card in enumerate(pile)
            if engine.content.cards[card].deck == deck
        ]
        cards = [pile[index] for pile, index in places]
        rng.shuffle(cards)
        for (pile, index), card in zip(places, cards, strict=True):
            pile[index] = card
    for seat in rivals:
        racer = state.racers[seat]
        numbers = [part.number for part in racer.parts[1:]]
        racer.scrap, racer.store = rng.sample(numbers, len(numbers)), ["s"]
        racer.canal = (0, "")
        if state.missed:
            state.missed[seat] = rng.sample(engine.content.deck("gold"), 2)
    if state.inventors:
        mine = [] if viewer is None else state.inventors[viewer]
        others = [inventor for inventor in engine.content.inventors if inventor not in mine]
        rng.shuffle(others)
        for seat in rivals:
            state.inventors[seat] = [others.pop() for _ in state.inventors[seat]]
    _redeal_projects(engine, state, viewer, rng)
    rng.shuffle(state.event_deck)
    state.seed = f"another {rng.random()}"


def _redeal_projects(engine, state, viewer, rng):
    known = {racer.revealed for racer in state.racers}
    if viewer is not None:
        known |= {state.racers[viewer].project, *state.hands[viewer]}
    others = [card for card in engine.content.deck("project") if card not in known]
    rng.shuffle(others)
    for seat, racer in enumerate(state.racers):
        if seat != viewer and racer.project:
            racer.project = others.pop()
        elif seat != viewer and not state.round:
            state.hands[seat] = [others.pop() for _ in state.hands[seat]]
