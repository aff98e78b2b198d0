"""Loose wordings for leaving a card ready for an attack, and for taking it back."""

from collections.abc import Iterator

from games.engines.core.free_text.meaning import Meaning, thing, words
from games.engines.steampunk_rally.orders.meanings.other_choices import FIRE
from games.engines.steampunk_rally.orders.meanings.things import (
    USE,
    meaning,
    short_name,
    whole_name,
)
from games.engines.steampunk_rally.rules import steps
from games.engines.steampunk_rally.rules.actor import Actor
from games.engines.steampunk_rally.rules.standing_answers import standing

_HIT = thing("hit hits attack attacks attacked pushed pushes")
_READY = words("if when case ready keep hold anyone someone somebody anybody rival get gets secret")
_LEAVE = (FIRE | USE | words("keep hold save leave reveal have")) - _HIT.words
_CANCEL = thing("cancel withdraw unready")


def meanings(actor: Actor) -> Iterator[Meaning]:
    """At every stage, so that "play it in case I am hit" is never read as playing it now."""
    racer, ready = actor.racer, [answer.card for answer in standing(actor.turn_state)]
    for card in dict.fromkeys(filter(None, (*racer.stash, racer.project))):
        is_project = card == racer.project
        name, extras = "" if is_project else card, _READY | whole_name(card)
        named = thing(short_name(card), "project" if is_project else "boost")
        yield meaning(steps.IfHit(name), named, _HIT, verbs=_LEAVE, extras=extras)
        if actor.content.cards[card].timing == "any":
            step, verbs = steps.IfHit(name), words("keep hold leave have")
            yield meaning(step, named, thing("ready"), verbs=verbs, extras=extras, needs_verb=True)
        if card in ready:
            extras |= _HIT.words | words("standing order answer")
            yield meaning(steps.CancelIfHit(name), named, _CANCEL, extras=extras, by_name=True)
