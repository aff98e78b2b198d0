from games.engines.steampunk_rally.title import TITLE
from tests.games.engines.steampunk_rally.table import Table


def test_the_rulebooks_example_round():
    table = Table(seats=3, content=TITLE.content(TITLE.check({}, 3)))
    table.start(["marconi", "curie", "edison"])
    marconi, curie, edison = table.players
    state = table.state
    # Round 1 has no Vent Phase. Play runs Curie, Marconi, Edison.
    state.round, state.token, state.direction = 2, 2, -1
    start = table.engine.content.track(state.route).spaces[1:3]
    assert [(space.terrain, space.challenge) for space in start] == [(0, "")] * 2
    marconi.has(hand=["ion thrusters", "kettle", "steam vent", "dynamite"])
    curie.has(hand=["turbine", "thermocouple", "lathe", "difference engine"])
    curie.has(stash=["optimization"])
    edison.has(hand=["locomotive", "kettle", "forge", "weather machine"], stash=["faraday cage"])

    marconi.orders("attach ion thrusters")
    curie.orders("stash difference engine")
    table.resolve()
    marconi.orders("attach thermocouple")
    curie.orders("play difference engine", "sell kettle dice")
    table.resolve()
    marconi.orders("stash weather machine")
    curie.orders("sell dynamite cogs")
    table.resolve()

    marconi.orders("sell steam vent dice", "play weather machine")
    curie.orders("sell a dice", "play optimization")
    edison.orders("sell a dice", "play faraday if needed")
    marconi.will_roll(1, 2, 5)
    table.resolve()
    assert (curie.space, curie.cogs, curie.gauge) == (2, 6, 0)
    assert (marconi.weather, curie.weather, edison.weather) == (True, True, False)
    assert marconi.pool == ["e1", "h2", "h5"]

    marconi.will_roll(3, 1)
    marconi.orders("bulb reinforce", "use h2 on thermocouple", "raise e3", "use e4 e1 on ion")
    marconi.orders("use h5 on thermocouple")
    assert (marconi.gauge, marconi.pool) == (-1, ["e1"])
    assert "needs 3 pips" in marconi.refused("use e1 on induction motor")
    marconi.orders("scrap thermocouple", "done")
    table.resolve()

    assert (marconi.space, marconi.cogs, marconi.gauge, marconi.pool) == (2, 1, 0, [])
    assert marconi.machine == ["induction motor", "ion thrusters e4 e1"]
    assert (marconi.bulb, state.direction, table.label) == (True, 1, "R3 pick 1")
