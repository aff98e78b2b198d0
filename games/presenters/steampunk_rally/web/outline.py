"""A submitted turn in a few sentences, where its order lines would be too many to take in."""

from games.engines.core.phrases import count, listed
from games.engines.steampunk_rally.text.story import tell
from games.presenters.steampunk_rally.end_of_turn import EndOfTurn, has_raced
from games.presenters.steampunk_rally.position import Position

_CHOICES = {"wished", "chose-project", "will-place", "discarded"}
_CHOICES |= {"attached", "stashed", "sold-for-dice", "sold-for-cogs"}


def outline(position: Position) -> list[str]:
    if not (position.me and position.seen.own):
        return []
    found = []
    if has_raced(position.seen) and not position.seen.last_chance:
        actor = position.previewer.actor
        spaces = sum(int(e.facts[0]) for e in actor.turn_state.events if e.kind == "moved")
        moved = f"You moved {count(spaces, 'space')}" if spaces else "You gained no ground"
        found += [f"{moved}: {position.me.where}.", *EndOfTurn(actor).warnings]
    elif position.express and position.setting_up:
        found.append(f"You race as {position.me.inventor}.")
    elif turn_state := position.seen.own.turn_state:
        chosen = (event for event in turn_state.events if event.kind in _CHOICES)
        told = (tell(position.content, e, position.names, position.seen.seat) for e in chosen)
        found += [line.text for line in told if line]
    if position.ranking:
        firsts = [hand.order[0].face.name for hand in position.ranking.hands]
        found.append(f"Your first wishes for the next draft are {listed(firsts)}.")
    return found
