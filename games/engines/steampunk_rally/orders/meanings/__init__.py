"""Each move open to a racer, with the words that a person might use for it."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from games.engines.core.contract import Done
from games.engines.core.free_text.meaning import Lexicon, Meaning, thing, words
from games.engines.core.lines import tidy
from games.engines.steampunk_rally.content.box import Content
from games.engines.steampunk_rally.content.dice import COLOURS
from games.engines.steampunk_rally.orders.grammar import FORMS
from games.engines.steampunk_rally.orders.meanings import (
    draft,
    express,
    other_choices,
    race,
    standing_answers,
)
from games.engines.steampunk_rally.orders.meanings.spelling import spell
from games.engines.steampunk_rally.orders.meanings.things import meaning
from games.engines.steampunk_rally.orders.meanings.wish_list import wish_list
from games.engines.steampunk_rally.rules import choices
from games.engines.steampunk_rally.rules.actor import Actor

# A reply that has one of these verbs is never read as a move that ignores it.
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
        listing=partial(wish_list, content),
    )


def meanings(actor: Actor, names: Sequence[str]) -> Iterator[Meaning]:
    state = actor.state
    if state.wait == "inventor":
        yield from draft.inventors(actor)
        return
    if state.wait == "prepare":
        yield from draft.projects(actor)
    if state.picking:
        yield from draft.picks(actor)
    if state.venting and not actor.unpicked:
        yield from draft.vents(actor)
    if state.racing:
        yield from race.uses(actor)
        yield from race.raises_and_lowers(actor)
        yield from race.handfuls(actor)
        yield meaning(Done(), thing("pass skip"))
    if state.wait == "rank":
        yield from other_choices.scraps(actor)
    if not state.solo:
        yield from standing_answers.meanings(actor)
    if building := state.express and state.picking:
        yield from express.building(actor)
    if state.venting or state.racing or building:
        yield from race.plans(actor)
        yield from race.keeping(actor)
    for step in choices.choices(actor):
        yield from other_choices.others(actor, step, words(*map(tidy, names)))
