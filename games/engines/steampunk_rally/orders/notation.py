"""Write a step as the order line that `grammar` reads back."""

from games.engines.core.contract import Done, Plan, Step
from games.engines.steampunk_rally.rules import steps
from games.engines.steampunk_rally.rules.steps import Answer


def write(step: Step) -> str:
    match step:
        case Done():
            return "done"
        case Plan(number):
            return f"plan {number}"
        case steps.Use(dice, part, answers):
            return _with(f"use {' '.join(dice)} on {part}", answers)
        case steps.Attach(card) | steps.Stash(card) | steps.Discard(card):
            return _words(type(step).__name__.lower(), card)
        case steps.Sell(card, reward, count):
            return _words("sell", card, f"for {count}" if count else "", reward)
        case steps.Choose(answers):
            return f"choose {_answers(answers)}"
        case steps.Bulb(answers):
            return _words("bulb", _answers(answers))
        case steps.Vent(dice, part, by):
            return _words("vent", *dice, f"on {part}" if part else "", f"by {by}" if by else "")
        case steps.Play(card, if_needed, answers):
            return _with(_words("play", card, "if needed" if if_needed else ""), answers)
        case steps.Raise(die, by, to) | steps.Lower(die, by, to):
            verb = type(step).__name__.lower()
            return _words(verb, die, f"to {to}" if to else f"by {by}" if by > 1 else "")
        case steps.GearUp(part, slot):
            return f"gear up {part}, slot {slot}" if slot else f"gear up {part}"
        case steps.Run(dice):
            return f"run {' '.join(dice) or 'longest'}"
        case steps.Reveal(answers):
            return _with("reveal", answers)
        case steps.Canal(die, part):
            return _words("canal", die or "none", f"on {part}" if part else "")
        case steps.ChooseProject(card):
            return f"project {card}"
        case steps.PlaceTile(tile, space):
            return f"place {tile.replace('-', ' ')} on {space}" if tile else "place none"
        case steps.Reroll(dice):
            return _words("reroll", *dice)
        case steps.Buy(colour):
            return _words("buy", colour)
        case steps.Rails(die, answers):
            return _with(f"rails {die}", answers)
        case steps.Pony(die):
            return f"pony {die}"
        case steps.Scrap(parts):
            return f"scrap {', '.join(parts)}"
        case steps.Store(dice):
            return f"store {' '.join(dice) or 'none'}"
        case steps.Arrange(cells):
            return _words("arrange", *(f"{n}:{chr(ord('a') + x)}{y + 1}" for n, x, y in cells))
        case steps.Roll():
            return "roll"
        case steps.Rank(cards):
            return f"rank {(' ' if all(len(card) == 1 for card in cards) else ', ').join(cards)}"
        case steps.IfHit(card, answers):
            return _with(f"play {card} if hit" if card else "reveal if hit", answers)
        case steps.CancelIfHit(card):
            return f"cancel {card or 'reveal'} if hit"
        case steps.ChooseInventor(wishes):
            return f"inventor {' or '.join(wishes)}"
    raise TypeError(f"{step!r} is not a step of this title")


def _words(*words: str) -> str:
    return " ".join(word for word in words if word)


def _answers(answers: tuple[Answer, ...]) -> str:
    return ", ".join(map(Answer.written, answers))


def _with(line: str, answers: tuple[Answer, ...]) -> str:
    return f"{line}, {_answers(answers)}" if answers else line
