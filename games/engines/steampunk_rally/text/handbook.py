"""What a player can look up by mail: a card, an inventor, the rules, and a game's usual length."""

from difflib import get_close_matches

from games.engines.core.errors import Ambiguous, Illegal, Unreadable
from games.engines.core.lines import tidy
from games.engines.core.options import Options
from games.engines.core.phrases import count, listed
from games.engines.steampunk_rally.content.box import Content
from games.engines.steampunk_rally.content.cards import DECKS, Card, Inventor
from games.engines.steampunk_rally.rules import lookup
from games.engines.steampunk_rally.rules.state import SOLO_DECKS
from games.engines.steampunk_rally.text import descriptions

MOST_SUGGESTIONS = 6
WAITS_A_ROUND = 5
USUAL_ROUNDS = 7  # what steady bots take
SHORT_ROUNDS = 5

RULES_IN_BRIEF = """\
The aim: build a machine, feed it dice, and be furthest along when the race ends.
Once someone crosses the finish line, there is one more round.

Each round has five waits: four picks, then the Race. Everyone acts at once.

1. Draft. You pick one card from a hand and pass the rest on, four times.
   A part can join your machine, and a boost can be kept for later.
   Any card can instead be sold, for the dice or the cogs that it shows.
   Gold parts move you, silver parts make dice, copper parts give room to grow.
2. Vent (with the last pick, from round 2). A placed die blocks its slot.
   Each cog takes 2 pips off placed dice, and a die with none left comes off.
3. Race. Your dice are rolled, and go into free slots of their colour.
   A part fires once for every so many pips placed together, or once a die.
   Your bulb fires all your bulb parts for free, once a round.
   A cog adds a pip to a die that you hold, or rolls it again.
   Every space that you enter does its terrain as damage to your gauge.
   Smooth motion ignores terrain, and reinforcing lifts the gauge, up to +3.
4. Damage. Each point of gauge below 0 costs you a part.
   If you owe more parts than you have besides the cockpit, you explode:
   you keep the cockpit and start again behind the last racer.
5. Upkeep. Dice that you neither placed nor stored are lost.
   Cogs, boosts, placed dice and a gauge above 0 stay with you.

A tie goes to the machine with more parts.
Your orders stay secret until everyone's are in, and a roll is never undone.

An express race, our own variant, has one wait a round. In one turn you build with
four cards, vent, roll and race, and then rank the cards of the next round's draft.
The draft is played out for you, by everyone's rankings.

In Fusion and Atomic games only:
- Fusion dice (f) roll 4 to 9 and fit any slot, but never come off it.
- A cog can also take a pip off a die that you hold.
- Some parts have gears: cogs left on them add to every firing.
  Some can be overcharged: one more burst, and the part is lost.
- Traps cost a die of their colour or do damage, even to smooth motion.
- Canals take 2 motion at once, or 1 smooth. Factories sell fusion dice.
- With events, ending a round on an artifact or tripod space brings a card.
- With secret projects, one run of dice a Race (such as 2 3 4) adds a level
  for each die. Your project pays once, by its level, when you reveal it.

Alone, you have six rounds, keep all four cards of each hand, and race for points."""


def typical_waits(options: Options, seats: int) -> int:
    """By the book, the choice of inventors is a wait too, and so is that of projects and tiles."""
    on = {name for name, value in options.items() if value == "on"}
    setup = 1 + bool(on & {"projects", "placing"})
    if seats == 1:
        return setup + 2 * SOLO_DECKS
    rounds = USUAL_ROUNDS + ("projects" in on) - ("on-ramp" in on)
    rounds = SHORT_ROUNDS if options["length"] == "short" else rounds
    return 1 + rounds if "express" in on else setup + WAITS_A_ROUND * rounds


def look_up(content: Content, name: str) -> str:
    """A card or an inventor in words, by a unique part of the name."""
    if not (words := tidy(name)):
        raise Unreadable("Say which card, as in 'card flywheel'.")
    entries: dict[str, Card | Inventor] = {i.full_id: i for i in content.inventors.values()}
    entries |= content.cards
    # A surname means the inventor, even where a card is named after them.
    meant = content.inventors[words].full_id if words in content.inventors else words
    found = [entries[key] for key in lookup.matching(meant, list(entries))]
    if not found:
        raise Illegal(f"There is no card or inventor '{words}'. {_hint(words, entries)}")
    if len(found) > 1:
        names = [entry.name for entry in found[:MOST_SUGGESTIONS]]
        names += [count(more, "other")] if (more := len(found) - len(names)) else []
        raise Ambiguous(f"'{words}' could be {listed(names, 'or')}. Write more of the name.")
    return _card(content, found[0]) if isinstance(found[0], Card) else _inventor(content, found[0])


def _hint(words: str, entries: dict[str, Card | Inventor]) -> str:
    names = {text: e.name for key, e in entries.items() for text in (key, *key.split())}
    close = dict.fromkeys(names[text] for text in get_close_matches(words, names, cutoff=0.7))
    return f"Did you mean {listed(close, 'or')}?" if close else "Write a word of its name."


def _inventor(content: Content, inventor: Inventor) -> str:
    cards = (_card(content, content.cards[card]) for card in (inventor.cockpit, inventor.part))
    return "\n".join([f"{inventor.full_name}. {inventor.style}", *cards])


def _card(content: Content, card: Card) -> str:
    valves, sale = descriptions.valve_sides(card), descriptions.sale_in_words(card)
    if card.deck in DECKS:
        kind = "boost" if card.is_boost else f"{card.deck} part"
        kind += f", {count(card.copies, 'copy', 'copies')}"
    elif not card.valves:
        kind = "secret project" if card.tiers else f"{card.deck} card"
    else:
        owner = next(i for i in content.inventors.values() if card.id in (i.cockpit, i.part))
        kind = f"{'cockpit' if card.id == owner.cockpit else 'own part'} of {owner.name}"
    sentences = (
        f"{card.name} ({kind}).",
        descriptions.card_in_words(card),
        valves and f"Valves: {listed(valves)}.",
        sale and f"Sells for {sale}.",
    )
    return " ".join(sentence for sentence in sentences if sentence)
