"""Set a race up: the track, the decks and the play direction."""

from games.engines.core.contract import EarlySteps
from games.engines.core.dice import TABLE, draw, shuffled
from games.engines.core.errors import OptionError
from games.engines.core.options import Options
from games.engines.steampunk_rally.content.box import MIDDLE_TILES, SHORT_MIDDLE_TILES, Content
from games.engines.steampunk_rally.content.cards import DECKS
from games.engines.steampunk_rally.content.track import Route
from games.engines.steampunk_rally.rules import decks, event_decks
from games.engines.steampunk_rally.rules.actions.preparing import (
    PLACERS,
    PROJECTS_DEALT,
    deal_projects,
    open_spaces,
)
from games.engines.steampunk_rally.rules.express import dealing
from games.engines.steampunk_rally.rules.state import SHORT_DECK_KEEP, SOLO_DECKS, Racer, State


def setup(content: Content, options: Options, seats: int, seed: str, early: EarlySteps) -> State:
    _check_content(content, options, seats)
    state = State(
        seed=seed,
        edition=str(options["edition"]),
        solo=seats == 1,
        route=_route(content, options, seats, seed),
        racers=[Racer() for _ in range(seats)],
        hands=[[] for _ in range(seats)],
        decks={deck: content.deck(deck) for deck in DECKS},
        discards={deck: [] for deck in DECKS},
        token=draw(seed, TABLE, "token", 0, seats),
        direction=draw(seed, TABLE, "direction", 0, 2) * 2 - 1,
        pending=list(range(seats)),
        final_round=SOLO_DECKS if seats == 1 else 0,
        projects=options["projects"] == "on",
        # The last seat loses a tie for an inventor, so it counts as the last to choose.
        placers=tuple(reversed(range(seats)))[:PLACERS] if options["placing"] == "on" else (),
        express=options["express"] == "on",
    )
    for deck in DECKS:
        decks.shuffle(state, deck)
    event_decks.shuffle(content, state)
    if state.express:
        dealing.deal_inventors(content, state, early)
        dealing.deal_hands(state)
        if state.projects:
            deal_projects(content, state)
    return state


def _check_content(content: Content, options: Options, seats: int) -> None:
    if (track := content.tracks.get(str(options["track"]))) is None:
        raise OptionError(f"This set of cards has no track '{options['track']}'. Choose another.")
    # With fewer, a deck could stay short after every seat has given cards back.
    smallest = min(len(content.deck(deck)) for deck in DECKS)
    if (most := min(len(content.inventors), smallest // (SHORT_DECK_KEEP + 1))) < seats:
        raise OptionError(f"This set of cards is enough for {most} seats. Choose fewer.")
    if seats == 1 and smallest <= SOLO_DECKS:
        raise OptionError(f"A solo game needs over {SOLO_DECKS} cards in each deck. Add some.")
    if options["projects"] == "on" and len(content.deck("project")) < PROJECTS_DEALT * seats:
        raise OptionError("This set has too few secret projects for that table. Leave them out.")
    if options["events"] == "on" and not content.deck(track.event_deck):
        raise OptionError(f"This set has no events for {track.name}. Leave them out.")
    if options["on-ramp"] == "on" and not content.on_ramp:
        raise OptionError("This set has no on-ramp. Leave it out.")


def _route(content: Content, options: Options, seats: int, seed: str) -> Route:
    track, challenges = str(options["track"]), sorted(options["challenges"])
    on_ramp, events = options["on-ramp"] == "on", options["events"] == "on"
    tiles = shuffled(seed, "middle tiles", list(range(len(content.tracks[track].middle))))
    short = options["length"] == "short"
    used = SHORT_MIDDLE_TILES if short else MIDDLE_TILES + (options["projects"] == "on")
    middle = tuple(tiles if seats == 1 else tiles[: used - on_ramp])
    bare = content.track(Route(track, middle, (), on_ramp, events))
    free = shuffled(seed, "challenge tiles", bare.free_spaces())
    if short:  # It may have too few plain spaces, so those with terrain come next.
        free += [n for n in open_spaces(bare) if n and n not in free]
    if len(free) < len(challenges):
        raise OptionError("This track has no room for so many challenges. Choose fewer.")
    return Route(track, middle, tuple(sorted(zip(free, challenges, strict=False))), on_ramp, events)
