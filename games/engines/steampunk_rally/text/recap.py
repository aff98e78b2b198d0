"""Resolved phases summed up for a mail: who gained, who led, who blew up."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from games.engines.core.events import Event
from games.engines.core.phrases import count, listed
from games.engines.steampunk_rally.content.box import Content
from games.engines.steampunk_rally.content.track import place_in_words
from games.engines.steampunk_rally.effects import KINDS, STRIKING
from games.engines.steampunk_rally.effects.kind import Aimed
from games.engines.steampunk_rally.text import story

Phases = Sequence[Sequence[Event]]

MOST_NAMED = 3  # more cards than this are counted instead

# Events whose last fact is the racer's spaces to go.
_MOVES = ["advanced", "moved", "fell-short", "towed"]
_MOVES += [kind.event for kind in KINDS.values() if "moves back" in kind.tags]
_LOSSES = ("scrapped", "tore-off", "stranded", "burnt-out")
_PICKS = ("attached", "sold-for-dice", "sold-for-cogs", "stashed-unseen")
# Rare enough to keep a line each: for everyone, and for the viewer alone.
_TOLD = ("placed-tile", "ramp-left", "short-deck", "final-round")
_TOLD_IF_MINE = ("outbid", "tile-taken", "tile-gone", "chose-project", "met-event")


def recap(content: Content, phases: Phases, names: Sequence[str], viewer: int | None) -> list[str]:
    """A few lines for these phases' visible events, which come oldest first."""
    events = [event for phase in phases for event in phase]
    people = _Names(names, viewer)
    own = [[event for event in events if event.seat == seat] for seat in range(len(names))]
    alike = defaultdict(list)
    # An express round's four picks a racer would bury the news of the Race.
    is_whole_round = bool(_of(events, "round-ended"))
    for seat in sorted(range(len(names)), key=lambda seat: seat != viewer):
        picks = _picks(_of(own[seat], "inventor") if is_whole_round else own[seat])
        if deeds := listed([*picks, *_outcomes(own[seat], people, seat)]):
            alike[deeds].append(seat)
    races = sum(_is_race(phase, len(names)) for phase in phases)
    lines = [
        f"This sums up {races} rounds." if races > 1 else "",
        _lead(own, people) if races else "",
        *(f"{people.subject(seats)} {deeds}." for deeds, seats in alike.items()),
        *_rare(content, events, people),
    ]
    return list(dict.fromkeys(filter(None, lines)))


def recap_briefly(
    content: Content, phases: Phases, names: Sequence[str], viewer: int | None
) -> list[str]:
    """The harm done to the viewer, and who moved. Rivals' picks only if nobody did."""
    events = [event for phase in phases for event in phase]
    people = _Names(names, viewer)
    own = [[event for event in events if event.seat == seat] for seat in range(len(names))]
    harm = "" if viewer is None else listed(list(_harm(own[viewer], people)))
    rivals = [seat for seat in range(len(names)) if seat != viewer]
    blown = [seat for seat in rivals if _of(own[seat], "exploded")]
    moves = list(_moves(own, people))
    picks = {} if moves else {seat: listed(list(_picks(own[seat]))) for seat in rivals}
    lines = [
        f"You {harm}." if harm else "",
        *_rare(content, events, people),
        *moves,
        f"{people.subject(blown)} exploded." if blown else "",
        *(f"{names[seat]} {deeds}." for seat, deeds in picks.items() if deeds),
    ]
    return list(dict.fromkeys(filter(None, lines)))


def recap_game(phases: Phases, names: Sequence[str], viewer: int | None) -> list[str]:
    """A finished race in two or three lines. `phases` are all of the game's."""
    people, rounds = _Names(names, viewer), list(_rounds(phases, len(names)))
    if not rounds:
        return []
    gains = [
        (_gain([event for event in events if event.seat == seat]), number, seat)
        for number, events in enumerate(rounds, 1)
        for seat in range(len(names))
    ]
    spaces, number, seat = max(gains)
    best = (
        f"{people.subject([seat])} had the best round: {count(spaces, 'space')} in round {number}."
    )
    blasts = Counter(e.seat for events in rounds for e in events if e.kind == "exploded")
    blown = [
        f"{people.name(seat)} {'once' if blasts[seat] == 1 else f'{blasts[seat]} times'}"
        for seat in range(len(names))
        if blasts[seat]
    ]
    lines = [
        _leads(rounds, people) if len(names) > 1 else "",
        best if spaces > 0 else "",
        f"Explosions: {listed(blown)}." if blown else "",
    ]
    return list(filter(None, lines))


class _Names:
    """The seats' names, with "you" for the viewer."""

    def __init__(self, names: Sequence[str], viewer: int | None) -> None:
        self.names, self.viewer = names, viewer

    def name(self, seat: int) -> str:
        return "you" if seat == self.viewer else self.names[seat]

    def whose(self, seat: int) -> str:
        return "your" if seat == self.viewer else f"{self.names[seat]}'s"

    def subject(self, seats: Sequence[int]) -> str:
        others = [self.names[seat] for seat in seats if seat != self.viewer]
        return listed(["You"] * (self.viewer in seats) + others)


def _of(events: Sequence[Event], *kinds: str) -> list[Event]:
    return [event for event in events if event.kind in kinds]


def _some(number: int, noun: str) -> str:
    return f"a {noun}" if number == 1 else count(number, noun)


def _cards(events: Sequence[Event], noun: str) -> str:
    """The card that each event is about, or how many there are."""
    names = [str(event.facts[0]) for event in events]
    return count(len(names), noun) if len(names) > MOST_NAMED else listed(dict.fromkeys(names))


def _picks(events: Sequence[Event]) -> Iterator[str]:
    for event in _of(events, "inventor"):
        yield f"took the wheel as {event.facts[0]}"
    if attached := _of(events, "attached"):
        yield f"attached {_cards(attached, 'part')}"
    if named := _of(events, "stashed"):  # Only their owner sees these.
        yield f"stashed {_cards(named, 'boost')}"
    elif stashed := _of(events, "stashed-unseen"):
        yield f"stashed {_some(len(stashed), 'boost')}"
    for kind, reward in (("sold-for-dice", "dice"), ("sold-for-cogs", "cogs")):
        if sold := _of(events, kind):
            yield f"sold {_some(len(sold), 'card')} for {reward}"


def _outcomes(events: Sequence[Event], people: _Names, seat: int) -> Iterator[str]:
    mine, exploded = seat == people.viewer, _of(events, "exploded")
    if played := _of(events, "played"):
        yield f"played {_cards(played, 'boost')}"
    for event in _of(events, "revealed"):
        yield f"revealed {event.facts[0]}"
    if not mine and (met := _of(events, "met-event")):
        yield f"met {_cards(met, 'event')}"
    if exploded:
        yield "exploded"
    if (gain := _gain(events)) > 0:
        yield f"gained {count(gain, 'space')}"
    elif gain < 0:
        yield f"fell back {count(-gain, 'space')}"
    elif _of(events, "advanced") and not exploded:
        yield "gained no ground"
    if _of(events, "crossed"):
        yield "crossed the line"
    if _of(events, "fell-short"):
        yield "missed a jump"
    if mine:
        yield from _strikes(events, people)
    if not exploded:
        yield from _losses(events, named=mine)


def _harm(events: Sequence[Event], people: _Names) -> Iterator[str]:
    """To the viewer, the worst first."""
    yield from ["exploded"] if _of(events, "exploded") else _losses(events, named=True)
    yield from _strikes(events, people)
    if _of(events, "fell-short"):
        yield "missed a jump"


def _losses(events: Sequence[Event], *, named: bool) -> Iterator[str]:
    if lost := [str(name) for event in _of(events, *_LOSSES) for name in event.facts]:
        few = len(lost) <= MOST_NAMED
        yield f"lost {listed(lost) if named and few else _some(len(lost), 'part')}"


def _moves(own: Sequence[Sequence[Event]], people: _Names) -> Iterator[str]:
    """As in "You gained 3 spaces, Bea 5 and Cleo 1". After the viewer, the farthest come first."""
    gains = {seat: _gain(events) for seat, events in enumerate(own)}
    for verb, sign in (("gained", 1), ("fell back", -1)):
        spaces = {seat: sign * gain for seat, gain in gains.items() if sign * gain > 0}
        if order := sorted(spaces, key=lambda seat: (seat != people.viewer, -abs(gains[seat]))):
            first = f"{people.subject(order[:1])} {verb} {count(spaces[order[0]], 'space')}"
            yield f"{listed([first, *(f'{people.name(n)} {spaces[n]}' for n in order[1:])])}."


def _rare(content: Content, events: Sequence[Event], people: _Names) -> Iterator[str]:
    for event in events:
        mine = event.seat == people.viewer
        if event.kind in _TOLD or (event.kind in _TOLD_IF_MINE and mine):
            told = story.tell(content, event, people.names, people.viewer)
            yield told.text if told else ""


def _strikes(events: Sequence[Event], people: _Names) -> Iterator[str]:
    """What rivals' cards did to the viewer."""

    def weapons(found: Sequence[Event]) -> str:
        return listed(dict.fromkeys(f"{people.whose(int(e.facts[0]))} {e.facts[1]}" for e in found))

    for kind in STRIKING.values():
        if isinstance(kind, Aimed) and (landed := _of(events, kind.event)):
            yield kind.recap(landed, weapons(landed))
    if weathered := _of(events, "weathered"):
        yield f"took {sum(int(e.facts[2]) for e in weathered)} damage from {weapons(weathered)}"
    if blocked := _of(events, "shielded"):
        yield f"blocked {weapons(blocked)}"


def _span(events: Sequence[Event]) -> tuple[int, int] | None:
    """One racer's spaces to go before and after, if it moved or raced."""
    if not (advances := _of(events, "advanced")):
        return None
    gained, to_go = map(int, advances[0].facts)
    return to_go + gained, int(_of(events, *_MOVES)[-1].facts[-1])


def _gain(events: Sequence[Event]) -> int:
    before, after = _span(events) or (0, 0)
    return before - after


def _is_race(phase: Sequence[Event], seats: int) -> bool:
    """By the book, only a Race reports on every racer and has no pick."""
    if _of(phase, "round-ended"):
        return True
    return len(_of(phase, "advanced")) == seats and not _of(phase, *_PICKS)


def _front(places: Sequence[int]) -> list[int]:
    return [seat for seat, to_go in enumerate(places) if to_go == min(places)]


def _lead(own: Sequence[Sequence[Event]], people: _Names) -> str:
    if len(own) == 1:
        return ""
    before, after = zip(*filter(None, map(_span, own)), strict=True)
    leaders, (best, second, *_) = _front(after), sorted(after)
    who, where = people.subject(leaders), place_in_words(best)
    if len(leaders) == len(own):
        return f"Everyone is level, {where}."
    if len(leaders) > 1:
        # They share no place: the standings and the result break a tie by parts.
        return f"{who} are level in front, {where}."
    if leaders == _front(before):
        return f"{who} kept the lead, by {count(second - best, 'space')}."
    return f"{who} took the lead, by {count(second - best, 'space')}."


def _rounds(phases: Phases, seats: int) -> Iterator[list[Event]]:
    """Each round's events. A round ends at the first pick after its Race."""
    events: list[Event] = []
    raced = False
    for phase in phases:
        if raced and _of(phase, *_PICKS):
            yield events
            events, raced = [], False
        events += phase
        raced |= _is_race(phase, seats)
    if raced:
        yield events


def _leads(rounds: Sequence[Sequence[Event]], people: _Names) -> str:
    fronts = []
    for events in rounds:
        spans = (_span([e for e in events if e.seat == seat]) for seat in range(len(people.names)))
        fronts.append(_front([after for _, after in filter(None, spans)]))
    if len(fronts[-1]) > 1:
        return f"{people.subject(fronts[-1])} finished level, and a tie goes to the most parts."
    who = people.subject(fronts[-1])
    changes = [n for n, (old, new) in enumerate(pairwise(fronts), 2) if old != new]
    if not changes:
        return f"{who} led from start to finish."
    since, passed = changes[-1], set(fronts[changes[-1] - 2]) - set(fronts[-1])
    rivals = listed(people.name(seat) for seat in sorted(passed))
    if since == len(rounds):
        return f"{who} got ahead of {rivals} only in the last round."
    return f"{who} got ahead of {rivals} in round {since}, and led from there."
