"""Compose the mail for a new turn, a reminder, a nudge, the end of cover and a result."""

from games.engines.core.phrases import count
from games.notices import mail_parts, receipt_mail, relevance, throttling
from games.notices.seat_mail import SeatMail, as_sentence
from games.queries import history, timing, wins
from mailroom.models import OutgoingMail
from mailroom.outbound.letters import Letter

STAND_IN_WARNING = "After that, a bot plays this turn for you."


def turn(row: OutgoingMail) -> Letter | None:
    throttling.forget_carried(row)
    if throttling.was_carried(row) or (mail := SeatMail.about(row)) is None:
        return None
    # A reply must get its answer, even if the turn has been played meanwhile.
    if not (mail.still_due and mail.is_admitted()):
        return receipt_mail.letter(mail)
    by_digest = mail.player.digest_at and not (mail.outcome or mail.seat.game.solo)
    if by_digest and timing.digest_in_time(mail.player, row.created_at, mail.deadline):
        return None
    return mail.combined() or mail.letter(
        "turn", f"your move{mail.by}", mail.your_move, mail.throttling_note
    )


def reminder(row: OutgoingMail) -> Letter | None:
    throttling.forget_carried(row)
    if (mail := _due_and_admitted(row)) is None or mail.hand is None:
        return None
    if not relevance.reminder_stands(mail.hand, row.cause):
        return None
    throttling.wait_for_turn_mail(mail.turn_cause, mail.now)
    if throttling.was_carried(row):
        return None
    return mail.combined() or mail.letter(
        "reminder", f"your move{mail.by}", f"Reminder. {mail.your_move}", STAND_IN_WARNING
    )


def nudge(row: OutgoingMail) -> Letter | None:
    if (mail := _due_and_admitted(row)) is None:
        return None
    aside = f"{mail_parts.name_of(row.facts['by'])} nudges you: the table is waiting."
    if words := row.facts.get("words"):
        aside += f" “{words}”"
    return mail.letter("nudge", f"your move{mail.by}", mail.your_move, aside)


def cover_ended(row: OutgoingMail) -> Letter | None:
    mail = SeatMail.about(row)
    if mail is None or not (relevance.is_back(mail.seat) and mail.is_admitted()):
        return None
    aside = "No bot had to play for you."
    if turns := history.turns_covered(mail.seat):
        aside = f"A bot played {count(turns, 'turn')} for you."
    if mail.view.waiting_on_me:
        subject = f"welcome back, your move{mail.by}"
        return mail.letter("turn", subject, f"Welcome back. {mail.your_move}", aside)
    headline = f"Welcome back. Your seat in {mail.view.name} is yours again."
    return mail.letter("notice", "welcome back", headline, f"{aside} It is not your move yet.")


def result(row: OutgoingMail) -> Letter | None:
    if (mail := SeatMail.about(row)) is None:
        return None
    if not mail.is_admitted():
        return receipt_mail.letter(mail)
    if score := mail.view.score:
        subject = f"you scored {count(score.points, 'point')}" + ", a personal best" * score.is_best
        return mail.letter("result", subject, as_sentence(subject))
    game = mail.seat.game
    subject = wins.in_words(game, list(game.seats.select_related("player")), mail.seat)
    return mail.letter("result", subject, as_sentence(subject))


def _due_and_admitted(row: OutgoingMail) -> SeatMail | None:
    mail = SeatMail.about(row)
    return mail if mail and mail.still_due and mail.is_admitted() else None
