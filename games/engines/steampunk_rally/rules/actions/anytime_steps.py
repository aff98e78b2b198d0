"""Steps open in any wait: boosts, challenges and care of the invention."""

from games.engines.core.errors import Illegal
from games.engines.core.phrases import listed
from games.engines.steampunk_rally.content import track
from games.engines.steampunk_rally.content.cards import Card
from games.engines.steampunk_rally.content.dice import COLOURS, FUSION, Die, of_colour
from games.engines.steampunk_rally.effects import questions, runner
from games.engines.steampunk_rally.rules import invention, layout, steps
from games.engines.steampunk_rally.rules.actor import Actor
from games.engines.steampunk_rally.rules.lookup import (
    die_name,
    find_card,
    find_die,
    find_part,
    matching,
    part_name,
)
from games.engines.steampunk_rally.rules.standing_answers import best_use
from games.engines.steampunk_rally.rules.state import Activation, Move, Part, copy_task


def find_boost(actor: Actor, words: str) -> Card:
    stash, project = actor.racer.stash, actor.racer.project
    if project and len(words) > 2 and matching(words, [*stash, project]) == [project]:
        raise Illegal("That is your secret project, not a boost. Write 'reveal'.")
    if not matching(words, stash):
        boosts = [card for card in actor.unpicked if actor.content.cards[card].is_boost]
        if len(in_hand := matching(words, list(dict.fromkeys(boosts)))) == 1:
            card = actor.content.cards[in_hand[0]]
            raise Illegal(f"{card.name} is still in your hand. Write 'stash {card.id}' first.")
    return actor.content.cards[find_card(words, stash, "in your stash")]


def play(actor: Actor, step: steps.Play) -> steps.Play:
    card = find_boost(actor, step.card)
    check_time(actor, card)
    if card not in actor.playable_boosts():
        if card.id == actor.turn_state.fresh:
            raise Illegal(f"You have only just stashed {card.name}. Play it from the next pick on.")
        raise Illegal(f"{card.name} is already held ready. Send 'undo' to change that.")
    if step.if_needed:
        if not card.is_shield:
            instead = f"play {card.id}" + " if hit" * bool(best_use(actor.content, card.id, 0))
            raise Illegal(f"Only a shield can wait for 'if needed'. Write '{instead}'.")
        if actor.turn_state.if_needed:
            raise Illegal("You already hold a shield ready. Keep this one for another round.")
        actor.turn_state.if_needed = card.id
        actor.note("held-ready", card.name, secret=True)
        return steps.Play(card.id, if_needed=True)
    questions.check_answers(actor, [card.groups], step.answers)
    actor.play_from_stash(card.id)
    runner.fire(actor, [Activation(card.id, 1)], step.answers)
    return steps.Play(card.id, answers=step.answers)


def check_time(actor: Actor, card: Card) -> None:
    if not actor.is_time_for(card):
        start = "once the on-ramp is left behind" if actor.state.on_ramp else "from round 2"
        moment = "before you roll" if actor.state.express else "after the last pick"
        vent = f"Vent Phase, {moment}, {start}"
        when = vent if card.timing == "vent" else "Race Phase"
        raise Illegal(f"{card.name} is played in the {when}. Keep it until then.")


def choose(actor: Actor, step: steps.Choose) -> steps.Choose:
    if (task := questions.asked(actor)) is None:
        raise Illegal(f"There is nothing to choose just now. {_instead(actor, step.answers[0])}")
    answer = questions.match_answer(actor, task, questions.options(actor, task), step.answers[0])
    if answer is None:
        raise Illegal(f"That does not answer the question. {ask(actor)}")
    if not actor.turn_state.queue:
        due = actor.racer.due
        actor.racer.due = due[due.index(task) + 1 :]
        actor.turn_state.queue.append(copy_task(task))
    actor.turn_state.answers += step.answers[1:]
    runner.run(actor, answer)
    return steps.Choose((answer, *step.answers[1:]))


def _instead(actor: Actor, answer: steps.Answer) -> str:
    if answer == questions.OVERCHARGE:
        return "A part is overcharged as it fires, as in 'use h4 on afterburner, overcharge'."
    if answer.word == "discard" and answer.die and actor.space.challenge == "canal":
        return f"To have the canal wash it out after the Race, write 'canal {answer.die}'."
    return "Leave that line out."


def ask(actor: Actor) -> str:
    task = questions.asked(actor)
    offered = questions.options(actor, task) if task else []
    return "Write " + listed((f"'choose {answer.written()}'" for answer in offered), "or") + "."


def buy(actor: Actor, step: steps.Buy) -> steps.Buy:
    here = actor.space.challenge
    if here not in track.SUPPLIERS:
        places = "a Coal Mine, a Newcomen Engine, a Power Station or a Fusion Factory"
        raise Illegal(f"Dice are bought on {places}. A move must end there first.")
    colour, price = track.SUPPLIERS[here]
    if step.colour not in ("", COLOURS[colour]):
        raise Illegal(f"The {track.CHALLENGES[here]} sells only {COLOURS[colour]}. Write 'buy'.")
    actor.pay_cogs(price, "A die here")
    actor.note("bought", track.CHALLENGES[here], price)
    actor.gain_dice(colour)
    return steps.Buy(COLOURS[colour])


def rails(actor: Actor, step: steps.Rails) -> steps.Rails:
    here = actor.space.challenge
    if here not in track.RAILS:
        raise Illegal("You are not on Rails. A move must end there before you can ride them.")
    die = _fare(actor, step.die, track.RAILS_DIE, "Rails take")
    questions.check_answers(actor, [], step.answers)
    actor.racer.pool.remove(die)
    actor.note("rode-rails", die)
    smooth = here == "smooth-rails"
    move = Move(track.RAILS_MOTION, track.RAILS_MOTION * smooth, rough=not smooth)
    runner.fire(actor, [move], step.answers)
    return steps.Rails(die_name(die), step.answers)


def pony(actor: Actor, step: steps.Pony) -> steps.Pony:
    if actor.space.challenge != "steam-pony":
        raise Illegal("You are not on the Steam Pony. A move must end there first.")
    if actor.racer.pony_used:
        raise Illegal("The Steam Pony pays once a game, and has paid you. Leave that line out.")
    die = _fare(actor, step.die, track.PONY_DIE, "The Steam Pony takes")
    actor.racer.pool.remove(die)
    actor.racer.pony_used = True
    actor.racer.cogs += track.PONY_COGS
    actor.note("fed-pony", die, track.PONY_COGS)
    return steps.Pony(die_name(die))


def gear_up(actor: Actor, step: steps.GearUp) -> steps.GearUp:
    racer = actor.racer
    wanting = [p for p in racer.parts if len(p.geared) < len(actor.card(p).gears)]
    part = find_part(step.part, racer.parts, fits=wanting)
    card = actor.card(part)
    if part not in wanting:
        why = "is geared up already" if card.gears else "has no gears"
        raise Illegal(f"{card.name} {why}. Name another part.")
    empty = [gear for gear in range(len(card.gears)) if gear not in part.geared]
    gear = step.slot - 1 if step.slot else empty[0]
    if gear not in empty:
        instead = f"gear up {step.part}, slot {empty[0] + 1}"
        raise Illegal(f"{card.name} has no empty gear slot {step.slot}. Write '{instead}'.")
    actor.pay_cogs(card.gears[gear].cogs, "That gear")
    part.geared = tuple(sorted((*part.geared, gear)))
    actor.note("geared-up", card.name, card.gears[gear].cogs)
    return steps.GearUp(part_name(racer, part), gear + 1 if len(card.gears) > 1 else 0)


def discard(actor: Actor, step: steps.Discard) -> steps.Discard:
    racer = actor.racer
    if actor.state.wait == "short-deck" and (boost := _stashed(actor, step.card)):
        racer.stash.remove(boost)
        actor.turn_state.discarded.append(boost)
        if actor.turn_state.if_needed not in racer.stash:
            actor.turn_state.if_needed = ""
        actor.note("discarded", actor.content.cards[boost].name)
        return steps.Discard(boost)
    part = _loose_part(actor, step.card, racer.parts, "discarded")
    exact = steps.Discard(part_name(racer, part))
    actor.take_off("discarded", [part.number])
    actor.rejoin()
    return exact


def scrap(actor: Actor, step: steps.Scrap) -> steps.Scrap:
    racer, turn_state = actor.racer, actor.turn_state
    parts: list[Part] = []
    for words in step.parts:
        unranked = [p for p in racer.parts if p.number not in racer.scrap[: turn_state.ranked]]
        part = _loose_part(actor, words, [p for p in unranked if p not in parts], "scrapped")
        parts += [part] if part not in parts else []
    numbers = [part.number for part in parts]
    # Lines of one turn add up in order, unless one names a part again: that starts afresh.
    head = racer.scrap[: turn_state.ranked]
    head = [*head, *numbers] if set(head).isdisjoint(numbers) else numbers
    racer.scrap = head + [number for number in racer.scrap if number not in head]
    turn_state.ranked = len(head)
    order = invention.scrap_order(actor.content, racer)
    actor.note("ranked", *(actor.card(part).name for part in order), secret=True)
    return steps.Scrap(tuple(part_name(racer, part) for part in parts))


def arrange(actor: Actor, step: steps.Arrange) -> steps.Arrange:
    racer = actor.racer
    if step.cells:
        cells = {number: (x, y) for number, x, y in step.cells}
        numbers = sorted(part.number for part in racer.parts)
        if sorted(n for n, _, _ in step.cells) != numbers or len(set(cells.values())) < len(cells):
            raise Illegal(f"Give each of parts {listed(map(str, numbers))} a cell of its own.")
        if not layout.is_joined({cells[p.number]: actor.card(p).valves for p in racer.parts}):
            raise Illegal(
                "Laid out like that, some parts have no chain of valves to the cockpit. "
                "Move them, or write 'arrange' by itself."
            )
        invention.place(racer, [cells[part.number] for part in racer.parts])
    else:
        invention.tidy(actor.content, racer)
    actor.turn_state.arranged = True
    actor.note("arranged", invention.open_valves(actor.content, racer.parts))
    return step


def _fare(actor: Actor, words: str, colour: str, who: str) -> Die:
    pool = actor.racer.pool
    if words == f"lowest {COLOURS[colour]}" and not of_colour(pool, colour):
        words = "lowest fusion" if of_colour(pool, FUSION) else words
    die = find_die(words, pool, "in your pool")
    if die[0] not in (colour, FUSION):
        raise Illegal(f"{who} {COLOURS[colour]}, not {COLOURS[die[0]]}. Name another die.")
    return die


def _stashed(actor: Actor, words: str) -> str | None:
    if words in actor.racer.stash:
        return words
    if words.isdecimal() or any(words in part.card for part in actor.racer.parts if len(words) > 1):
        return None
    return find_card(words, actor.racer.stash, "in your stash") if actor.racer.stash else None


def _loose_part(actor: Actor, words: str, fits: list[Part], fate: str) -> Part:
    part = find_part(words, actor.racer.parts, fits=fits)
    if part is actor.racer.parts[0]:
        raise Illegal(f"Your cockpit cannot be {fate}. Name another part.")
    return part
