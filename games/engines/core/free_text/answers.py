"""Take a word or two as the answer to a question whose options are whole replies."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import takewhile

from games.engines.core import lines
from games.engines.core.contract import AnyEngine, Step
from games.engines.core.free_text import agreement, english, sentences
from games.engines.core.free_text.agreement import CHANGING, SUGGESTED
from games.engines.core.free_text.english import FILLERS, TAKING
from games.engines.core.free_text.meaning import Lexicon, words
from games.engines.core.phrases import ordinal

_YES = words("yes ok okay confirm exactly")
_NO_ANSWER = "..."  # in place of a number that picks nothing, so that the question is put again
_IDLE = (FILLERS | TAKING | words("meant mean sorry thats play use you your")) - _YES
_POINTING = words("list listed guy happy fine is")
_BRINGING = _POINTING | words("gives gets makes earns worth gain score collect")
_OTHER_MOVES = words("done queue later")


def answered(text: str, options: Sequence[str], engine: AnyEngine) -> str:
    """The text, with its answer replaced by the option that it picks, if just one sentence does."""
    if (agreed := _agreed(text, options, engine)) is not None:
        return agreed
    return _replaced(text, engine, lambda sentence: _picked(sentence, options, engine.lexicon))


def pointed_at(text: str, gains: Mapping[str, str], engine: AnyEngine) -> str:
    """The same for options that were only listed. They are picked by their place or their gain."""

    def pick(sentence: str) -> str:
        said = _said(sentence, engine.lexicon) - _YES
        by_place = _by_place(said, list(gains), sentence) if said else ""
        return by_place or _by_gain(said, gains, sentence, engine.lexicon)

    return _replaced(text, engine, pick)


def accepted(text: str, suggestion: str, writer: Collection[str]) -> str:
    """The suggestion, if the text agrees to it and says nothing else but to the table."""
    speech = [line for line in text.splitlines() if lines.is_speech(line)]
    rest = " ".join(line for line in text.splitlines() if line not in speech)
    return "\n".join([suggestion, *speech]) if agreement.takes_suggestion(rest, writer) else text


def _agreed(text: str, options: Sequence[str], engine: AnyEngine) -> str | None:
    """The text with its yes replaced by the only option. None if it starts afresh, or has no yes.

    Words that open with a yes never end the turn without that option: the question is put again.
    """
    lexicon = engine.lexicon
    speech = [line for line in text.splitlines() if lines.is_speech(line)]
    written = [line for line in text.splitlines() if line not in speech]
    parts = [part.strip() for line in written for part in lines.STOP.split(line) if part.strip()]
    parts = [piece for part in parts for piece in agreement.apart(part, lexicon)]
    opening = list(takewhile(lambda part: not agreement.is_about_the_game(part, lexicon), parts))
    rest = [part for part in parts if not agreement.is_yes(part, lexicon)]
    # After other moves, only a plain yes counts: there "that's it" ends the turn.
    yeses = [p for p in parts if p not in rest and (p in opening or agreement.opens_with_yes(p))]
    leading = parts[: len(opening) + 1]
    if not (yeses or any(agreement.opens_with_yes(part, or_ok=True) for part in leading)):
        return None
    more = "\n".join(rest)
    moves = [part for part in rest if agreement.is_about_the_game(part, lexicon)]
    if yeses and len(options) == 1 and _adds_to(options[0], yeses, moves, lexicon):
        return "\n".join([options[0], *rest, *speech])
    picked = _replaced(more, engine, lambda part: _picked(part, options, lexicon))
    if picked != more and not all(_only_ends(part, lexicon) for part in moves):
        return "\n".join([picked, *speech])
    ends = any(_said(part, lexicon) & agreement.ENDINGS for part in moves)
    repeats = any(_said(option, lexicon) <= _said(more, lexicon) for option in options)
    is_lost = yeses and (not moves or agreement.goes_on(moves[0])) and picked == more
    only_ends = ends and all(_only_ends(part, lexicon) for part in moves)
    is_unclear = only_ends or (ends and not repeats and any(map(agreement.opens_with_yes, parts)))
    return "\n".join([_NO_ANSWER, *speech]) if is_lost or is_unclear else None


def _adds_to(option: str, yeses: Sequence[str], moves: Sequence[str], lexicon: Lexicon) -> bool:
    """Whether the moves after a yes follow the option, and do not say it again or change it."""
    if not moves:
        return True
    if not any(map(agreement.opens_with_yes, yeses)):
        # A signature may have a character's name in it.
        is_signed = all(_is_a_name(move, lexicon) for move in moves)
        return is_signed or agreement.goes_on(moves[0])
    first, its = _said(moves[0], lexicon), _said(option, lexicon, aliases=True)
    changes = _written(moves[0]) & {"but", "instead", "actually"} or first & english.HEDGES
    return not changes and (
        agreement.goes_on(moves[0]) or first.isdisjoint(its - agreement.ENDINGS)
    )


def _is_a_name(sentence: str, lexicon: Lexicon) -> bool:
    verbs = lexicon.verbs | lexicon.openers | agreement.ENDINGS
    return sentence.istitle() and verbs.isdisjoint(_said(sentence, lexicon))


def _only_ends(sentence: str, lexicon: Lexicon) -> bool:
    said = _said(sentence, lexicon)
    rest = " ".join(said - agreement.ENDINGS)
    return bool(said & agreement.ENDINGS) and not agreement.is_about_the_game(rest, lexicon)


def _replaced(text: str, engine: AnyEngine, pick: Callable[[str], str]) -> str:
    orders = sentences.exact_orders(text, engine)
    literal = (engine.format(o.order) == o.text for o in orders.lines if isinstance(o.order, Step))
    if len(orders.transcript) > 1 or any(literal):
        return text  # A button's text, or a fresh start.
    found = [
        (sentence, option)
        for line in text.splitlines()
        if not lines.is_speech(line)
        for sentence in lines.STOP.split(line)
        if not sentence.endswith("?") and (option := pick(sentence))
    ]
    if len({option for _, option in found}) != 1:
        return text
    return text.replace(found[0][0], f"\n{found[0][1]}\n", 1)


def _picked(sentence: str, options: Sequence[str], lexicon: Lexicon) -> str:
    if not (said := _said(sentence, lexicon) - _YES):
        return ""
    # The question numbers its options, so a number is no die and no plan.
    for number, option in enumerate(options, 1):
        if said in ({str(number)}, {f"#{number}"}):
            return option
    own = [_said(option, lexicon, aliases=True) for option in options]
    shared = frozenset.intersection(*own)
    fitting = [
        option
        for number, (option, its) in enumerate(zip(options, own, strict=True), 1)
        if said - shared and said <= its | {ordinal(number), str(number)}
    ]
    if len(fitting) == 1:
        return fitting[0]
    return _NO_ANSWER if all(word.lstrip("#").isdigit() for word in said) else ""


def _by_place(said: frozenset[str], options: Sequence[str], sentence: str) -> str:
    """ "The top suggestion". A plan needs its word, since the mail lists other things too."""
    plans, written = options[0].startswith("plan"), _written(sentence)
    pointed = not written.isdisjoint({"plan"} if plans else {"option", "list"})
    pointed = pointed or bool(said & SUGGESTED)
    if written & CHANGING or said & (english.HEDGES | _OTHER_MOVES) or (plans and not pointed):
        return ""
    places = {ordinal(number): option for number, option in enumerate(options, 1)}
    if not plans and pointed and len(said - SUGGESTED) == 1:
        places |= {str(number): option for number, option in enumerate(options, 1)}
    named = said.intersection(places)
    if len(named) == 1 and (pointed or said <= named | _POINTING):
        return places[min(named)]
    # "The plan that you suggest" names no plan itself.
    vague = pointed and len(options) == 1 and said <= SUGGESTED | _POINTING | {"plan"}
    return options[0] if vague else ""


def _by_gain(
    said: frozenset[str], gains: Mapping[str, str], sentence: str, lexicon: Lexicon
) -> str:
    """ "The £8 one": an amount that one option brings, and no word that it lacks."""
    if not (amounts := _amounts(sentence, lexicon)) or _written(sentence) & CHANGING:
        return ""
    fitting = [
        option
        for option, gain in gains.items()
        if amounts <= _amounts(gain, lexicon)
        and said <= _said(f"{option}, {gain}", lexicon) | _BRINGING
    ]
    return fitting[0] if len(fitting) == 1 else ""


def _amounts(text: str, lexicon: Lexicon) -> set[tuple[str, str]]:
    found = re.findall(r"\b(\d+) (\w+)", english.plain(re.sub(r"−\S+", "", text)))
    spelt = ((number, lexicon.spell(unit)) for number, unit in found)
    return {(number, unit) for number, unit in spelt if unit in lexicon.gains}


def _written(sentence: str) -> frozenset[str]:
    """A last "then" only means "in that case"."""
    return words(lines.tidy(sentence).replace(",", " ").removesuffix(" then"))


def _said(sentence: str, lexicon: Lexicon, *, aliases: bool = False) -> frozenset[str]:
    said = [word for clause in english.clauses(sentence, lexicon.spell) for word in clause.words]
    more = [alias for word in said for alias in lexicon.aliases(word)] if aliases else []
    return frozenset(said + more) - _IDLE
