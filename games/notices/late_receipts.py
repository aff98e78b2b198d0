"""A receipt may be sent long after its reply was applied. Bring it up to date first."""

from msgspec.structs import replace

from accounts.models import Player
from games.engines.core.lines import Command
from games.models import Channel, Order, Seat
from games.queries.outcome import AppliedLine, Outcome, Report

_UNDOS = (Command.UNDO.value, Command.UNDO_ALL.value)


def update_outcome(outcome: Outcome, seat: Seat) -> Outcome | None:
    """Without the steps that have since been replaced or undone.

    None if that leaves nothing to say, and a later reply's receipt will report the change.
    """
    order = _order(outcome, seat)
    fresh = _updated(outcome, seat, order)
    overruled = order and order.channel == Channel.MAIL and outcome.applied and not fresh.applied
    return None if overruled and _holds_only_steps(outcome) else fresh


def update_report(report: Report, player: Player) -> Report:
    outcomes = dict(report.outcomes)
    for seat in player.seats.filter(game__name__in=outcomes).select_related("game"):
        outcome = outcomes[seat.game.name]
        outcomes[seat.game.name] = _updated(outcome, seat, _order(outcome, seat))
    return replace(report, outcomes=outcomes)


def _order(outcome: Outcome, seat: Seat) -> Order | None:
    orders = Order.objects.filter(hand__seat=seat, hand__phase__number=outcome.phase)
    return orders.defer("turn_state", "checkpoint").first()


def _updated(outcome: Outcome, seat: Seat, order: Order | None) -> Outcome:
    if outcome.phase != seat.game.phase_number or (order and order.revision != outcome.revision):
        # Its buttons would be read against a position that they were not written for.
        outcome = replace(outcome, offered=[], without="")
    if order is None:
        return outcome
    if order.revision == outcome.revision:
        return replace(outcome, applied=_still_standing(outcome.applied, order.steps))
    standing = [step for step in outcome.applied if step.line in order.steps]
    fresh = replace(outcome, submitted=order.submitted_at is not None)
    if standing == outcome.applied:
        return fresh
    note = (
        f'Your orders have changed since that reply. They now stand as "{"; ".join(order.steps)}".'
        if order.steps
        else "Your orders have been taken back since that reply."
    )
    # A `done` that stands now ends some other turn than the one that this reply made.
    standing = [step for step in standing if step.line != "done"]
    return replace(fresh, applied=standing, read_as=[], notes=[*outcome.notes, note])


def _still_standing(applied: list[AppliedLine], steps: list[str]) -> list[AppliedLine]:
    """One reply can replace or undo its own steps. Those that stand are the order's last."""
    left, kept = list(steps), []
    for step in reversed(applied):
        if step.line in left:
            left.remove(step.line)
        elif step.line not in _UNDOS:
            continue
        kept.append(step)
    return kept[::-1]


def _holds_only_steps(outcome: Outcome) -> bool:
    rest = replace(
        outcome, applied=[], read_as=[], submitted=False, closed=False, phase=0, revision=0
    )
    return rest == Outcome()
