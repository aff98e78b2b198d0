"""What the reader can do now, each with its replies: spaces, open decisions, tiles and layouts."""

from collections import Counter
from collections.abc import Iterator, Set
from dataclasses import dataclass, field
from itertools import islice

from games.engines.core.phrases import listed
from games.engines.steam_works.effects import building
from games.engines.steam_works.orders import notation
from games.engines.steam_works.orders.steps import Add, Build, Keep, Lay
from games.engines.steam_works.rules.actor import Actor
from games.engines.steam_works.rules.state import Bench
from games.engines.steam_works.text import descriptions
from games.presenters.steam_works.email import replies, stock, worth
from games.presenters.steam_works.email.drawing import Drawing, draw, wiring
from games.presenters.steam_works.email.replies import Reply
from games.presenters.steam_works.openings import Decision, Opening
from games.presenters.steam_works.view import View

MOST_LAYOUTS = 12
_FEW_SPACES = 8
_MOST_REPLIES = 4
_MOST_ALONE = 6  # for a decision that is the only one
_MOST_UNRANKED = 8
_BIGGEST = 3

_PATTERNS = {
    "gain": ("take SOURCE", "clockwork, steam or electrical."),
    "take": ("take TILE", "by one word of its name, or by its slot on a belt."),
    "draw": ("draw AGE", "1, 2 or 3. Where you may pay to see two, write peek for draw."),
    "build": (
        "build SOURCE, TILE",
        "as many as the space says. With no layout number, you get drawings if it matters.",
    ),
    "add": ("add TILE to DEVICE", "it scores for the device's owner."),
    "activate": ("activate SPACE", "a source of your own, even a taken one; then its orders."),
    "exchange": ("pay POUNDS, or discard THING, THING", "whichever the component asks for."),
    "advance": ("pay POUNDS", "for the start marker; 0 moves it one seat."),
}


@dataclass(frozen=True)
class Offer:
    name: str
    text: str
    replies: list[Reply]
    whose: str = ""
    drawing: Drawing | None = None
    alike: list[str] = field(default_factory=list)  # other spaces that give just the same


@dataclass(frozen=True)
class Group:
    heading: str
    offers: list[Offer]
    note: str = ""
    idle: dict[str, set[str]] = field(default_factory=dict)  # components of no use now, by space


@dataclass
class Pattern:
    form: str
    text: str
    examples: list[str] = field(default_factory=list)


def spaces(view: View, actor: Actor, *, aided: bool) -> list[Group]:
    gain = "£1" if len(actor.works.players) == 2 else "a clock, worth 1 prestige"
    home, mine = Group("Your persona", []), Group("Your devices", [])
    theirs = Group("Rivals' devices", [], f"Each visit earns the owner {gain}.")
    useful = [opening for opening in view.openings if opening.useful]
    first: dict[tuple[str, str], Offer] = {}
    for opening in useful:
        owner, space = opening.owner, opening.use.space
        group = home if owner is None else mine if owner == actor.number else theirs
        whose = view.names[owner] if owner is not None and group is theirs else ""
        text = _gives(actor, opening, whose)
        if like := first.get((group.heading, text)):
            like.alike.append(f"{space}, {whose}'s" if whose else space)
            group.idle[space] = group.idle[like.name]
            continue
        # A long list has one example a device; the persona's spaces show the range.
        most = _MOST_REPLIES - 1 if len(useful) <= _FEW_SPACES else 1
        if owner is None:
            takes = any(_kind(actor, decision) == "take" for decision in opening.decisions)
            most = _MOST_REPLIES - (not takes)
        ready = replies.finishing(actor, most, use=opening.use, queued=not view.acting)
        group.idle[space] = _idle(opening, ready)
        usable = _gives(actor, opening, whose, group.idle[space])
        if not aided:
            ready = [replies.bare(actor, opening.use)]
        group.offers.append(Offer(space, usable, ready, whose))
        first[group.heading, text] = group.offers[-1]
    return [group for group in (home, mine, theirs) if group.offers]


def biggest(groups: list[Group]) -> list[Offer]:
    """The few whole turns that gain most, each on another space and for another gain."""
    every = (offer for group in groups for offer in group.offers)
    best = [(max(offer.replies, key=lambda reply: reply.worth), offer) for offer in every]
    unlike: dict[str, Offer] = {}
    for reply, offer in sorted(best, key=lambda each: -each[0].worth):
        text = reply.net or offer.text
        unlike.setdefault(text, Offer("", text, [reply], offer.whose))
    return list(unlike.values())[:_BIGGEST]


def _gives(actor: Actor, opening: Opening, rival: str, idle: Set[str] = frozenset()) -> str:
    gifts: Counter[tuple[str, str]] = Counter()
    for gift in opening.gifts:
        gifts[gift.tile, gift.text] += gift.times
    texts = []
    for (tile, text), times in gifts.items():
        if tile not in idle:
            asides = [{2: "twice"}.get(times, f"{times} times")] * (times > 1)
            if rival and (bonus := actor.content.tiles[tile].owner):
                asides.append(f"{rival} gets {descriptions.bonus_text(bonus)}")
            texts.append(descriptions.sentence(f"{text} ({'; '.join(asides)})" if asides else text))
    names = listed(descriptions.short_name(actor.content, tile) for tile in sorted(idle))
    return " ".join(texts) + f" No use now for its {names}." * bool(idle)


def _idle(opening: Opening, ready: list[Reply]) -> set[str]:
    """Components with nothing to offer at first, nor after any of these replies' other steps."""
    usable = {each.task.by for each in opening.decisions if each.steps}
    # Of two like components, or a repeat, one may have worked.
    once = Counter(gift.tile for gift in opening.gifts for _ in range(gift.times))
    idle = frozenset.intersection(*(reply.idle for reply in ready))
    return {tile for tile in idle - usable if once[tile] == 1}


def decisions(view: View, actor: Actor, *, aided: bool) -> list[Offer]:
    offers: dict[tuple[str, str], Offer] = {}
    # The same orders in another sequence are not offered again.
    given = set[tuple[str, ...]]()
    for decision in view.decisions:
        text, ready = descriptions.sentence(decision.text), []
        if not decision.steps:
            text += " You cannot use it as things stand."
        elif aided:
            most = _MOST_ALONE if len(view.decisions) == 1 else _MOST_REPLIES
            ready = replies.finishing(actor, most, task=decision.task)
        else:
            ready = replies.unranked(actor, _MOST_UNRANKED, decision.task)
        by_orders = {tuple(sorted(reply.line.split("; "))): reply for reply in ready}
        fresh = [reply for orders, reply in by_orders.items() if orders not in given]
        given.update(by_orders)
        offers.setdefault((decision.name, text), Offer(decision.name, text, fresh))
    return list(offers.values())


def peeked(actor: Actor) -> list[Offer]:
    faces = {tile: stock.face(actor.content, tile) for tile in actor.turn_state.peeked}
    return [
        Offer(f"{face.name} [{face.powers}]".removesuffix(" []"), face.text, [reply])
        for tile, face in faces.items()
        for reply in [replies.bare(actor, Keep(tile))]
    ]


def layouts(actor: Actor, bench: Bench) -> Group:
    content, offers = actor.content, []
    ways = building.layouts(content, actor.works, bench)
    # With nothing to choose between, the reader asked to see them.
    offered = ways.all[: ways.distinct] if ways.distinct > 1 else ways.all
    number = bench.device or len(actor.works.devices) + 1
    for index, parts in enumerate(offered[:MOST_LAYOUTS], 1):
        drawing = draw(content, parts, number, {len(parts) - 1: "new"} if bench.device else {})
        text = wiring(content, parts, number)
        offers.append(
            Offer(f"Layout {index}", text, [replies.bare(actor, Lay(index))], "", drawing)
        )
    note = "A source works the tiles that it is linked to. Layouts with most links come first."
    if len(offered) > MOST_LAYOUTS:
        note += f" The site draws the rest, up to layout {len(offered)}."
    if bench.device:
        return Group(f"Where does it join device {number}?", offers, note)
    return Group(f"How shall device {number} lie?", offers, note)


def patterns(
    actor: Actor, open_: list[Decision], shown: list[Offer], *, aided: bool
) -> list[Pattern]:
    """One for each kind of decision, with the best builds and the additions that would fit."""
    found: dict[str, Pattern] = {}
    lines = (reply.line for offer in shown for reply in offer.replies)
    printed = {order.partition(" layout")[0] for line in lines for order in line.split("; ")}
    for kind, (form, text) in _PATTERNS.items():
        if meant := [each for each in open_ if each.steps and _kind(actor, each) == kind]:
            found[kind] = Pattern(form, text)
            if kind == "build" and aided:
                found[kind].examples = [
                    line for line in _builds(actor, meant) if line not in printed
                ]
            elif kind == "add":
                found[kind].examples = list(_additions(actor, meant))
    return list(found.values())


def _builds(actor: Actor, meant: list[Decision]) -> Iterator[str]:
    steps = dict.fromkeys(s.tiles for each in meant for s in each.steps if isinstance(s, Build))
    by_size: dict[int, dict[tuple[str, ...], tuple[str, ...]]] = {}
    for tiles in sorted(steps, key=lambda tiles: (len(tiles), -worth.built(actor.content, tiles))):
        by_size.setdefault(len(tiles), {}).setdefault(replies.less_basics(tiles), tiles)
    for builds in by_size.values():
        for tiles in islice(builds.values(), _MOST_REPLIES - 1):
            yield notation.write(Build(tiles))


def _additions(actor: Actor, meant: list[Decision]) -> Iterator[str]:
    fits: dict[str, set[int]] = {}
    for step in (step for decision in meant for step in decision.steps if isinstance(step, Add)):
        fits.setdefault(step.tile, set()).add(step.device)
    alike: dict[str, list[str]] = {}
    for tile, devices in fits.items():
        mine = [str(n) for n in sorted(devices) if actor.device(n).owner == actor.number]
        where = f"your {listed(mine, 'or')}" if mine else f"only rivals', such as {min(devices)}"
        alike.setdefault(where, []).append(tile)
    for where, tiles in alike.items():
        yield f"{listed(tiles, 'or')} fits {where}"


def _kind(actor: Actor, decision: Decision) -> str:
    return actor.content.effects[decision.task.effect].kind
