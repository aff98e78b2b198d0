"""Tell events in words. Stored games keep their events, so a kind must never be dropped here."""

from collections.abc import Sequence
from functools import lru_cache

from games.engines.core.events import Event, Told
from games.engines.core.lines import tidy
from games.engines.core.phrases import count, listed
from games.engines.steampunk_rally.content.box import Content
from games.engines.steampunk_rally.content.cards import Card
from games.engines.steampunk_rally.content.dice import dice_in_words
from games.engines.steampunk_rally.content.track import place_in_words
from games.engines.steampunk_rally.effects import KINDS, STRIKING
from games.engines.steampunk_rally.effects.kind import Audience
from games.engines.steampunk_rally.rules.standing_answers import SAVES
from games.engines.steampunk_rally.rules.state import signed
from games.engines.steampunk_rally.text.descriptions import (
    card_in_words,
    effects_in_words,
    sides_in_words,
)

_TOLD_BY = {kind.event: kind for kind in KINDS.values() if kind.event}
# The events that speak of other seats.
_NAMING = {"shielded", "weathered", "aimed", *(kind.event for kind in STRIKING.values())}
_NAMELESS = {is_own: Audience((), None, is_own) for is_own in (False, True)}


def tell(content: Content, event: Event, names: Sequence[str], viewer: int | None) -> Told | None:
    mine = event.seat is not None and event.seat == viewer
    if event.kind == "round-ended" or (event.kind == "stashed-unseen" and mine):
        return None
    who = "" if event.seat is None else "You" if mine else names[event.seat]
    if event.kind in _NAMING:
        text, detail = _wording(content, event, Audience(tuple(names), viewer, mine))
    else:
        # Stripped of seats and names, the same events recur in every game, and hit the cache.
        bare = Event(event.kind, None, event.facts, None, event.rolls[:1])
        text, detail = _wording(content, bare, _NAMELESS[mine])
    return Told(f"{who} {text}.".strip(), detail)


@lru_cache(maxsize=4096)
def _wording(content: Content, event: Event, audience: Audience) -> Told:
    if event.kind in _TOLD_BY:
        return _TOLD_BY[event.kind].tell(event, audience)
    if text := _headline(event, audience):
        # A mail shows no rival's cards, so the news must say what they do.
        if event.kind == "met-event" or (
            event.kind in ("attached", "played") and not audience.is_own
        ):
            text += _explained(content.cards[tidy(str(event.facts[0]))])
        elif event.kind == "revealed":
            sides = content.cards[tidy(str(event.facts[0]))].sides(int(event.facts[1]))
            text += f" ({sides_in_words(sides)})"
        return Told(text)
    return Told(_detail(event, audience.names), detail=True)


def _explained(card: Card) -> str:
    text = effects_in_words(card) if not card.valves else card_in_words(card).rstrip(".")
    return f" ({text[0].lower()}{text[1:]})" if text else ""


def _headline(event: Event, audience: Audience) -> str:
    cards = listed(map(str, event.facts))
    match event.kind, event.facts:
        case "inventor", (name,):
            return f"took the wheel as {name}"
        case "outbid", _:
            return "wanted the same inventor as an earlier seat, so choose again"
        case "chose-project", _:
            return f"chose {cards} as a secret project"
        case "placed-tile", (tile, int(to_go)):
            return f"placed the {tile} tile ({place_in_words(to_go)})"
        case "tile-taken", _:
            return "wanted a tile or space that went to an earlier placer, so choose again"
        case "tile-gone", _:
            return f"placed no tile, since an earlier placer took the last {cards}"
        case "drafted", _:
            return f"drafted {cards}"
        case "missed", _:
            return f"wanted {listed(map(str, dict.fromkeys(event.facts)))}, which had gone"
        case "ramp-left", (number,):
            return f"The on-ramp is behind us: boosts and venting start in round {number}"
        case "artifact", _:
            return f"A zone gave up its artifact: {cards}"
        case "tripod", _:
            return f"The tripods stirred: {cards}"
        case "met-event", _:
            return f"met {cards}"
        case "ran", (dice, level):
            return f"put {dice} on a secret project, now at level {level}"
        case "revealed", (card, level):
            return f"revealed {card} at level {level}"
        case "overcharged", _:
            return f"overcharged {cards}"
        case "too-few-pips", (dice, card, needed):
            return f"put {dice} on {card} to no effect: it needs {needed} pips at once"
        case "scored", (name, points):
            return f"scored {points} for {name}"
        case "attached", _:
            return f"attached {cards}"
        case "sold-for-dice", (card, str(dice)):
            return f"sold {card} for {_dice(dice)}"
        case "sold-for-cogs", (card, int(cogs)):
            return f"sold {card} for {count(cogs, 'cog')}"
        case "stashed" | "played" | "discarded", _:
            return f"{event.kind} {cards}"
        case "stashed-unseen", _:
            return "stashed a boost"
        case "advanced", (int(gained), int(to_go)):
            moved = f"gained {count(gained, 'space')}" if gained > 0 else "ended no nearer the line"
            return f"{moved}: {place_in_words(to_go)}"
        case "crossed", _:
            return "crossed the finish line"
        case "final-round", (number,):
            return f"Round {number} is the last"
        case "shielded", (int(firer), card):
            return f"{audience.was} shielded from {audience.whose(firer)} {card}"
        case "weathered", (int(firer), card, amount, int(gauge)):
            weather = f"the weather of {audience.whose(firer)} {card}"
            return f"took {amount} damage for moving in {weather} (gauge {signed(gauge)})"
        case "unspilled", (int(cogs),):
            return f"gave back {count(cogs, 'cog')} for reinforcement that now fits on the gauge"
        case "fell-short", (int(to_go),):
            return f"did not clear the jump and fell back: {place_in_words(to_go)}"
        case "scrapped", _:
            return f"lost {cards} to damage"
        case "tore-off", _:
            return f"lost {cards} as the gauge hit bottom"
        case "stranded", _:
            return f"lost {cards}, with no valve left to join by"
        case "exploded", _:
            return f"exploded, losing {cards}" if cards else "exploded"
        case "towed", (int(to_go),):
            return f"{audience.was} towed to the back of the field: {place_in_words(to_go)}"
        case "short-deck", _:
            return f"Cards ran short in {cards}: everyone keeps at most four of them"
        case "reshuffled", _:
            return f"The discards were shuffled back into {cards}"
    return ""


def _detail(event: Event, names: Sequence[str]) -> str:
    cards = listed(map(str, event.facts))
    match event.kind, event.facts:
        case "wished", _:
            return f"asked for {', or else '.join(map(str, event.facts))}"
        case "rolled", (dice,):
            return f"rolled {dice}"
        case "gained-dice", (str(dice),):
            return f"rolled {dice}" if event.rolls else f"gained {_dice(dice)}"
        case "rerolled", (dice, old):
            return f"paid to roll {old} again, and rolled {dice}"
        case "raised", (old, new):
            return f"paid to raise {old} to {new}"
        case "lowered", (old, new):
            return f"paid to lower {old} to {new}"
        case "geared-up", (card, int(cogs)):
            return f"geared {card} up with {count(cogs, 'cog')}"
        case "cogs-returned", (int(cogs),):
            return f"took {count(cogs, 'cog')} back from lost gears"
        case "burnt-out", _:
            return f"discarded {cards}, burnt out"
        case "discard-bonus", _:
            return f"collected the discard bonus of {cards}"
        case "disarmed", (str(die),):
            return f"disarmed a trap with {_dice(die)}"
        case "stalled", _:
            return "stopped at a canal, which 1 motion cannot enter"
        case "washed-out", (die, card):
            return f"washed {die} out of {card} in the canal"
        case "will-wash-out", (die, card):
            return f"chose {die} on {card} for the canal to wash out"
        case "will-wash-out", _:
            return "will wash no die out in the canal"
        case "will-place", (tile, space):
            return f"will place the {tile} tile on space {space}"
        case "will-place", _:
            return "will place no tile"
        case "gained-cogs", (int(cogs),):
            return f"gained {count(cogs, 'cog')}"
        case "used", (dice, card, int(times)):
            return f"put {dice} on {card}" + (f", firing it {times} times" if times > 1 else "")
        case "bulb", _:
            return f"lit up {cards}"
        case "reinforced", (amount, int(gauge)):
            return f"reinforced {amount} (gauge {signed(gauge)})"
        case "damaged", (amount, int(gauge)):
            return f"took {amount} damage (gauge {signed(gauge)})"
        case "moved", (int(spaces), int(to_go)):
            return f"moved {count(spaces, 'space')} ({place_in_words(to_go)})"
        case "vented", (die, card, left):
            return f"vented {die} on {card} down to {left}" if left else f"vented {die} from {card}"
        case "aimed", seats:
            rivals = listed(names[int(seat)] for seat in seats)
            return f"aimed at {rivals}" if seats else "had no rival in range"
        case "held-ready", _:
            return f"will play {cards} if an earlier rival's boost would do harm"
        case "if-hit", (card, ""):
            return f"left {card} ready, though nothing on it could save anything from an attack"
        case "if-hit", (card, str(use)):
            return f"will play {card} after any attack from now on, if that would save {SAVES[use]}"
        case "if-hit", _:
            return f"will play {cards} after an attack, if that would save a part"
        case "if-hit-cancelled", _:
            return f"will keep {cards}, even after an attack"
        case "ranked-hand", (int(pick), *wishes):
            return f"asked for {', or else '.join(map(str, wishes))} at pick {pick}"
        case "bought", (place, int(cogs)):
            return f"paid {count(cogs, 'cog')} at the {place}"
        case "rode-rails", (str(die),):
            return f"paid {_dice(die)} to ride the Rails"
        case "fed-pony", (str(die), cogs):
            return f"gave the Steam Pony {_dice(die)} for {cogs} cogs"
        case "paid-toll", (str(die),):
            return f"melted through the Glaciers with {_dice(die)}"
        case "crowd", (int(cogs),):
            return f"won {count(cogs, 'cog')} from the crowd" if cogs else "got only jeers"
        case "ranked", _:
            return f"set the scrap order: {', '.join(map(str, event.facts))}"
        case "will-store", (str(dice),):
            return f"chose to store {_dice(dice) or 'nothing'}"
        case "stored", (str(dice),):
            return f"stored {_dice(dice) or 'nothing'}"
        case "arranged", (int(valves),):
            return f"rearranged, leaving {count(valves, 'open valve')}"
        case "undid", _:
            return "took back " + listed(f"'{line}'" for line in event.facts)
    raise ValueError(f"No words for {event}")


def _dice(text: str) -> str:
    return dice_in_words(text.split())
