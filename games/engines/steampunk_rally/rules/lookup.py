"""Find the card, part or die that a player's words mean."""

from collections import Counter
from collections.abc import Sequence
from difflib import get_close_matches
from string import ascii_lowercase

from games.engines.core.errors import Ambiguous, Illegal
from games.engines.core.phrases import listed
from games.engines.steampunk_rally.content.dice import (
    COLOURS,
    FUSION,
    Die,
    dice_in_words,
    of_colour,
    pips,
    removable,
)
from games.engines.steampunk_rally.rules.state import Part, Racer


def find_card(words: str, cards: Sequence[str], place: str) -> str:
    """A card by its letter or number in the list, or a unique part of its name."""
    if words in cards:
        return words
    if not cards:
        raise Illegal(f"There is no card {place}. Leave that line out.")
    if not words:
        if len(cards) > 1:
            raise Ambiguous(f"Say which card: {listed(cards, 'or')}.")
        return cards[0]
    mark, _, name = words.partition(" ")
    marks = {m: card for i, card in enumerate(cards) for m in (ascii_lowercase[i % 26], str(i + 1))}
    if not name and (len(mark) == 1 or mark.isdecimal()):
        if mark not in marks:
            lettered = listed(f"{m} {c}" for m, c in zip(ascii_lowercase, cards, strict=False))
            raise Illegal(f"There is no card {mark} {place}, only {lettered}.")
        return marks[mark]
    if mark not in marks:
        return _by_name(words, cards, place)
    card = _by_name(name, cards, place)
    # "a flywheel" may be plain English; any other letter must agree with the name.
    if mark != "a" and card != marks[mark]:
        raise Ambiguous(f"Card {mark} is {marks[mark]}, not {card}. Give the letter or the name.")
    return card


def named_exactly(words: str, parts: Sequence[Part]) -> Part | None:
    """The part, if the words are what `part_name` gives, as they are in every listed choice."""
    cards = [part.card for part in parts]
    if words in cards:
        return parts[cards.index(words)] if cards.count(words) == 1 and words != "cockpit" else None
    for part in parts if words.isdecimal() else ():
        if str(part.number) == words:
            return part
    return None


def find_part(words: str, parts: Sequence[Part], *, fits: Sequence[Part] = ()) -> Part:
    """A part by number or name. Where the name suits several, those that `fits` lists win."""
    if part := named_exactly(words, parts):
        return part
    exact = any(part.card == words for part in parts)
    number, _, name = words.partition(" ")
    # A lone letter is a card of the hand, and must not find a part that starts with it.
    if (number.isdecimal() or len(words) == 1) and not exact:
        for part in parts:
            if str(part.number) == number and name in part.card:
                return part
        have = listed(f"{part.number} {part.card}" for part in parts)
        raise Illegal(f"Your invention has no part {words}. It has {have}.")
    if words == "cockpit":
        return parts[0]
    cards = _matching(words, [part.card for part in parts], "in your invention")
    named = [part for part in parts if part.card in cards]
    named = [part for part in named if part in fits] or named
    first = named[0]
    if not all(first.is_like(part) for part in named):
        which = listed((f"{part.number} ({part.card})" for part in named), "or")
        raise Ambiguous(f"'{words}' could be part {which}. Give its number.")
    return first


def part_name(racer: Racer, part: Part) -> str:
    """How an order line names the part: by number only when it has a twin."""
    card = part.card
    for other in racer.parts:
        if other.card == card and other is not part:
            return str(part.number)
    return part.card


def part_names(parts: Sequence[Part]) -> list[str]:
    """`part_name` for every part at once."""
    cards = [part.card for part in parts]
    if len(set(cards)) == len(cards):
        return cards
    return [str(p.number) if cards.count(p.card) > 1 else p.card for p in parts]


def die_name(die: Die) -> str:
    return die if pips(die) else COLOURS[die]


def colour_of(words: str) -> str:
    return words.split()[-1][0]


def find_die(words: str, dice: Sequence[Die], place: str) -> Die:
    if words in dice and words[-1].isdigit():
        return words
    die, *others = find_dice([words], dice, place)
    if others:
        which = listed(dict.fromkeys(map(die_name, (die, *others))), "or")
        raise Ambiguous(f"That takes one die a line. Name {which}.")
    return die


def find_dice(
    names: Sequence[str], dice: Sequence[Die], place: str, most: int = 99, slots: str = ""
) -> list[Die]:
    """The dice that the words name, each once.

    "all" takes the best: up to `most` in all, and no more than the `slots` of their colour.
    """
    left = list(dice)
    for words in names:
        if words not in left or not words[-1].isdigit():
            break
        left.remove(words)
    else:
        return list(names)  # each is a rolled die, written as it is
    left = list(dice)
    found: list[Die] = []
    # Exact names go first, so that "best heat" cannot take the die that "h6" wants.
    for words in sorted(names, key=lambda words: (words not in dice, words.startswith("all "))):
        same = sorted(of_colour(left, colour_of(words)), reverse=True)
        which = words.partition(" ")[0]
        if not same or (words[-1].isdigit() and words not in same):
            have = f"You have {dice_in_words(dice)}." if dice else "You have none."
            more = "other " if words in found or (not same and found) else ""
            named = words if words[-1].isdigit() else f"{words.split()[-1]} die"
            raise Illegal(f"There is no {more}{named} {place}. {have}")
        if which == "all":
            colour = colour_of(words)
            limited = slots and colour != FUSION
            room = slots.count(colour) - len(of_colour(found, colour)) if limited else most
            taken = same[: max(1, min(room, most - len(found)))]
        elif words in same:
            taken = [words]
        elif which in ("best", "lowest") or same[0] == same[-1]:
            taken = [same[0] if which == "best" else same[-1]]
        else:
            raise Ambiguous(f"Say which {words} die: {listed(dict.fromkeys(same), 'or')}.")
        for die in taken:
            left.remove(die)
        found += taken
    return found


def find_placed(racer: Racer, names: Sequence[str], part: str, verb: str) -> list[tuple[Part, Die]]:
    """Dice to take off the invention, each with the part that it sits on."""
    holder = named_exactly(part, racer.parts) if len(names) == 1 else None
    if holder and names[0] in holder.dice and names[0][0] != FUSION:
        return [(holder, names[0])]
    if any(colour_of(words) == FUSION for words in names):
        raise Illegal("A fusion die never leaves its slot. Name another die, or discard the part.")
    clogged = [p for p in racer.parts if removable(p.dice)]
    parts = [find_part(part, racer.parts, fits=clogged)] if part else clogged
    place = f"on {parts[0].card}" if part else "on your invention"
    dice = find_dice(names, [die for p in parts for die in p.dice], place)
    found = []
    for die, wanted in Counter(dice).items():
        holders = [p for p in parts for held in p.dice if held == die]
        unlike = [p for p in holders if not p.is_like(holders[0])]
        if len(holders) > wanted and unlike:
            one, other = (
                f"'{verb} {die} on {part_name(racer, p)}'" for p in (holders[0], unlike[0])
            )
            raise Ambiguous(f"Say which {die}: {one} or {other}.")
        found += [(holder, die) for holder in holders[:wanted]]
    return found


def _by_name(words: str, cards: Sequence[str], place: str) -> str:
    found = _matching(words, cards, place)
    if len(found) > 1:
        raise Ambiguous(f"'{words}' could be {listed(found, 'or')}. Write more of the name.")
    return found[0]


def matching(words: str, cards: Sequence[str]) -> list[str]:
    """The name itself, else those with words that start so, else those that hold the letters."""
    if words in cards:
        return [words]
    starting = [c for c in cards if all(f" {word}" in f" {c}" for word in words.split())]
    return starting or [c for c in cards if words.replace(" ", "") in c.replace(" ", "")]


def _matching(words: str, cards: Sequence[str], place: str) -> list[str]:
    cards = list(dict.fromkeys(cards))
    if found := matching(words, cards):
        return found
    close = get_close_matches(words, cards, n=1)
    hint = f"Did you mean {close[0]}?" if close else f"You can name {listed(cards, 'or')}."
    raise Illegal(f"There is no '{words}' {place}. {hint}")
