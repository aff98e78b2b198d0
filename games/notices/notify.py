"""Record what players are owed, in the caller's transaction.

Each row has a unique `cause`, so calling twice tells them once. What is `record`ed goes by every
channel that its player chose. Digests, receipts and other answers to replies are only mail.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

import msgspec

from accounts.models import Player
from games.announcements import Announcement
from games.engines import registry
from games.models import Channel, Game, Hand, Hint, Seat
from games.notices import wording
from games.queries import timing
from games.queries.outcome import Outcome, Report
from mailroom.inbound.inbox import Reply
from mailroom.models import OutgoingMail
from mailroom.outbound import allowance, outbox
from notifications import policy
from notifications.recording import Owed, record

# The kinds of reply token that name a seat.
SEAT_TOKENS = ("seat", "held")

# A solo game that is played in the browser gets a mail only once it is left this long.
SOLO_DELAY = timedelta(hours=1)
# How long the receipt for a phase's last order waits, to be sent in the next turn's mail.
RECEIPT_WAIT = timedelta(seconds=15)
# The longest that an answer waits for the hint that its reply asked for.
HINT_WAIT = timedelta(minutes=5)
# The answers to so many replies of an unfinished turn go out though the player's share of the mail
# allowance is spent. With no limit, one player could spend everybody's.
QUESTIONS_A_TURN = 4


def turn(seat: Seat, player: Player, phase: int, now: datetime) -> None:
    """For someone who takes a seat in mid-phase.

    It carries no receipt: if they have had this turn's mail before, no second one is sent.
    """
    _queue_turns([(seat, player)], [_seat_facts(seat, player, phase=phase)], now)


def turns(
    due: Sequence[tuple[Seat, Player]], phase: int, now: datetime, also: Iterable[Owed] = ()
) -> None:
    """`also` is recorded with them, which saves it a query of its own."""
    _queue_turns(due, _facts_with_receipts(due, phase), now, also)


def _queue_turns(
    due: Sequence[tuple[Seat, Player]],
    facts: Iterable[dict[str, Any]],
    now: datetime,
    also: Iterable[Owed] = (),
) -> None:
    record(*(_turn(*pair, each, now) for pair, each in zip(due, facts, strict=True)), *also)
    for seat, player in due:
        if not seat.game.solo:
            digest(player, now)


def _turn(seat: Seat, player: Player, facts: dict[str, Any], now: datetime) -> Owed:
    phase = facts["phase"]
    looking = policy.is_looking(seat.seen_at, now)
    delay = policy.LOOKED_DELAY if looking else None
    if seat.game.solo and (looking or _moved_without_mail(seat, phase - 1)):
        delay = SOLO_DELAY
    owed = _about_seat("turn", turn_cause(seat, player, phase), seat, player, facts)
    return replace(owed, mail_not_before=now + delay) if delay and "outcome" not in facts else owed


def _about_seat(kind: str, cause: str, seat: Seat, player: Player, facts: dict[str, Any]) -> Owed:
    """A receipt is for the mail alone. So is a solo game, which keeps nobody waiting."""
    return Owed(
        kind=kind,
        cause=cause,
        facts={name: fact for name, fact in facts.items() if name != "outcome"},
        player=None if seat.game.solo else player,
        mail_to=player.email,
        mail_facts=facts,
    )


def _moved_without_mail(seat: Seat, phase: int) -> bool:
    channels = (Channel.PAGE, Channel.API)
    return seat.hands.filter(phase__number=phase, order__channel__in=channels).exists()


def turn_cause(seat: Seat, player: Player, phase: int) -> str:
    return f"turn:{seat.pk}:{player.pk}:{phase}"


def digest(player: Player, now: datetime) -> None:
    """Queue the player's next digest, if they take one."""
    if when := timing.next_digest(player, now):
        setting = timing.digest_setting(player)
        outbox.post(
            kind="digest",
            cause=f"digest:{player.pk}:{when:%F}:{setting}",
            to=player.email,
            facts={"player": player.pk, "setting": setting},
            not_before=when,
        )


def reminder(hand: Hand, player: Player, deadline: datetime) -> str:
    """Returns its cause, which the clock uses to find out whether the player was warned."""
    cause = f"reminder:{hand.pk}:{player.pk}:{deadline:%FT%R}"
    facts = _seat_facts(hand.seat, player, phase=hand.phase.number)
    record(_about_seat("reminder", cause, hand.seat, player, facts))
    return cause


def nudge(hand: Hand, player: Player, by: Player, now: datetime, words: str = "") -> None:
    """Only an organiser's nudge can have `words`."""
    facts = _seat_facts(hand.seat, player, phase=hand.phase.number, by=by.pk)
    facts |= {"words": words} if words else {}
    record(_about_seat("nudge", f"nudge:{hand.pk}:{now:%FT%R}", hand.seat, player, facts))


def cover_ended(seat: Seat, player: Player, until: datetime, now: datetime) -> None:
    """It catches the player up, and stands in for the turn's mail if it is their move."""
    cause = f"cover-ended:{seat.pk}:{player.pk}:{until:%FT%R}"
    record(_about_seat("cover-ended", cause, seat, player, _seat_facts(seat, player)))
    digest(player, now)


def result(seat: Seat, player: Player, phase: int) -> None:
    (facts,) = _facts_with_receipts([(seat, player)], phase)
    record(_about_seat("result", result_cause(seat, player), seat, player, facts))


def result_cause(seat: Seat, player: Player) -> str:
    return f"result:{seat.pk}:{player.pk}"


def receipt(seat: Seat, player: Player, reply: Reply, outcome: Outcome, now: datetime) -> None:
    _receipt(seat, player, outcome, now, str(reply.id), reply.message_id)


def receipt_without_reply(seat: Seat, player: Player, outcome: Outcome, now: datetime) -> None:
    """For orders that a stand-in bot made, or that were sent before the game began."""
    _receipt(seat, player, outcome, now, f"r{outcome.revision}", "")


def add_to_turn_mail(seat: Seat, player: Player, outcome: Outcome, now: datetime) -> bool:
    """Let the turn's mail, queued in this transaction, be the receipt of a turn that is half made.

    The two would ask the same question. False if the outcome needs a receipt of its own.
    """
    if outcome.submitted or outcome.hint:
        return False
    unsent = OutgoingMail.objects.filter(
        cause=turn_cause(seat, player, outcome.phase),
        status=OutgoingMail.Status.WAITING,
        attempts=0,
    )
    facts = _seat_facts(seat, player, phase=outcome.phase, outcome=msgspec.to_builtins(outcome))
    return bool(unsent.update(facts=facts, due_at=now))


def report(player: Player, reply: Reply, contents: Report, now: datetime) -> None:
    """The answer to a reply about several games, or none."""
    outcomes = contents.outcomes.values()
    cause = _marked_if_asking(f"report:{reply.id}", outcomes)
    # Someone who takes a digest hears of no new turn until tomorrow, unless this mail shows it.
    moving_on = player.digest_at is not None and any(outcome.closed for outcome in outcomes)
    facts = {"player": player.pk, "report": msgspec.to_builtins(contents)}
    facts["answers"] = reply.message_id
    when = _send_at(cause, outcomes, now, moving_on=moving_on)
    outbox.post(kind="report", cause=cause, to=player.email, facts=facts, not_before=when)


def hint_is_ready(hint_id: int) -> None:
    """Send the answer that waited for it, unless that waits for another game's too."""
    cause = Hint.objects.values_list("mail", flat=True).get(pk=hint_id)
    if cause and not Hint.objects.filter(mail=cause, advice__isnull=True).exists():
        outbox.send_now(cause)


def invitation(seat: Seat, by: Player, invitee: Player | None) -> None:
    """`invitee` is the account that has the invited address, if one does."""
    facts = {"seat": seat.pk, "key": seat.key, "by": by.pk}
    cause = allowance.charge_to(f"invitation:{seat.key}", "inviter", by.pk)
    record(Owed(kind="invitation", cause=cause, facts=facts, player=invitee, mail_to=seat.invited))


def chat(seat: Seat, now: datetime) -> None:
    """Tell the others' destinations that this seat has spoken. Mail needs no row for it."""
    until = wording.chat_window_end(now)
    others = Seat.objects.filter(game=seat.game_id, resigned=False).exclude(pk=seat.pk)
    reachable = others.filter(player__destinations__group="").select_related("player")
    record(
        *(
            Owed(
                kind="chat",
                cause=f"chat:{other.pk}:{other.player_id}:{until:%FT%R}",
                facts={"seat": other.pk, "until": until.isoformat()},
                player=other.player,
                not_before=until,
            )
            for other in set(reachable)
        )
    )


def held(to: str, reply: Reply, about: str, lines: list[str], why: str) -> None:
    """Ask the address that a mail went to whether a doubtful reply was theirs."""
    facts = {"target": reply.target, "facts": reply.facts, "sender": reply.sender}
    facts |= {"text": reply.text, "about": about, "lines": lines, "why": why}
    facts |= {
        "received_at": reply.received_at.isoformat(),
        "written_at": reply.written_at.isoformat(),
    }
    outbox.post(kind="held", cause=f"held:{reply.id}", to=to, facts=facts)


def answer(to: str, reply: Reply, game_name: str, announcement: Announcement) -> None:
    """A short answer to a reply that has no turn to show."""
    facts = {"game": game_name, "announcement": announcement.as_json()}
    facts |= {"token": reply.token, "answers": reply.message_id}
    outbox.post(kind="answer", cause=f"answer:{reply.id}", to=to, facts=facts)


def question(player: Player, game: Game, request_id: str, announcement: Announcement) -> None:
    """Ask for agreement. It is dropped if the request is settled before it can be sent."""
    notice(player, game, f"request:{request_id}", announcement, request=request_id)


def notice(
    player: Player, game: Game, cause: str, announcement: Announcement, **facts: str
) -> None:
    """Send an announcement. A player gets one at most for each `cause` in a game."""
    if not announcement.kind.subject:
        raise ValueError(f"Give {announcement.kind} a subject, so that it can be mailed.")
    stored = announcement.as_json()
    # Only mail may tell a host an address.
    arguments = {name: value for name, value in stored["arguments"].items() if name != "address"}
    owed = Owed(
        kind="notice",
        cause=f"notice:{game.pk}:{player.pk}:{cause}",
        facts={"game": game.name, "announcement": stored | {"arguments": arguments}, **facts},
        player=player,
        mail_to=player.email,
        mail_facts={"player": player.pk, "announcement": stored},
    )
    record(owed)


def notice_to_others(
    game: Game, player: Player | None, cause: str, announcement: Announcement
) -> None:
    """To each person at the table but this one."""
    for seat in game.seats.select_related("player"):
        if seat.person and seat.person != player:
            notice(seat.person, game, cause, announcement)


def _receipt(
    seat: Seat, player: Player, outcome: Outcome, now: datetime, cause: str, answers: str
) -> None:
    # Everyone's deadline passes together, so after a stand-in's turn the phase is likely to end.
    moving_on = outcome.closed or outcome.by_stand_in
    cause = _marked_if_asking(f"receipt:{seat.pk}:{outcome.phase}:{player.pk}:{cause}", [outcome])
    facts = _seat_facts(seat, player, outcome=msgspec.to_builtins(outcome), answers=answers)
    when = _send_at(cause, [outcome], now, moving_on=moving_on)
    outbox.post(kind="receipt", cause=cause, to=player.email, facts=facts, not_before=when)


def _marked_if_asking(cause: str, outcomes: Iterable[Outcome]) -> str:
    """A turn that has moved on, and is not in, waits for the question that this mail asks."""
    asking = (o.applied and not o.submitted and o.revision <= QUESTIONS_A_TURN for o in outcomes)
    return allowance.awaited(cause) if any(asking) else cause


def _send_at(
    cause: str, outcomes: Iterable[Outcome], now: datetime, *, moving_on: bool
) -> datetime | None:
    asked = [outcome.hint for outcome in outcomes if outcome.hint]
    if asked and Hint.objects.filter(pk__in=asked, advice__isnull=True, mail="").update(mail=cause):
        return now + HINT_WAIT
    return now + RECEIPT_WAIT if moving_on else None


def _seat_facts(seat: Seat, player: Player, **more: Any) -> dict[str, Any]:
    return {"seat": seat.pk, "player": player.pk, **more}


def _facts_with_receipts(
    due: Sequence[tuple[Seat, Player]], phase: int
) -> Iterator[dict[str, Any]]:
    """Each seat's facts. An unsent receipt for the last phase is withdrawn, and added to them."""
    wanted = [(player.email, _last_receipt_cause(seat, player, phase)) for seat, player in due]
    for (seat, player), waiting in zip(due, outbox.withdraw("receipt", *wanted), strict=True):
        facts = _seat_facts(seat, player, phase=phase)
        if waiting and waiting["player"] == player.pk:
            facts["outcome"] = waiting["outcome"]
        yield facts


def _last_receipt_cause(seat: Seat, player: Player, phase: int) -> str:
    # Where seats act one at a time, bots and queued turns may have taken several phases since.
    last = "" if registry.find(seat.game.title).foresee else f"{phase - 1}:{player.pk}:"
    return f"receipt:{seat.pk}:{last}"
