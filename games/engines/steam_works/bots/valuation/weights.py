"""The numbers that the bots value things by, in prestige points.

They were fitted by self-play. The house values were balanced with them, so changing one outdates
the balance figures.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Weights:
    # For each kind of goods: what the first is worth, and how many a future turn can use.
    pound: float = 0.61
    pounds_a_turn: float = 1.35
    source: float = 0.62
    sources_a_turn: float = 0.48
    tile: float = 0.7  # as a share of what it would bring once built
    tiles_a_turn: float = 1.0
    foresight: float = 7.0  # the most turns that goods are saved for
    missing_source: float = 0.28  # on top, for one that a tile in the supply is waiting for
    unpowered: float = 0.89  # multiplies a tile's worth when the supply has no source for it
    promise: float = 0.33  # a tile's rent for each point of its usual worth
    source_tile: float = 1.02  # the usual worth of a source that is not basic, or of a modifier

    # What effects usually count for in a device. Building is low: it serves rivals so well.
    usual_pound: float = 0.31
    usual_source: float = 0.37
    usual_tile: float = 0.76
    usual_build: float = 0.18  # for each tile after the first
    usual_add: float = 0.62
    usual_prestige: float = 1.5
    late_goods: float = 0.67  # multiplies the worth of goods in the last age

    # A space that is usually worth `bar`, plus `bar_an_age` for each age, fills every other round.
    bar: float = 0.59
    bar_an_age: float = 0.54
    spread: float = 0.3
    visit: float = 0.62  # to the owner, for a round in which the space is filled
    this_round: float = 0.36  # of a round's rent, for each turn that its builder has left in it
    factory: float = 0.05  # a round, for the first device that builds larger ones
    factory_a_tile: float = 0.05  # and for each tile that its owner holds
    own_use: float = 0.39  # of what a device adds to the best that its owner has

    gift: float = 0.65  # how much the rivals' mean score counts against one's own
    second_helping: float = 0.72  # multiplies an effect's worth for its second use in a turn
    second_build: float = 0.28  # the same, for one that is seldom of use twice
    keeps: float = 0.89  # multiplies a persona space's worth if the seat could use it later
    automaton: float = 1.23
    going_first: float = 0.46


STEADY = Weights()
