"""An express turn goes through several of the book's waits, at each seat's own pace.

The rules, bots and pages all ask the state which wait it is. So each seat is given a copy of the
state that names the stage it has reached.
"""

from msgspec.structs import replace

from games.engines.steampunk_rally.content.box import Content
from games.engines.steampunk_rally.rules.decks import excess
from games.engines.steampunk_rally.rules.state import State, TurnState, Wait


def at_stage(content: Content, state: State, turn_state: TurnState) -> State:
    if not state.express or state.wait == "over":
        return state
    stage = _stage(content, state, turn_state)
    return state if stage == state.wait else replace(state, wait=stage)


def _stage(content: Content, state: State, turn_state: TurnState) -> Wait:
    racer = turn_state.racer
    if turn_state.stage:
        return turn_state.stage
    if state.round:
        giving_back = not turn_state.picks and excess(content, state, racer)
        return "short-deck" if giving_back else "pick"
    if not racer.inventor:
        return "inventor"
    placing = turn_state.seat in state.placers and turn_state.tile is None
    return "prepare" if placing or (state.projects and not racer.project) else "rank"
