"""The ideas that the page teaches, and the moment at which each first matters."""

from games.engines.steampunk_rally.content.dice import FUSION, of_colour
from games.engines.steampunk_rally.content.track import TOLLS
from games.engines.steampunk_rally.rules import steps
from games.engines.steampunk_rally.rules.observation import Observation
from games.presenters.core.guide import PageLesson
from games.presenters.steampunk_rally.position import Position
from games.presenters.steampunk_rally.web.guide.suggesting import suggest

_LESSONS = {
    "goal": (
        "The aim",
        "Build a machine from cards, feed it dice, and race it. Once someone crosses the line "
        "there is one more round, and whoever is furthest wins.",
    ),
    "prepare": (
        "Getting ready",
        "A secret project grows as you feed it dice, and pays once, when you reveal it. "
        "A challenge tile serves whoever comes to its space.",
    ),
    "draft": (
        "The draft",
        "Each round you pick four cards, one at a time, and then race. Attach a card to your "
        "machine, or sell it for dice (your fuel) or cogs (your money).",
    ),
    "parts": (
        "Parts need dice",
        "Gold parts give motion, a space each. Silver ones make dice, and copper ones help out. "
        "Most run on dice of their slots' colour, so sell some cards for dice.",
    ),
    "roll": (
        "Rolling",
        "Your Race begins when you roll. Until then you can undo any step of your build, "
        "and after that it stands.",
    ),
    "bulb": (
        "The Race",
        "Now you run your machine, while your rivals run theirs. Once a round, your light bulb "
        "fires every part that shows a bulb, for free.",
    ),
    "dice": (
        "Dice fire parts",
        "Put dice in empty slots of their colour. A part with a number fires once for every so "
        "many pips put on together. One with a star fires once for each die.",
    ),
    "terrain": (
        "Rough ground",
        "A space with a number takes that much off your gauge, unless your motion is smooth. "
        "Ending a Race below 0 costs parts. Shields reinforce the gauge, up to +3.",
    ),
    "damage": (
        "Damage",
        "When the Race ends, each point that your gauge is below 0 costs a part of your choice. "
        "If only the cockpit is left to pay with, you explode and go to the back.",
    ),
    "cogs": (
        "Cogs",
        "In the Race, a cog adds a pip to a die that you hold, or rolls it again. "
        "Cogs that you do not spend stay with you.",
    ),
    "leftovers": (
        "Spare dice",
        "Dice that you do not place are lost when the round ends, unless a part stores them. "
        "Placed dice stay where they are.",
    ),
    "vent": (
        "Venting",
        "A used die blocks its slot until you vent it, which you may do now. Each cog takes "
        "2 pips off, from one die or two. A die with none left comes out.",
    ),
    "boosts": (
        "Boosts",
        "A boost is a card that you keep in secret and play once, for free. "
        "It says when it may be played.",
    ),
    "rank": (
        "Your next cards",
        "These hands are passed round once every turn is in. From each you get your highest "
        "wish that is still there, and you build with those cards next turn.",
    ),
    "fork": (
        "Forks",
        "The two ways join again further on. They can differ in length, in rough ground, "
        "and in what lies along them.",
    ),
    "toll": (
        "Tolls",
        "Some spaces do damage as you enter, unless you pay a die of their colour. "
        "The die is then gone.",
    ),
    "fusion": (
        "Fusion dice",
        "A fusion die shows 4 to 9 and fits any slot, but it never comes off again. "
        "Use it on a part that you can spare.",
    ),
    "gears": (
        "Gears",
        "Cogs put on a part's gear add to every firing of that part. "
        "They come back if you lose the part.",
    ),
    "overcharge": (
        "Overcharging",
        "Some parts can give one extra burst after they fire. That burns the part out, so it "
        "suits a clogged one, or the last round.",
    ),
    "canal": (
        "Canals",
        "Entering a canal takes 2 motion from one firing, or 1 smooth motion. "
        "End your Race on one to wash a used die out of its slot.",
    ),
    "project": (
        "Your secret project",
        "Once a Race, give it a run of dice, such as 3, 4 and 5. Each die adds a level. "
        "Reveal it once in the game, for the best tier that it has reached.",
    ),
    "short-deck": (
        "A short deck",
        "A deck has too few cards left to deal. Everyone keeps at most four cards of that deck, "
        "and gives the rest back.",
    ),
    "last-chance": (
        "A last chance",
        "A rival's boost is about to blow your machine up, and you may still play one of your "
        "own. If it cannot save you, keep it.",
    ),
    "end": (
        "The last round",
        "Someone has crossed the line, so this round is the last. Whoever gets furthest wins. "
        "Save nothing for later, but do not explode.",
    ),
}
_WHOLE_HAND = {
    "draft": "All these cards are yours, to use in any order before you race. Attach a part to "
    "your machine, or sell the card for dice or cogs."
}
_ON_RAMP = {
    "draft": "You pick cards one at a time, three a round at first, and then race. Attach a part "
    "to your machine, or sell the card for dice or cogs."
}
_SOLO = {
    "goal": "Build a machine from cards, feed it dice, and race it. You have six rounds to cross "
    "the line, and each one left over scores 30.",
    "bulb": "Now you run your machine. Once a round, your light bulb fires every part that shows "
    "a bulb, for free.",
    "damage": "When the Race ends, each point that your gauge is below 0 costs a part of your "
    "choice. If only the cockpit is left to pay with, you explode and go back a space.",
    "end": "This round is the last. You win if you are over the line when it ends.",
}


def of_game(seen: Observation) -> list[PageLesson]:
    challenges = {space.challenge for space in seen.track}
    applies = {
        "prepare": seen.projects or bool(seen.placers),
        "project": seen.projects,
        "fork": any(space.fork for space in seen.track),
        "toll": not challenges.isdisjoint(TOLLS),
        "canal": "canal" in challenges,
        "last-chance": not (seen.solo or seen.express),
        **dict.fromkeys(("roll", "rank"), seen.express),
        **dict.fromkeys(("fusion", "gears", "overcharge"), seen.fusion_rules),
    }
    reworded = _WHOLE_HAND if seen.whole_hand else _ON_RAMP if seen.route.on_ramp else {}
    reworded = reworded | (_SOLO if seen.solo else {})
    return [
        PageLesson(key, heading, reworded.get(key, text))
        for key, (heading, text) in _LESSONS.items()
        if applies.get(key, True)
    ]


def due(position: Position) -> set[str]:
    seen, preview, racing = position.seen, position.previewer, position.racing
    racer, legal, track = preview.racer, preview.legal, preview.actor.track
    last = bool(seen.round) and seen.round == seen.final_round
    spent = racing and not any((legal(steps.Use), legal(steps.Bulb), preview.turn_state.queue))
    ahead = [track[number] for number in preview.actor.space.ahead]
    matters = {
        "goal": True,
        "draft": legal(steps.Sell),
        "parts": legal(steps.Sell) and (seen.pick > 1 or preview.turn_state.picks),
        "roll": legal(steps.Roll),
        "bulb": racing,
        # The bulb often brings the dice, so its lesson comes alone.
        "dice": legal(steps.Use) and not (seen.round == 1 and position.race_just_begun),
        "terrain": racing and (racer.gauge < 0 or ahead[0].terrain or seen.round > 1),
        # A racer who has never been hurt must still know it before the last push.
        "damage": racing and (racer.gauge < 0 or last),
        "cogs": legal(steps.Reroll) and _time_for_cogs(position),
        "leftovers": spent and racer.pool and not last,
        "vent": legal(steps.Vent),
        "boosts": racer.stash,
        "fusion": any(of_colour(step.dice, FUSION) for step in legal(steps.Use)),
        "gears": racing and legal(steps.GearUp),
        "overcharge": legal(steps.Use) and any(preview.card(p).overcharge for p in racer.parts),
        "canal": racing and any(space.challenge == "canal" for space in ahead),
        "project": legal(steps.Run),
        "end": last,
    }
    keys = {key for key, now in matters.items() if now}
    if position.stage in ("prepare", "rank", "short-deck", "last-chance"):
        keys.add(position.stage)
    if seen.own and seen.own.question in ("fork", "toll"):
        keys.add(seen.own.question)
    return keys


def _time_for_cogs(position: Position) -> bool:
    """Round 1 has lessons enough, so there this one waits until the guide would spend a cog."""
    if position.seen.round == 1:
        return isinstance(suggest(position), steps.Reroll | steps.Raise)
    return not position.race_just_begun
