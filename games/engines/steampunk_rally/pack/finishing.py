"""Whether every inventor could reach the line, from what the decks let a racer build and roll.

Projects and events can be switched off, so they do not count. Everything else is taken at its best,
so only a hopeless pack is refused here; `trial` finds those that are merely too weak.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from games.engines.core.phrases import listed
from games.engines.steampunk_rally.content.box import Content
from games.engines.steampunk_rally.content.cards import DECKS, Card, Effect
from games.engines.steampunk_rally.content.dice import COLOURS, FUSION, SIDES, top_face
from games.engines.steampunk_rally.content.track import CANAL_MOTION, Track, lay
from games.engines.steampunk_rally.content.valves import FACING
from games.engines.steampunk_rally.effects import has_tag, tags_of
from games.engines.steampunk_rally.pack import limits
from games.engines.steampunk_rally.pack.findings import Findings


@dataclass
class _Reach:
    dice: set[str]
    held: list[Card] = field(default_factory=list)
    move: int = 0  # the longest in one go
    smooth: bool = False

    @property
    def enters_canals(self) -> bool:
        return self.smooth or self.move >= CANAL_MOTION


def check(content: Content, tile_rows: dict[tuple[str, str], int], findings: Findings) -> None:
    """`tile_rows` gives the row of a tile by its track and its spaces."""
    decks = [card for card in content.cards.values() if card.deck in DECKS]
    reaches = {
        one.name: _reach([content.cards[one.cockpit], content.cards[one.part]], decks)
        for one in content.inventors.values()
    }
    if stuck := [name for name, reach in reaches.items() if not reach.move]:
        who = "No racer could" if len(stuck) == len(reaches) else f"{_few(stuck)} could not"
        findings.add(0, "", f"{who} ever move. {_why_stuck(reaches[stuck[0]], decks, findings)}")
        return
    dry = [name for name, reach in reaches.items() if not reach.enters_canals]
    for track, data in content.tracks.items():
        for tile in (data.start, *data.middle, data.finish, content.on_ramp):
            laid = _laid(tile)
            row = tile_rows.get((track, tile)) or tile_rows.get(("", tile), 0)
            if dry and _longest_run(laid, "canal"):
                who = "No racer" if len(dry) == len(reaches) else f"No machine of {_few(dry)}"
                findings.add(
                    row,
                    "spaces",
                    f"{who} could enter the canal on {data.name}: that takes smooth motion, or "
                    f"{CANAL_MOTION} motion at once. Give a part that, or fork round the canal.",
                )
                break
            if (run := _longest_run(laid, "jump")) > limits.JUMPS:
                what = f"{run} jumps in a row must be cleared in one Race"
                findings.add(row, "spaces", f"{what}, and the limit is {limits.JUMPS}. Use fewer.")


def _laid(tile: str) -> Track:
    return lay([".", tile, ". ." if "finish" in tile else ". finish ."], {})


def _longest_run(track: Track, challenge: str) -> int:
    """The most such spaces in a row on the way to the line that has the fewest."""

    def runs(number: int, run: int) -> Iterator[int]:
        space = track[number]
        run = run + 1 if space.challenge == challenge else 0
        if space.to_go <= 0:
            yield run
        else:
            yield from (max(run, later) for ahead in space.ahead for later in runs(ahead, run))

    return min(runs(0, 0))


def _reach(own: list[Card], decks: list[Card]) -> _Reach:
    reach = _Reach({colour for card in decks for colour in "".join(card.lots)}, own[:])
    valves, before = 0, None
    while before != (before := (valves, len(reach.dice))):
        for card in reach.held:
            valves |= sum(other for side, other in FACING.items() if card.valves & side)
        reach.held = [*own, *(card for card in decks if card.is_boost or card.valves & valves)]
        for card in reach.held:
            for effects, times in _firings(card, reach.dice):
                reach.dice |= {effect.colour for effect in effects if has_tag(effect, "makes dice")}
                moves = [effect for effect in effects if has_tag(effect, "moves")]
                move = sum(e.most or e.amount * (CANAL_MOTION if e.per else 1) for e in moves)
                reach.move = max(reach.move, move * times)
                reach.smooth |= "ignores terrain" in tags_of(effects)
    return reach


def _firings(card: Card, dice: set[str]) -> Iterator[tuple[Sequence[Effect], int]]:
    """What the card can give with such dice, and how many times over in one go."""
    yield card.discard_bonus, 1
    times = 1
    if card.slots:
        faces = [top_face(FUSION) if FUSION in dice else SIDES * (c in dice) for c in card.slots]
        times = sum(faces) // card.needs(2) if card.number else sum(map(bool, faces))
    if times:
        geared = [effect for gear in card.gears for effect in gear.bonus]
        for side in card.groups:
            yield [*side, *geared], times
            yield [*side, *geared, *card.overcharge], 1


def _why_stuck(reach: _Reach, decks: list[Card], findings: Findings) -> str:
    cards = dict.fromkeys((*decks, *reach.held))
    motors = [card for card in cards if "moves" in tags_of(card.effects)]
    if not motors:
        return (
            "No part or boost gives motion. Write 'motion' or 'smooth' in the gold parts' Effect."
        )
    if not (joined := [card for card in motors if card in reach.held]):
        what = f"No valve could ever meet those of {findings.name(motors)}."
        return f"{what} Add valves: left meets right, and top meets bottom."
    lacking = {colour for card in joined for colour in card.slots} - reach.dice
    if not lacking:
        return f"The slots of {findings.name(joined)} cannot hold enough pips. Lower their Needs."
    colours = listed((COLOURS[colour] for colour in sorted(lacking)), "or")
    return (
        f"Nothing gives the {colours} dice to fire {findings.name(joined)}. "
        "Let some cards sell for such dice, or change those slots."
    )


def _few(names: list[str]) -> str:
    return listed([*names[:3], f"{len(names) - 3} more inventors"] if len(names) > 4 else names)
