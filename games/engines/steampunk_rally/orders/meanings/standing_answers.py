"""Loose wordings for leaving a card ready for an attack, and for taking it back."""

from collections.abc import Iterator
from functools import partial

from games.engines.core.free_text.english import WITHDRAWING
from games.engines.core.free_text.meaning import Meaning, Thing, thing, words
from games.engines.steampunk_rally.orders import notation
from games.engines.steampunk_rally.orders.meanings.draft import in_hand
from games.engines.steampunk_rally.orders.meanings.other_choices import FIRE
from games.engines.steampunk_rally.orders.meanings.things import (
    USE,
    meaning,
    short_name,
    whole_name,
)
from games.engines.steampunk_rally.rules import steps
from games.engines.steampunk_rally.rules.actor import Actor
from games.engines.steampunk_rally.rules.standing_answers import best_use, standing

_HIT = thing("hit hits attack attacks attacked pushed pushes forattack")
_READY = words("if when case ready keep hold anyone someone somebody anybody rival get gets secret")
_LEAVE = (FIRE | USE | words("keep hold save leave reveal have")) - _HIT.words
_BEFORE_KEEPING = -0.1  # "save it for when I am hit" also fits merely saving it
_HOLD = words("keep hold leave have")
_CANCEL = Thing(WITHDRAWING | {"unready"})
# "Don't use it" may be about this turn alone, but "don't bother" and "not after all" are not.
_NO_LONGER = thing("bother afterall longer")


def meanings(actor: Actor) -> Iterator[Meaning]:
    """At every stage, so that "play it in case I am hit" is never read as playing it now."""
    racer, ready = actor.racer, [answer.card for answer in standing(actor.turn_state)]
    for card in dict.fromkeys(filter(None, (*racer.stash, racer.project))):
        is_project = card == racer.project
        name, extras = "" if is_project else card, _READY | whole_name(card)
        named = thing(short_name(card), "project" if is_project else "boost")
        yield meaning(
            steps.IfHit(name), named, _HIT, verbs=_LEAVE, extras=extras, cost=_BEFORE_KEEPING
        )
        if actor.content.cards[card].timing == "any":
            hold = partial(meaning, verbs=_HOLD, extras=extras, needs_verb=True, strict=True)
            yield hold(steps.IfHit(name), named, thing("ready"))
        if card in ready:
            extras |= _HIT.words | words("standing order answer about need")
            cancel = partial(meaning, steps.CancelIfHit(name), named, extras=extras)
            # "Stop the attack with it" cancels nothing, and nor does "no use it after all".
            yield cancel(_CANCEL, strict=True, clashes=words("with"))
            yield cancel(thing("no"), _NO_LONGER, strict=True)
            yield cancel(thing("not dont wont"), _NO_LONGER, verbs=FIRE, strict=True)
    if actor.state.picking:
        yield from _from_the_hand(actor)


def _from_the_hand(actor: Actor) -> Iterator[Meaning]:
    """A boost that is to be kept ready must be stashed first."""
    for index, card in enumerate(actor.hand):
        is_new = actor.content.cards[card].is_boost and card not in actor.racer.stash
        if is_new and best_use(actor.content, card, 0):
            lines = notation.write(steps.Stash(card)), notation.write(steps.IfHit(card))
            things = in_hand(actor.hand, index), thing("ready", *_HIT.words)
            verbs, extras = _HOLD | words("save stash"), _READY | whole_name(card)
            yield Meaning(
                lines, things, verbs, extras, needs_verb=True, strict=True, cost=_BEFORE_KEEPING
            )
