"""The guide in a first race: the rules that matter just now, tips, and a suggested step."""

from dataclasses import dataclass

from games.engines.core.contract import Done, Step
from games.engines.core.phrases import count
from games.engines.steampunk_rally.bots import steady
from games.engines.steampunk_rally.bots.valuation.styles import STEADY
from games.engines.steampunk_rally.content.dice import FUSION, dice_in_words, of_colour, removable
from games.engines.steampunk_rally.content.track import CHALLENGES, TRAPS
from games.engines.steampunk_rally.effects import questions
from games.engines.steampunk_rally.orders import notation
from games.engines.steampunk_rally.rules import steps
from games.engines.steampunk_rally.rules.actions.race_steps import repetitions
from games.engines.steampunk_rally.rules.lookup import find_part
from games.engines.steampunk_rally.text import descriptions
from games.presenters.steampunk_rally.offers.firing import gives
from games.presenters.steampunk_rally.offers.offer import Offer, plain_offer
from games.presenters.steampunk_rally.offers.preview import Previewer
from games.presenters.steampunk_rally.offers.setup import inventors
from games.presenters.steampunk_rally.phase_help import PhaseHelp, phase_help
from games.presenters.steampunk_rally.position import Position

_FOR_BEGINNERS = ("marconi", "easley")
_DECKS = {
    "gold": "Gold parts are the ones that move you.",
    "silver": "Silver parts make dice for your other parts.",
    "copper": "Copper parts mend a machine, clear its slots or earn cogs.",
}
_QUESTIONS = {
    "fork": "At a fork, the shorter way is usually the rougher one.",
    "slash": "A card with a slash gives one side or the other, and you choose each time it fires.",
    "toll": "Glaciers do damage as you enter, unless you melt them with a heat die.",
    "trap": "A trap does its damage even to smooth motion, unless you pay a die of its colour.",
    "canal": "Smooth motion crosses a canal for 1 point, not 2, but then spares you no terrain.",
    "overcharge": "Overcharging costs the part, so it suits a clogged one, or the last round.",
    "die": "Discarding a placed die frees its slot at no cost, so take off a high one.",
    "part": "Your gauge cannot go below -7, so any more damage tears a part off at once.",
}


@dataclass(frozen=True)
class Guide:
    lessons: list[tuple[PhaseHelp, bool]]  # each with whether it is met here for the first time
    tips: list[str]
    suggestion: Offer
    why: str


def guide(position: Position) -> Guide:
    preview, seen, lessons = position.previewer, position.seen, _lessons(position)
    if seen.wait == "inventor":
        return Guide(lessons, [], *_first_inventor(preview))
    if seen.wait == "rank":
        accept = plain_offer(Done(), "Keep the order below")
        return Guide(lessons, [], accept, "That hands your turn in.")
    step = steady.decide(preview.content, seen, preview.choices, STEADY)
    label, why = _described(preview, step)
    if isinstance(step, Done) and position.ranking_follows:
        label = "Go on to the ranking"
    make_offer = plain_offer if isinstance(step, (Done, *steps.PICKS)) else preview.offer
    offer = make_offer(step, label)
    return Guide(lessons, _tips(position, step), offer, why)


def _first_inventor(preview: Previewer) -> tuple[Offer, str]:
    if not (free := inventors(preview)):
        return plain_offer(Done(), "Hand your choice in"), ""
    inventor = next((each for each in free if each.id in _FOR_BEGINNERS), free[0])
    return plain_offer(inventor.offer.step, f"Start with {inventor.surname}"), inventor.style


def _lessons(position: Position) -> list[tuple[PhaseHelp, bool]]:
    preview, seen, stage = position.previewer, position.seen, position.stage
    picks = len(seen.own.hand) if seen.own and seen.express else 1
    first = {
        "pick": (seen.round, seen.pick) == (1, 1)
        and not (seen.express and preview.turn_state.picks),
        "vent": seen.round <= 3 and preview.turn_state.steps <= picks,
        "roll": seen.round == 1,
        "race": seen.round == 1 and position.race_just_begun,
        "rank": not seen.round,
    }
    new = {stage: first.get(stage, True)}
    if stage == "race":
        new["damage"] = preview.racer.gauge < 0 and seen.round == 1
    return [(lesson, is_new) for name, is_new in new.items() if (lesson := phase_help(seen, name))]


def _tips(position: Position, advised: Step) -> list[str]:
    preview, seen = position.previewer, position.seen
    racer, tips = preview.racer, []
    if preview.turn_state.queue:
        subject = questions.subject(preview.turn_state.queue[0])
        trapped = subject == "toll" and preview.actor.space.challenge in TRAPS
        return [_QUESTIONS["trap" if trapped else subject]]
    if preview.legal(steps.Choose):
        tips.append(
            "An event left you a choice. Make it before you roll."
            if seen.express
            else "An event left you a choice. Make it before or after your pick."
        )
    has_dice = racer.pool or any(part.stored for part in racer.parts)
    if isinstance(advised, steps.Sell) and advised.reward != "cogs" and not has_dice:
        tips.append("You have no dice for this round's Race yet. Selling a card gets you some.")
    if (
        preview.legal(steps.Sell)
        and preview.state.venting
        and any(removable(part.dice) for part in racer.parts)
    ):
        tips.append(
            "After your last card you can spend cogs to clear used dice out of their slots."
            if seen.whole_hand
            else "After this pick you can spend cogs to clear used dice out of their slots."
        )
    if preview.legal(steps.Use) and position.race_just_begun:
        tips.append("Tap a die, and the parts that take it light up. Tap two to use them together.")
    tips += _fusion_tips(preview)
    if preview.state.racing and racer.gauge < 0 and not preview.actor.doomed():
        tips.append(
            f"Your gauge is {racer.gauge}, so the Damage Phase will scrap "
            f"{count(-racer.gauge, 'part')}. You choose which, and a clogged one is cheap to lose."
        )
    if preview.state.racing and seen.round == seen.final_round and not seen.solo:
        tips.append("Keep nothing back now, but an explosion still sends you to the rear.")
    return tips


def _fusion_tips(preview: Previewer) -> list[str]:
    tips, track = [], preview.actor.track
    if any(of_colour(step.dice, FUSION) for step in preview.legal(steps.Use)):
        tips.append("A fusion die fits any slot but stays there, so use a part that you can spare.")
    if preview.legal(steps.Use) and any(
        track[n].challenge == "canal" for n in preview.actor.space.ahead
    ):
        tips.append("A canal is next. It takes 2 motion from one firing, or 1 smooth motion.")
    if preview.legal(steps.Run) and not preview.legal(steps.Use):
        tips.append("Dice that no part takes can still go on your secret project.")
    return tips


def _described(preview: Previewer, step: Step) -> tuple[str, str]:
    cards, line = preview.content.cards, notation.write(step)
    match step:
        case steps.Attach(card):
            return f"Add {cards[card].name}", _DECKS[cards[card].deck]
        case steps.Sell(card, reward) if lot := cards[card].lots_by_name.get(reward):
            label = f"Trade {cards[card].name} for {dice_in_words(lot)}"
            return label, "Dice are your fuel. They are rolled when the Race starts."
        case steps.Sell(card):
            label = f"Trade {cards[card].name} for {count(cards[card].cogs, 'cog')}"
            return label, "Cogs clear used dice out of slots, and improve your rolls."
        case steps.Stash(card):
            return f"Keep {cards[card].name}", "A boost waits, in secret, until you play it."
        case steps.Vent(dice):
            return f"Vent {dice[0]}", "A slot takes a new die only once the old one is off."
        case steps.Bulb():
            return "Use your bulb", "It is free, and can be used once in each Race."
        case steps.Use(dice, part):
            used = preview.card(found := find_part(part, preview.racer.parts))
            given = gives(used, found, repetitions(used, dice, len(preview.racer.parts)))
            return f"Put {' '.join(dice)} on {used.name}", f"That gives: {given}."
        case steps.Lower(die):
            return f"Lower {die}", "A pip less can complete a run, and is cheaper to vent."
        case steps.Run(dice):
            return f"Run {' '.join(dice)}", "Each die of a run adds a level to your project."
        case steps.Reveal():
            return "Reveal your project", "It pays only once, and this is a good time."
        case steps.GearUp(part):
            geared = preview.card(find_part(part, preview.racer.parts))
            return f"Gear up {geared.name}", "The gear adds to every firing from now on."
        case steps.ChooseProject(card):
            return f"Keep {cards[card].name}", "Either will serve. Only its level is ever public."
        case steps.PlaceTile(tile, space):
            label = f"Put {CHALLENGES[tile]} on {space}" if tile else "Place no tile"
            return label, "Placing a tile is up to you, and the race is fine without."
        case steps.Raise(die):
            return f"Raise {die}", "A pip more can be enough to fire a part, or fire it again."
        case steps.Reroll(dice):
            return f"Reroll {dice[0]}", "It costs a cog, and the new number may do more."
        case steps.Play(card):
            return f"Play {cards[card].name}", descriptions.card_in_words(cards[card])
        case steps.Scrap(parts):
            lost = preview.card(find_part(parts[0], preview.racer.parts))
            return f"Let {lost.name} go", "Damage must be paid, and you will miss this part least."
        case steps.Roll():
            return "Start your Race", "Your build is done, and stands once the dice are rolled."
        case steps.IfHit(card):
            ready = cards[card or preview.racer.project]
            return (
                f"Leave {ready.name} ready",
                "It is used only if you are attacked and it saves a part.",
            )
        case Done():
            return "End your turn", "Nothing that is left is worth its cost."
    return line.capitalize(), ""
