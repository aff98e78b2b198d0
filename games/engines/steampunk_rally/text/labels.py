"""A phase's label and a racer's final standing. Stored games need every kind here."""

from games.engines.core.phrases import Phrase, phrase
from games.engines.steampunk_rally.rules.state import State

SENTENCES = {
    "inventors": "inventors",
    "setup": "setup",
    "prepare": "R{round} prepare",
    "short-deck": "R{round} short deck",
    "pick": "R{round} pick {pick}",
    "draft": "R{round} draft",
    "turn": "R{round} turn",
    "race": "R{round} race",
    "last-chance": "R{round} last chance",
    "over": "R{round} over",
    "to-go": "{spaces} to go",
    "past-the-line": "{spaces} past the line",
    "standing": "{position}, {parts:part}",
    "solo-won": "{points:point}, won in round {round} ({position})",
    "solo-short": "{points:point}, short of the line ({position})",
}


def phase_label(state: State) -> Phrase:
    if not state.round:
        return phrase("inventors" if state.wait == "inventor" and not state.express else "setup")
    if state.last_chance:
        return phrase("last-chance", round=state.round)
    if state.wait != "pick":
        return phrase(state.wait, round=state.round)
    if state.express:
        return phrase("turn", round=state.round)
    if state.solo:
        return phrase("draft", round=state.round)
    return phrase("pick", round=state.round, pick=state.pick)


def position(to_go: int) -> Phrase:
    return phrase("to-go", spaces=to_go) if to_go > 0 else phrase("past-the-line", spaces=1 - to_go)
