"""Set up a crowded race, and read the links in its mail."""

from urllib.parse import parse_qs, unquote, urlsplit

import lxml.html

from games import stored
from games.engines.core import snapshots
from games.engines.steampunk_rally.rules import invention
from games.engines.steampunk_rally.title import TITLE
from tests.support.people import seat_up
from tests.support.replying import html_of

STAGES = {
    "pick": {"pick": 1},
    "vent": {"pick": 4},
    "race": {"pick": 0, "wait": "race"},
}


def links(mail):
    """The label and the body of each link that writes a reply."""
    found = lxml.html.fromstring(html_of(mail)).xpath("//a[starts-with(@href,'mailto:')]")
    assert {unquote(urlsplit(link.get("href")).path) for link in found} <= {mail["Reply-To"]}
    return [(a.text, parse_qs(urlsplit(a.get("href")).query)["body"][0]) for a in found]


def crowd(ada, stage):
    """Eight seats in round 5, where Ada has 14 parts, three boosts and a dozen dice."""
    game = seat_up(ada, *["random"] * 7, options={"track": "hoverdrome"})
    phase = game.phases.get(number=game.phase_number)
    state, content = stored.state(game, phase), stored.engine(game).content
    for name, value in {"round": 5, **STAGES[stage]}.items():
        setattr(state, name, value)
    me = state.racers[0]
    while len(me.parts) < 14:
        pile = state.decks[("copper", "gold", "silver")[len(me.parts) % 3]]
        fitting = (c for c in pile if invention.can_attach(content, me.parts, content.cards[c]))
        pile.remove(card := max(fitting, key=lambda c: (len(content.cards[c].slots), c)))
        invention.attach(content, me, content.cards[card])
        me.parts[-1].dice = [f"{colour}4" for colour in content.cards[card].slots[:1]]
    me.stash, me.cogs = [state.decks["boost"].pop() for _ in range(3)], 6
    me.pool = [c + (n if stage == "race" else "") for c in "hse" for n in "2356"]
    for seat, racer in enumerate(state.racers):
        racer.space = 2 * ((seat + 2) % 8)
        state.hands[seat] = state.hands[seat][: {"pick": 4, "vent": 1, "race": 0}[stage]]
    phase.state = snapshots.dump(TITLE, state)
    phase.save()
    held = [*state.hands[0], *me.stash, *(part.card for part in me.parts)]
    return game, [content.cards[card] for card in held]
