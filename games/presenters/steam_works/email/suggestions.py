"""What the reader can do now, with replies that are ready to send."""

from collections import Counter
from collections.abc import Set
from dataclasses import dataclass, field

from games.engines.core.phrases import listed
from games.engines.steam_works.content import descriptions
from games.engines.steam_works.effects import building
from games.engines.steam_works.rules import notation
from games.engines.steam_works.rules.actor import Actor
from games.engines.steam_works.rules.state import Bench
from games.engines.steam_works.rules.steps import Keep, Lay
from games.presenters.steam_works.email import replies
from games.presenters.steam_works.email.diagrams import Diagram, draw, wiring
from games.presenters.steam_works.email.replies import Reply
from games.presenters.steam_works.email.tiles import TileText
from games.presenters.steam_works.open_spaces import Form, OpenSpace
from games.presenters.steam_works.position import Position

MOST_LAYOUTS = 12
_FEW_SPACES = 8
_MOST_REPLIES = 4
_MOST_ALONE = 6  # for a decision that is the only one
_MOST_UNRANKED = 8
_BIGGEST = 3


@dataclass(frozen=True)
class Suggestion:
    """A space, a decision, a tile or a layout, with the replies that choose it."""

    name: str
    text: str
    replies: list[Reply]
    whose: str = ""
    diagram: Diagram | None = None
    alike: list[str] = field(default_factory=list)  # other spaces that give just the same


@dataclass(frozen=True)
class Section:
    heading: str
    suggestions: list[Suggestion]
    note: str = ""
    idle: dict[str, set[str]] = field(default_factory=dict)  # components of no use now, by space


def spaces(position: Position, actor: Actor) -> list[Section]:
    gain = "£1" if position.two_players else "a clock, worth 1 prestige"
    home, mine = Section("Your persona", []), Section("Your devices", [])
    theirs = Section("Rivals' devices", [], f"Each visit earns the owner {gain}.")
    useful = [open_space for open_space in position.open_spaces if open_space.useful]
    first: dict[object, Suggestion] = {}
    for open_space in useful:
        owner, space = open_space.owner, open_space.use.space
        section = home if owner is None else mine if owner == actor.number else theirs
        whose = position.names[owner] if owner is not None and section is theirs else ""
        # Different rivals' spaces are alike too, unless their owners get a bonus.
        bonuses = whose and any(actor.content.tiles[r.tile].owner for r in open_space.rewards)
        gives = ((form, times) for (_, form), times in _totals(open_space).items())
        key = owner is None, section is theirs, owner if bonuses else None, *gives
        if like := first.get(key):
            like.alike.append(f"{space}, {whose}'s" if whose else space)
            section.idle[space] = section.idle[like.name]
            continue
        # With many spaces open, each device gets one reply. The persona's spaces always get more.
        most = _MOST_REPLIES - 1 if len(useful) <= _FEW_SPACES else 1
        if owner is None:
            takes = any(decision.form.effect.kind == "take" for decision in open_space.decisions)
            most = _MOST_REPLIES - (not takes)
        ready = replies.finishing(actor, most, use=open_space.use, queued=not position.acting)
        section.idle[space] = _idle(open_space, ready)
        usable = _gives(actor, open_space, whose, section.idle[space])
        if not position.aids:
            ready = [replies.bare(actor, open_space.use)]
        section.suggestions.append(Suggestion(space, usable, ready, whose))
        first[key] = section.suggestions[-1]
    return [section for section in (home, mine, theirs) if section.suggestions]


def biggest(sections: list[Section]) -> list[Suggestion]:
    """The few whole turns that gain most, each on another space and for another gain."""
    every = (suggestion for section in sections for suggestion in section.suggestions)
    best = [(max(each.replies, key=lambda reply: reply.worth), each) for each in every]
    unlike: dict[str, Suggestion] = {}
    for reply, suggestion in sorted(best, key=lambda each: -each[0].worth):
        text = reply.net or suggestion.text
        unlike.setdefault(text, Suggestion("", text, [reply], suggestion.whose))
    return list(unlike.values())[:_BIGGEST]


def _totals(open_space: OpenSpace) -> Counter[tuple[str, Form]]:
    return Counter((r.tile, r.form) for r in open_space.rewards for _ in range(r.times))


def _gives(actor: Actor, open_space: OpenSpace, rival: str, idle: Set[str]) -> str:
    texts = []
    for (tile, form), times in _totals(open_space).items():
        if tile not in idle:
            text = form.text
            asides = [descriptions.times(times)] * (times > 1)
            if rival and (bonus := actor.content.tiles[tile].owner):
                asides.append(f"{rival} gets {descriptions.bonus_text(bonus)}")
            texts.append(descriptions.sentence(f"{text} ({'; '.join(asides)})" if asides else text))
    names = listed(descriptions.short_name(actor.content, tile) for tile in sorted(idle))
    return " ".join(texts) + f" No use now for its {names}." * bool(idle)


def _idle(open_space: OpenSpace, ready: list[Reply]) -> set[str]:
    """Components that cannot be used at first, nor after any step of these replies."""
    usable = {each.task.by for each in open_space.decisions if each.steps}
    # A component that fires twice may have been idle only the second time.
    once = Counter(reward.tile for reward in open_space.rewards for _ in range(reward.times))
    idle = frozenset.intersection(*(reply.idle for reply in ready))
    return {tile for tile in idle - usable if once[tile] == 1}


def decisions(position: Position, actor: Actor) -> list[Suggestion]:
    suggestions: dict[tuple[str, Form, bool], Suggestion] = {}
    # The same orders in another sequence are not offered again.
    given = set[tuple[str, ...]]()
    for decision in position.decisions:
        text, ready = decision.text, []
        if not decision.steps:
            text += " You cannot use it as things stand."
        elif position.aids:
            most = _MOST_ALONE if len(position.decisions) == 1 else _MOST_REPLIES
            ready = replies.finishing(actor, most, task=decision.task)
        else:
            ready = replies.unranked(actor, _MOST_UNRANKED, decision.task)
        by_orders = {tuple(sorted(map(notation.write, reply.steps))): reply for reply in ready}
        fresh = [reply for orders, reply in by_orders.items() if orders not in given]
        given.update(by_orders)
        key = decision.task.by, decision.form, bool(decision.steps)
        suggestions.setdefault(key, Suggestion(decision.name, text, fresh))
    return list(suggestions.values())


def peeked(actor: Actor) -> list[Suggestion]:
    found = []
    for key in dict.fromkeys(actor.turn_state.peeked):
        tile = TileText(actor.content, key)
        name = f"{tile.name} [{tile.powers}]" if tile.powers else tile.name
        found.append(Suggestion(name, tile.text, [replies.bare(actor, Keep(key))]))
    return found


def layouts(actor: Actor, bench: Bench) -> Section:
    content, suggestions = actor.content, []
    ways = building.layouts(content, actor.works, bench)
    # If all layouts are linked alike, the reader must have asked to see them, so show all.
    offered = ways.all[: ways.distinct] if ways.distinct > 1 else ways.all
    number = bench.device or len(actor.works.devices) + 1
    for index, parts in enumerate(offered[:MOST_LAYOUTS], 1):
        diagram = draw(content, parts, number, {len(parts) - 1: "new"} if bench.device else {})
        text = wiring(content, parts, number)
        suggestions.append(
            Suggestion(f"Layout {index}", text, [replies.bare(actor, Lay(index))], "", diagram)
        )
    note = "A source works the tiles that it is linked to. Layouts with most links come first."
    if len(offered) > MOST_LAYOUTS:
        note += f" The site draws the rest, up to layout {len(offered)}."
    if bench.device:
        return Section(f"Where does it join device {number}?", suggestions, note)
    return Section(f"How shall device {number} lie?", suggestions, note)
