"""The heading of a position, and the sentences under it."""

from collections.abc import Sequence

from games.engines.core.phrases import count, listed
from games.engines.steampunk_rally.content.box import Content
from games.engines.steampunk_rally.content.track import place_in_words
from games.engines.steampunk_rally.rules.observation import Observation
from games.engines.steampunk_rally.rules.state import SOLO_DECKS


def stage_of(seen: Observation) -> str:
    if seen.last_chance:
        return "last-chance"
    own = seen.own
    picked = own and own.turn_state and len(own.turn_state.picks) == len(own.hand)
    return "vent" if picked and seen.venting else seen.wait


def heading(seen: Observation, stage: str) -> str:
    if seen.wait in ("inventor", "prepare"):
        return "Setting up"
    if seen.wait == "over":
        return f"Over after {count(seen.round, 'round')}"
    pick = "the draft" if seen.solo else f"pick {seen.pick} of {seen.last_pick}"
    wait = "venting" if stage == "vent" else {"pick": pick, "race": "the Race"}.get(seen.wait)
    return f"Round {seen.round}{f' of {SOLO_DECKS}' * seen.solo}, {wait or 'a short deck'}"


def last_round_note(seen: Observation) -> str:
    if not seen.final_round or seen.wait == "over":
        return ""
    if seen.solo:
        if seen.racers[0].crossed:
            return "You are over the line, so the game ends with this round."
        last = seen.round == seen.final_round
        return "This round is the last. Cross the line to win." if last else ""
    which = "This round" if seen.round == seen.final_round else "The next round"
    return f"{which} is the last. Whoever gets furthest wins."


def ramp_note(content: Content, seen: Observation) -> str:
    if not seen.on_ramp or seen.wait == "over":
        return ""
    beyond = place_in_words(seen.track[content.track(seen.route).first_tile].to_go)
    when = "next round" if seen.ramp_left else f"the round after anyone reaches {beyond}"
    return (
        f"On the ramp there are three picks, no boosts and no venting. The full rules start {when}."
    )


def special_prompt(seen: Observation) -> str:
    """Where the stage's usual prompt would not do."""
    if (own := seen.own) is None:
        return ""
    if seen.wait == "prepare":
        choosing = seen.projects and not own.project
        return "Choose a secret project" if choosing else "Choose where a challenge tile goes"
    picks = len(own.turn_state.picks) if own.turn_state else 0
    if seen.picking and own.question and picks >= (len(own.hand) if seen.solo else 1):
        return "Choose an answer"
    owed = own.give_back.items()
    return f"Give back {listed(count(n, f'{deck} card') for deck, n in owed)}" if owed else ""


def passing_note(seen: Observation, names: Sequence[str]) -> str:
    if seen.seat is None or seen.wait != "pick" or seen.pick == seen.last_pick:
        return ""
    return f"The rest go to {names[(seen.seat + seen.direction) % len(names)]}."
