"""A hint is requested under the game's lock, and worked out later with no lock held."""

import logging
from datetime import datetime, timedelta

import msgspec
from django.db import InterfaceError, OperationalError, transaction

from accounts import limits
from games import bot_levels, enqueue, stored
from games.engines.core.hints import suggest
from games.models import Channel, Game, Hand, Hint, Seat
from games.notices import notify
from games.play.chance import trial_rng
from games.queries import hints, history
from games.queries.hints import Advice
from games.queries.names import seat_names
from games.queries.outcome import Outcome, Refused

logger = logging.getLogger(__name__)

MAX_HINTS, WINDOW_MINUTES = 30, 10


def request(game: Game, seat: Seat, channel: Channel, outcome: Outcome, now: datetime) -> None:
    """For the turn as the message has left it. The caller holds the lock."""
    if problem := hints.why_unavailable(game) or _record_request(game, seat, outcome, now):
        outcome.refused.append(Refused("hint", "illegal", problem))
    elif outcome.hint and channel == Channel.MAIL:
        # A page or an API call works its hint out itself, by `thinking.give_hint_now`.
        enqueue.thinker()


def compute(hint_id: int) -> None:
    """Call it outside any transaction."""
    hint = Hint.objects.select_related("hand__phase__game", "hand__seat", "hand__order").get(
        pk=hint_id
    )
    advice = Advice("failed")
    try:
        if hint.hand.awaited and hint.revision == stored.revision(hint.hand):
            advice = _advise(hint.hand, hint.revision)
    except (OperationalError, InterfaceError):
        raise  # The database failed. The hint is tried again when its lease runs out.
    except Exception:
        # The game itself is sound, so it is not set aside.
        logger.exception("Hint %s failed", hint_id)
    with transaction.atomic():
        Hint.objects.filter(pk=hint_id).update(advice=msgspec.to_builtins(advice))
        notify.hint_is_ready(hint_id)


def carry_on(seat: Seat, outcome: Outcome, now: datetime) -> None:
    """If the steps just made were a hint's first, the rest of it is the hint for the turn now."""
    own = Hint.objects.filter(hand__seat=seat, hand__phase__number=outcome.phase)
    hint = own.filter(revision=outcome.revision - 1, advice__status="ready").first()
    if hint is None or not (made := [step.line for step in outcome.applied]):
        return
    advice = msgspec.convert(hint.advice, Advice)
    first, rest = advice.steps[: len(made)], advice.steps[len(made) :]
    if rest and [step.line for step in first] == made:
        remaining = msgspec.to_builtins(msgspec.structs.replace(advice, steps=rest))
        hint.hand.hints.get_or_create(
            revision=outcome.revision, defaults={"asked_at": now, "advice": remaining}
        )


def _record_request(game: Game, seat: Seat, outcome: Outcome, now: datetime) -> str:
    """Gives the reason if the hint is refused."""
    if game.status != Game.Status.RUNNING or game.fault:
        return f"{game} is not in play, so there is no turn to give a hint for."
    if seat.bot:
        return "A bot is playing your seat, so there is no turn to give a hint for."
    hand = seat.hands.select_related("order").get(phase__number=game.phase_number)
    if not hand.awaited:
        why = "Your turn is already in" if hand.must_act else "It is not your move"
        return f"{why}. Ask for a hint when the game is waiting for you."
    revision = stored.revision(hand)
    hand.hints.filter(revision=revision, advice__status="failed").delete()
    # The same position would get the same hint, so asking again costs nothing.
    if (hint := hand.hints.filter(revision=revision).first()) is None:
        window = timedelta(minutes=WINDOW_MINUTES)
        if not limits.allow(f"hints:{seat.player_id}", limit=MAX_HINTS, per=window):
            return (
                f"You have had {MAX_HINTS} hints in {WINDOW_MINUTES} minutes. "
                "Ask again in a few minutes."
            )
        hint = hand.hints.create(revision=revision, asked_at=now)
    outcome.hint = hint.pk
    if game.solo and Game.objects.filter(pk=game.pk, used_auto=False).update(used_auto=True):
        outcome.notes.append("This game now counts towards your best with auto or hints.")
    return ""


def _advise(hand: Hand, revision: int) -> Advice:
    game, seat = hand.phase.game, hand.seat
    turn = stored.turn(game, stored.state(game, hand.phase), hand)
    observation = turn.engine.observe(turn.state, seat.number, turn.turn_state)
    level, rng = bot_levels.best(turn.title), trial_rng(game, seat, revision)
    made, ends_turn = suggest(turn.engine, turn.title.bot(level), observation, seat.number, rng)
    names = seat_names(list(game.seats.select_related("player")))
    return Advice("ready", level, history.describe_steps(game, made, names, seat.number), ends_turn)
