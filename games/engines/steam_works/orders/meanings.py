"""Each move open to an inventor, with the words that a person might use for it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from games.engines.core.contract import Step
from games.engines.core.free_text.english import FILLERS, TAKING, rewriter
from games.engines.core.free_text.meaning import Lexicon, Meaning, Thing, thing, words
from games.engines.core.lines import tidy
from games.engines.core.phrases import ordinal
from games.engines.steam_works.content.box import POWERS
from games.engines.steam_works.content.descriptions import times
from games.engines.steam_works.content.reader import Content
from games.engines.steam_works.rules import notation, steps, turns
from games.engines.steam_works.rules.actor import Actor, split_space

_GO = words("use visit send place put activate run work fire crank off")
_TAKE = TAKING | words("buy collect fetch gain keep snatch")
_BUILD = words("build make construct assemble combine manufacture join connect hook link pair wire")
_SPEND = words("pay spend discard give feed trade hand sell dump swap buy burn")
# No reading may pass over one of these.
_SURE_VERBS = words("pass draw peek build add pay discard skip sell layout")
_WORKER = words("mechanic worker space device machine persona home source activate")
_GAINS = _TAKE | words("tile tiles belt conveyor basic source")
_STACKS = {1: "1 i", 2: "2 ii", 3: "3 iii"}
_POWER = "|".join(POWERS)
# Stands for "my new" before a tile's name. No move at a rival's device explains it.
_MY_NEW = "mynew"

_spell = rewriter(
    [
        (r"\b(?:electric|electricity|elec)(s?)\b", r"electrical\1"),
        (r"\bclock work\b", "clockwork"),
        (r"\brobot\b", "automaton"),
        (r"\b(?:cash|coins?|quid|income|wages?|pounds?)\b", "money"),
        (r"\b(?:points?|pointer|pts|chips?|vp)\b", "prestige"),
        (r"\b(pay|spend|paying) (?:the )?(\d+)(?: money)?\b(?! \w{5})", r"\1 £\2"),
        (r"\b((?:pay|spend|buy)\b(?: \w+){0,4}? )(\d+) money\b", r"\1£\2"),
        (r"\b(?:one|1) of each(?: source)?\b", " ".join(POWERS)),
        # Amounts that the rules work out, and numbers that name no device.
        (r"\b(?:\d+|one) (?:more |extra )?(?=money|prestige)|\b\d (?:more|extra) ", ""),
        (rf"\b\d (?=sources)|(?<!device )(?<!use )\b[4-9] (?=(?:{_POWER})s?(?: sources)?$)", ""),
        (r"\b\d\w\w (?=belt)", ""),
        (r"\b(?:\d )+tile\b|\bage (?:\d|i+)(?= belt)|(?<=mechanic )number \d|\d \d(?= build)", ""),
        (r"\bpersona(?: space)? (\d)\b|\bp (\d)\b", r"p\1\2"),
        (r"\b(\d\d?) (?:source )?([a-d])\b", r"\1\2"),
        (rf"\b(?:2|both(?: my)?|double) ({_POWER})s?\b", r"\1 \1"),
        (r"\b(?:both|pair of)(?: of)?(?: my| the)? (?!sources|tiles)(\w{4,}s)\b", r"\1 \1"),
        (r"\b2 (?!sources|tiles|clocks)(\w{4,}s)\b", r"\1 \1"),
        (r"\boff (?=the belt)", "from "),
        (rf"\b3 ({_POWER})s?\b", r"\1 \1 \1"),
        (rf"\b(?:1 )?({_POWER})s?\b", r"\1"),
        (r"\b(?:skip|decline|leave|forget) the rest\b", "done"),
        (
            r"\b(?:skip|sit out) (?:my|this) (?:turn|go|one)\b|\bsit (?:this one )?out\b|skip$",
            "pass",
        ),
    ]
)


def lexicon(content: Content) -> Lexicon:
    openers = words("use pass take draw peek keep build add activate pay discard skip persona")
    names = [tidy(tile.name) for tile in content.tiles.values()]
    names += [tidy(persona.name) for persona in content.personas.values()]
    # Only the start of a name is looked for, since slips are mended later.
    starts = "|".join(sorted({word[:4] for word in words(*names) - FILLERS if len(word) > 3}))
    my_new = re.compile(rf"\bmy (?:own |brand |shiny )?(?:new|newest|newly built) (?={starts})")

    def spell(clause: str) -> str:
        return my_new.sub(f"{_MY_NEW} ", _spell(clause))

    return Lexicon(spell, openers, _SURE_VERBS, [*names, *content.tiles], words("prestige money"))


def meanings(actor: Actor, names: Sequence[str]) -> Iterator[Meaning]:
    for step in turns.choices(actor):
        if isinstance(step, steps.Use):
            yield from _visits(actor, step, names)
        else:
            yield from _step(actor, step)
    yield from _at_new_devices(actor)
    if actor.turn_state.stage in ("placed", "passed"):
        came = Thing(words("money prestige", *actor.turn_state.unasked))
        yield Meaning((), (came,), _TAKE - {"buy"}, _GAINS - {"buy"}, cost=1)
        # Tiles that can lie in only one way are not asked about.
        yield Meaning((), (thing("layout"), thing("1 1st")), cost=1)


def _at_new_devices(actor: Actor) -> Iterator[Meaning]:
    """For every tile in sight, since an earlier queued turn may be about to build with it."""
    works = actor.works
    tiles = {part.tile for device in works.devices for part in device.parts}
    tiles.update(actor.me.tiles, *works.belts)
    for tile in sorted(tiles - {"", *POWERS}):
        things = (thing(_MY_NEW), Thing(_name(actor, tile)))
        extras = _WORKER | _whole(actor, [tile])
        step = steps.Activate("0") if actor.turn_state.stage else steps.Use("0")
        line = notation.write(steps.OnNew(step, tile))
        yield Meaning((line,), things, _GO, extras, needs_verb=True)


def _name(actor: Actor, tile: str) -> frozenset[str]:
    return _whole(actor, [tile]) - FILLERS - {"source", "power"} | {tile}


def _if_mine(actor: Actor, device: int) -> frozenset[str]:
    return words(_MY_NEW * (actor.device(device).owner == actor.number))


def _whole(actor: Actor, tiles: Iterable[str]) -> frozenset[str]:
    return words(*(tidy(actor.content.name(tile)) for tile in tiles if tile in actor.content.tiles))


def _tiles(actor: Actor, tiles: Sequence[str]) -> tuple[Thing, ...]:
    """Basic sources may go unnamed, where only one choice of them is open."""
    return tuple(Thing(_name(actor, t), True, 1 if t in POWERS else None) for t in tiles)


def _visits(actor: Actor, use: steps.Use, names: Sequence[str]) -> Iterator[Meaning]:
    """A space by itself, and with each first thing that could be done there."""
    there = actor.copy()
    turns.apply(there, use)
    on_persona, extras = use.space.startswith("p"), _WORKER
    ruled_out: frozenset[str] = frozenset()
    places: list[tuple[Thing, int]] = [(thing(use.space), 0)]
    if not on_persona:
        number, outlet = actor.outlet(use.space)
        owner, powered = actor.device(number).owner, [part.tile for part in outlet.powered]
        first_name = tidy(names[owner]).split()[:1]
        extras |= _whole(actor, powered) - set(POWERS) | words(*first_name, "his her their")
        extras |= {f"{name}s" for name in first_name} | {use.space}
        if owner == actor.number:
            extras |= {_MY_NEW}
        else:
            ruled_out = words(_MY_NEW)
        places.append((thing(str(number)), 0))
        # Of two devices with the part that was named, one's own is meant, or the named owner's.
        parts = Thing(frozenset().union(*(_name(actor, tile) for tile in powered)))
        places.append((parts, 1 + (owner != actor.number)))
        places.append((thing(*first_name, *(f"{name}s" for name in first_name)), 2))
    more = [thing("automaton")] * use.automaton
    if use.without or use.fewer:
        more += [thing("without except"), *_tiles(actor, [*use.without, *dict.fromkeys(use.fewer)])]
        more += [
            thing(times(use.fewer.count(tile)).split()[0]) for tile in dict.fromkeys(use.fewer)
        ]
    line = notation.write(use)
    scored = there.me.chips > actor.me.chips
    came = _GAINS | words(
        *there.turn_state.unasked, "prestige" * scored, "money" * (not on_persona)
    )
    for place, cost in places:
        yield Meaning(
            (line,),
            (place, *more),
            _GO,
            extras | came,
            needs_verb=cost > 0,
            by_name=not cost,
            cost=cost,
        )
    if on_persona and there.turn_state.unasked:
        gift = Thing(words(*there.turn_state.unasked))
        yield Meaning((line,), (gift, *more), _TAKE, extras | _GAINS, cost=1)
    for step in turns.choices(there):
        for then in _step(there, step) if isinstance(step, steps.Action) else ():
            both = then._replace(
                lines=(line, *then.lines), extras=(then.extras | extras | _GO | came) - ruled_out
            )
            for place, cost in places:
                yield both._replace(
                    things=(place, *more, *then.things),
                    needs_verb=then.needs_verb and cost > 0,
                    cost=then.cost + cost,
                )
            yield both._replace(
                things=(*more, *then.things),
                needs_verb=then.needs_verb or not on_persona,
                by_name=False,
                cost=then.cost + (1 if on_persona else 3),
            )


def _step(actor: Actor, step: Step) -> Iterator[Meaning]:
    by = getattr(step, "by", "")
    extras = _whole(actor, [by]) - set(POWERS) | {by} | _GAINS - _TAKE

    def meaning(verbs: frozenset[str], *things: Thing, made: Step = step, **traits: Any) -> Meaning:
        return Meaning((notation.write(made),), things, verbs, extras, **traits)

    match step:
        case steps.ChoosePersona(persona, side):
            extras |= words("side persona character")
            yield meaning(
                TAKING | {"play"},
                thing(persona),
                thing(side, "simple standard" * (side == "a"), unnamed=1),
                by_name=True,
            )
        case steps.Pass(automaton):
            extras |= _TAKE | words("mechanic money")
            yield meaning(frozenset(), thing("pass"), *[thing("automaton")] * automaton)
        case steps.TakeSource(source):
            yield meaning(_TAKE, Thing(words(source)), by_name=True)
        case steps.Take(tile, at):
            extras |= _whole(actor, [tile]) | {"money"}
            named = Thing(_name(actor, tile), counted=True)
            # With no slot named the rules take the one further right, wherever it has moved to.
            yield meaning(_TAKE, named, made=replace(step, at=""))
            yield meaning(_TAKE, thing(at), named._replace(unnamed=0))
        case steps.Keep(tile):
            extras |= _whole(actor, [tile])
            place = ordinal(actor.turn_state.peeked.index(tile) + 1)
            yield meaning(_TAKE, Thing(_name(actor, tile) | {place}), by_name=True)
        case steps.Draw(age, peek):
            extras |= words("age stack top blind random 1st") | _TAKE
            verbs = words("peek look") if peek else words("draw")
            yield meaning(verbs, thing(_STACKS.get(age, ""), unnamed=1), needs_verb=True)
        case steps.Build(tiles):
            extras |= _whole(actor, tiles) - set(POWERS) | words("device machine together powered")
            extras |= words("power prestige", _MY_NEW)
            yield meaning(_BUILD, *_tiles(actor, tiles), needs_verb=True)
            yield meaning(_BUILD, *(t._replace(unnamed=None) for t in _tiles(actor, tiles)))
        case steps.Add(tile, device):
            extras |= _whole(actor, [tile]) | words("device prestige")
            extras |= _if_mine(actor, device)
            spaces = " ".join(f"{device}{letter}" for letter in ("", *"abcd"))
            verbs = words("add attach put bolt tack stick")
            yield meaning(verbs, *_tiles(actor, [tile]), thing(spaces, unnamed=1), needs_verb=True)
        case steps.Activate(space):
            number, outlet = actor.outlet(space)
            powered = [part.tile for part in outlet.powered]
            extras |= _whole(actor, powered) | _WORKER | _TAKE | _if_mine(actor, number)
            parts = frozenset().union(*(_name(actor, tile) for tile in powered))
            yield meaning(_GO, Thing(parts | {space, str(split_space(space)[0])}, unnamed=1))
        case steps.Pay(money):
            extras |= _TAKE | words("prestige money")
            yield meaning(_SPEND | {"yes"}, thing(f"£{money} {money}", unnamed=0.5))
        case steps.Discard(tiles):
            extras |= (
                _whole(actor, tiles) - set(POWERS)
                | _TAKE
                | words("sources prestige money", _MY_NEW)
            )
            yield meaning(_SPEND, *_tiles(actor, tiles), needs_verb=True, destroys=True)
            gain = thing("money prestige")
            yield meaning(_SPEND, *(t._replace(unnamed=None) for t in _tiles(actor, tiles)), gain)
        case steps.Lay(number):
            extras |= words("layout picture")
            ways = sum(isinstance(choice, steps.Lay) for choice in turns.choices(actor))
            last = {(ways, ways): "last bottom", (2, 3): "middle"}.get((number, ways), "")
            yield meaning(TAKING | _GO, thing(str(number), ordinal(number), last), by_name=True)
        case steps.Skip():
            yield meaning(words("skip decline"), thing(by, unnamed=1), needs_verb=True)
