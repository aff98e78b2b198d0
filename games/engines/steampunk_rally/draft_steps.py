"""Steps of setup, the draft and the Vent Phase. Each checks, then changes, and pins its step."""

from games.engines.core.errors import Ambiguous, Illegal
from games.engines.core.phrases import count
from games.engines.steampunk_rally import effects, invention, steps
from games.engines.steampunk_rally.cards import Card
from games.engines.steampunk_rally.content_reader import Content
from games.engines.steampunk_rally.dice import COLOURS, dice_in_words, pips, showing
from games.engines.steampunk_rally.machine import machine_of
from games.engines.steampunk_rally.naming import find_card, find_placed, part_name
from games.engines.steampunk_rally.seat import Seat
from games.engines.steampunk_rally.state import State

PIPS_PER_COG = 2


def free_inventors(content: Content, state: State) -> list[str]:
    taken = {racer.inventor for racer in state.racers}
    return [inventor for inventor in content.inventors if inventor not in taken]


def choose_inventor(seat: Seat, step: steps.ChooseInventor) -> steps.ChooseInventor:
    if seat.state.wait != "inventor":
        raise Illegal("Inventors are chosen before the race, and you have yours. Leave that out.")
    if seat.draft.wishes:
        raise Illegal("You have chosen already. Send 'done'.")
    inventors = seat.content.inventors
    by_full_name = {inventor.full_id: inventor.id for inventor in inventors.values()}
    wishes = []
    for words in step.wishes:
        if words not in inventors:
            words = by_full_name[find_card(words, list(by_full_name), "among the inventors")]
        wishes.append(words)
    free = free_inventors(seat.content, seat.state)
    if not (open_wishes := tuple(wish for wish in dict.fromkeys(wishes) if wish in free)):
        raise Illegal(f"{inventors[wishes[0]].name} is taken. Choose another inventor.")
    seat.draft.wishes = open_wishes
    seat.note("wished", *(inventors[wish].name for wish in open_wishes), secret=True)
    return steps.ChooseInventor(open_wishes)


def attach(seat: Seat, step: steps.Attach) -> steps.Attach:
    card = _pick(seat, step.card)
    if card.is_boost:
        raise Illegal(f"{card.name} is a boost. Stash it or sell it.")
    if not invention.attach(seat.content, seat.racer, card):
        raise Illegal(
            f"{card.name} cannot be joined to your invention, however the parts are arranged. "
            "Sell it, or discard a part first."
        )
    seat.draft.picks += (card.id,)
    seat.note("attached", card.name)
    return steps.Attach(card.id)


def sell(seat: Seat, step: steps.Sell) -> steps.Sell:
    card = _pick(seat, step.card)
    if step.reward not in ("dice", "cogs") and step.reward not in map(COLOURS.get, card.dice):
        offer = f"{card.name} sells for {dice_in_words(card.dice)} or {count(card.cogs, 'cog')}"
        how = f"Write 'sell {card.id} dice' or 'sell {card.id} cogs'."
        if not step.reward:
            raise Ambiguous(f"{offer}. {how}")
        raise Illegal(f"{offer}, not {step.reward}. {how}")
    seat.draft.picks += (card.id,)
    seat.draft.discarded.append(card.id)
    if step.reward == "cogs":
        seat.racer.cogs += card.cogs
        seat.note("sold-for-cogs", card.name, card.cogs)
    else:
        seat.racer.pool += card.dice
        seat.note("sold-for-dice", card.name, " ".join(card.dice))
    if not card.is_boost:
        _collect_discard_bonuses(seat)
    return steps.Sell(card.id, "cogs" if step.reward == "cogs" else "dice")


def _collect_discard_bonuses(seat: Seat) -> None:
    if cards := machine_of(seat.content, seat.racer.parts).discard_bonuses:
        seat.note("discard-bonus", *(card.name for card in cards))
        tasks = [task for c in cards for task in effects.staged(seat, c.id, c.discard_bonus)]
        effects.fire(seat, tasks, ())


def stash(seat: Seat, step: steps.Stash) -> steps.Stash:
    card = _pick(seat, step.card)
    if not card.is_boost:
        raise Illegal(f"{card.name} is a machine part. Attach it or sell it.")
    seat.racer.stash.append(card.id)
    seat.draft.picks += (card.id,)
    seat.draft.fresh = card.id if seat.state.pick < seat.state.last_pick else ""
    seat.note("stashed", card.name, secret=True)
    seat.note("stashed-unseen")
    return steps.Stash(card.id)


def ventable_pips(seat: Seat) -> int:
    return seat.racer.cogs * PIPS_PER_COG + seat.draft.spare_pip


def vent(seat: Seat, step: steps.Vent) -> steps.Vent:
    racer = seat.racer
    if not seat.state.venting:
        when = "from round 2" if seat.state.round < 2 else "with the last pick of the draft"
        when = "once the on-ramp is left behind" if seat.state.on_ramp else when
        raise Illegal(f"This is not the Vent Phase. Venting comes {when}.")
    if seat.unpicked:
        raise Illegal("Venting comes after your last pick. Put the pick first.")
    chosen = find_placed(racer, step.dice, step.part, "vent")
    dice, cost, one_part = [], 0, True
    for part, die in chosen:
        dice.append(die)
        cost += min(step.by or pips(die), pips(die))
        one_part &= part is chosen[0][0]
    if cost > (budget := ventable_pips(seat)):
        partly = f" 'vent {dice[0]} by {min(budget, pips(dice[0]))}' is in reach." if budget else ""
        raise Illegal(
            f"That is {count(cost, 'pip')} at {PIPS_PER_COG} to a cog, "
            f"and you have {count(racer.cogs, 'cog')}.{partly or ' Sell a card for cogs first.'}"
        )
    racer.cogs, spare = divmod(budget - cost, PIPS_PER_COG)
    seat.draft.spare_pip = bool(spare)
    for part, die in chosen:
        left = max(pips(die) - step.by, 0) if step.by else 0
        part.dice.remove(die)
        part.dice += [showing(die, left)] if left else []
        seat.note("vented", die, seat.card(part).name, left)
    return steps.Vent(tuple(dice), part_name(racer, chosen[0][0]) if one_part else "", step.by)


def _pick(seat: Seat, words: str) -> Card:
    if words in seat.unpicked:
        return seat.content.cards[words]
    if not seat.state.picking:
        raise Illegal("There is no card to pick now. Send 'status' to see what this turn asks.")
    if not seat.unpicked:
        raise Illegal("You have picked already. Send 'undo' to change it.")
    # Letters stay as they were dealt, though a solo player's hand shrinks.
    card = seat.content.cards[
        find_card(words, seat.hand if words else seat.unpicked, "in your hand")
    ]
    if card.id not in seat.unpicked:
        raise Illegal(f"You have dealt with {card.name} already. Send 'undo' to change that.")
    return card
