"""Artifacts and tripods: drawn in upkeep, for the racers who stand on their spaces."""

from collections.abc import Callable

from games.engines.core.dice import TABLE, draw, shuffled
from games.engines.core.events import Event
from games.engines.steampunk_rally.content.box import Content
from games.engines.steampunk_rally.effects import questions, runner
from games.engines.steampunk_rally.rules import invention
from games.engines.steampunk_rally.rules.actor import Actor
from games.engines.steampunk_rally.rules.lookup import part_name
from games.engines.steampunk_rally.rules.state import Activation, Loss, Move, State, Task
from games.engines.steampunk_rally.rules.steps import Answer
from games.engines.steampunk_rally.rules.trial import Trial


def shuffle(content: Content, state: State) -> None:
    cards = content.deck(content.event_deck(state.route))
    state.event_deck = shuffled(state.seed, f"events, after {len(state.drawn)}", cards)


def play(
    content: Content, state: State, actors: Callable[[], list[Actor]], events: list[Event]
) -> None:
    """`actors` is a function, since each card drawn may reverse the play order."""
    deck = content.event_deck(state.route)
    # All tripod spaces share one card, so they count as one zone.
    zones = {
        actor.turn_state.seat: actor.track.zone(actor.racer.space) if deck == "artifact" else 0
        for actor in actors()
        if actor.space.challenge == deck
    }
    for zone in sorted(set(zones.values())):
        card = dict(state.drawn).get(zone) if deck == "artifact" else None
        if card is None and state.event_deck:
            card = _draw(content, state, deck, zone)
            events.append(Event(deck, None, (content.cards[card].name,)))
        for actor in actors():
            if card and zones.get(actor.turn_state.seat) == zone:
                _meet(actor, card)


def _draw(content: Content, state: State, deck: str, zone: int) -> str:
    card = state.event_deck.pop()
    state.drawn += ((zone, card),)
    if deck == "tripod" and not state.event_deck:
        shuffle(content, state)
    # The printed game reads the direction from an arrow on the next card's back, which is random.
    state.direction = draw(state.seed, TABLE, "direction", len(state.drawn), 2) * 2 - 1
    return card


def _meet(actor: Actor, card: str) -> None:
    """No player is awaited in upkeep, so a choice is made for them or left for their next pick."""
    actor.note("met-event", actor.content.cards[card].name)
    runner.fire(actor, [Activation(card, 1)], ())
    while queue := actor.turn_state.queue:
        if (answer := safest(actor, queue[0])) is None:
            actor.racer.due += (queue.pop(0),)
        runner.run(actor, answer)


def safest(actor: Actor, task: Task) -> Answer | None:
    """The answer given for an absent player, to a question about a move or a lost part."""
    match task:
        case Move(toll=True):
            return questions.NO_PAY
        case Move():
            return max(questions.options(actor, task), key=lambda way: _merit(actor, way))
        case Loss():
            first = invention.scrap_order(actor.content, actor.racer)[0]
            return Answer("lose", card=part_name(actor.racer, first))
    return None


def _merit(actor: Actor, way: Answer) -> tuple[bool, int, int, int]:
    """The best way on keeps most parts. Of those it is the shortest, and then the smoothest."""
    runner.run(trial := Trial(actor), way)
    return max(
        (not end.exploded, end.kept, -actor.track[end.space].to_go, end.gauge)
        for end in runner.outcomes_from(trial)
    )
