"""Compose the receipt for a reply about one game: what was applied, and where that leaves it."""

from accounts.hours import Hours
from games.engines.core.phrases import listed
from games.models import Game
from games.notices import throttling
from games.notices.seat_mail import Extent, SeatMail, as_sentence
from games.queries.outcome import Outcome, Verdict
from mailroom.models import OutgoingMail
from mailroom.outbound import outbox
from mailroom.outbound.letters import Letter


def receipt(row: OutgoingMail) -> Letter | None:
    mail = SeatMail.about(row)
    return letter(mail) if mail else None


def letter(mail: SeatMail) -> Letter | None:
    if (outcome := mail.outcome) is None:
        return None
    view, extent = mail.view, _extent(mail, outcome)
    # Throttling never drops a receipt that shows the turn, as no other mail would.
    if extent is Extent.NONE and throttling.is_routine(outcome) and mail.is_throttled:
        return None
    if outcome.resigning:
        subject, headline = "confirm that you resign", "Do you mean to resign?"
    elif outcome.calling_off:
        subject, headline = "confirm that you call it off", "Do you mean to call the game off?"
    elif not view.waiting_on_me:
        status = _status(mail, outcome)
        subject = status or "waiting for the others"
        awaited = listed(place.short_name for place in view.awaited if not place.by_bot)
        waiting = f" Waiting for {awaited}." if awaited else ""
        headline = waiting.strip() if waiting and not status else as_sentence(subject) + waiting
    elif outcome.new_game:
        subject, headline = "your game has started", mail.your_move
    elif not _is_behind(mail, outcome):
        due = f" It is due{mail.by}." if mail.by else ""
        subject, headline = "Not in yet", f"Your turn is not in yet.{due}"
        if outcome.clean and outcome.applied and view.board and (step := view.board.next_step):
            subject, headline = f"now {step}", f"Now {step}. Your turn is still open.{due}"
    elif extent is Extent.WHOLE:
        subject, headline = f"your move{mail.by}", mail.your_move
    else:
        subject = _what_happened(outcome)
        headline = f"{as_sentence(subject)} {mail.your_move}"
    if outcome.only_proposes:
        subject = "please confirm"
    if extent is Extent.NONE and view.waiting_on_me:
        # This letter refers to the turn's own mail, which may have been delayed.
        outbox.send_now(mail.turn_cause)
    return mail.letter("receipt", subject, headline, extent=extent)


def _is_behind(mail: SeatMail, outcome: Outcome) -> bool:
    """Whether the reply was written for some other moment than the present turn."""
    return outcome.phase != mail.view.phase or outcome.verdict in (Verdict.LATE, Verdict.UNSEEN)


def _extent(mail: SeatMail, outcome: Outcome) -> Extent:
    """Show the turn only if the player needs it, and has no other mail with it."""
    if outcome.wants_status:
        return Extent.WHOLE
    if outcome.only_proposes:
        return Extent.NONE  # The turn's own question would compete for "ok" or a number.
    awaited = mail.view.waiting_on_me
    # A queued turn can cross with the turn's mail, so that its sender has not seen the turn.
    crossed = awaited and outcome.queue and not outcome.queue.after_this
    if crossed or _is_behind(mail, outcome):
        if not mail.has_turn_mail:
            return Extent.WHOLE
        # The turn's own mail does not show the question that a half-made turn has reached.
        return Extent.BRIEF if awaited and mail.view.steps else Extent.NONE
    if not awaited:
        return Extent.NONE
    # If the receipt asks a numbered question, the turn's own choices would compete with it.
    stuck = (outcome.refused or outcome.skipped) and not outcome.offered
    playing = mail.view.revision or stuck or outcome.tried
    return Extent.BRIEF if playing or not mail.has_turn_mail else Extent.NONE


def _status(mail: SeatMail, outcome: Outcome) -> str:
    """Why the game does not wait for the player. Empty if it is just the others' turn."""
    seat, view = mail.seat, mail.view
    if view.status != Game.Status.RUNNING:
        over = {"open": "waiting for players", "cancelled": "the game was called off"}
        return over.get(view.status, "the game is over")
    if seat.bot and seat.covered_until:
        until = Hours.of(mail.player).in_words(seat.covered_until, mail.now)
        return f"a bot covers for you until {until}"
    if seat.bot:
        return "you have resigned" if seat.resigned else "a bot has your seat"
    if outcome.by_stand_in:
        return "a bot played your turn"
    if view.submitted and outcome.refused and not outcome.applied:
        return "not changed, and your earlier turn stands"
    if view.submitted or (outcome.applied and outcome.submitted):
        return "your turn is in"
    if outcome.queue and view.queueing and view.queueing.turns:
        return "your next turn is queued"
    return ""


def _what_happened(outcome: Outcome) -> str:
    if outcome.by_stand_in:
        return "a bot played your last turn"
    if outcome.verdict is Verdict.LATE:
        return "that reply came too late"
    return "your last turn is in" if outcome.applied else "your reply was read"
