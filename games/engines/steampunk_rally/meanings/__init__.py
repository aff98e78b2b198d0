"""Each move open to a racer, with the words that a person might use for it."""

import re
from collections.abc import Iterator, Sequence

from games.engines.core.contract import Done
from games.engines.core.lines import tidy
from games.engines.core.loose.meaning import Lexicon, Meaning, thing, words
from games.engines.steampunk_rally import choices
from games.engines.steampunk_rally.content_reader import Content
from games.engines.steampunk_rally.dice import COLOURS
from games.engines.steampunk_rally.grammar import FORMS
from games.engines.steampunk_rally.meanings import draft, listed, race
from games.engines.steampunk_rally.meanings.spelling import spell
from games.engines.steampunk_rally.meanings.things import meaning
from games.engines.steampunk_rally.seat import Seat

# No reading may pass over one of these.
_SURE_VERBS = words(
    """attach sell stash vent reroll raise lower store discard scrap arrange reveal buy keep save
    hold flog trade swap bump ditch bin rid skip remove lose sacrifice overcharge"""
)


def lexicon(content: Content) -> Lexicon:
    return Lexicon(
        spell=spell,
        # A `discard` inside a line is more often an answer to that line's effect.
        openers=frozenset(FORMS) - {"discard"} | {"plan"},
        verbs=_SURE_VERBS,
        names=[*content.cards, *(inventor.full_id for inventor in content.inventors.values())],
        gains=words("cogs dice"),
        aliases=lambda word: (COLOURS[word[0]], word[1]) if re.fullmatch(r"[hsef]\d", word) else (),
    )


def meanings(seat: Seat, names: Sequence[str]) -> Iterator[Meaning]:
    state = seat.state
    if state.wait == "inventor":
        yield from draft.inventors(seat)
        return
    if state.wait == "prepare":
        yield from draft.projects(seat)
    if state.picking:
        yield from draft.picks(seat)
    if state.venting and not seat.unpicked:
        yield from draft.vents(seat)
    if state.racing:
        yield from race.uses(seat)
        yield from race.changes(seat)
        yield from race.handfuls(seat)
        yield meaning(Done(), thing("pass skip"))
    if state.venting or state.racing:
        yield from race.plans(seat)
        yield from race.thrift(seat)
    for step in choices.choices(seat):
        yield from listed.others(seat, step, words(*map(tidy, names)))
