"""Read a reply to an invitation, from someone who may have no account yet."""

import re
from dataclasses import replace
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from accounts import admission, limits, players
from accounts.models import Player
from games.announcements import HOW_TO_JOIN, Announcement, Kind
from games.engines import registry
from games.engines.core import lines
from games.errors import RequestError
from games.lobby import joining
from games.models import Seat
from games.notices import notify
from games.replies import dispatch
from games.replies.parsing import reply_text
from mailroom.consent import opt_outs
from mailroom.inbound import answer_limit
from mailroom.inbound.inbox import Reply

_ASSENT = re.compile(
    r"^(?:yes|yeah|yep|yup|ok|okay|sure|absolutely|definitely|of course|go on|why not|join)\b"
    r"|\b(?:count|deal|put|sign) me (?:in|up|down)|\bi(?:m| am) (?:in\b(?! \w{4})|game|up for)"
    r"|\b(?:love|like|happy|glad|want) to\b(?! know| ask| see| hear)|\blets (?:play|go|do)"
    r"|\bsounds (?:like )?(?:good|great|fun)|\bill (?:join|play|give it a)|\bi accept"
)
# Phrases that sound negative and are not.
_EAGER = re.compile(
    r"why not|cant wait|no (?:problem|worries)|if thats (?:ok|okay|alright)"
    r"|(?:but )?(?:i|ive|i have)? ?(?:never|havent|not) (?:played|tried)"
)
_HESITANT = re.compile(r"\b(?:no|not|dont|if|unless|but)\b")  # in the sentence that agrees
_UNWILLING = re.compile(r"\b(?:cant|cannot|wont|maybe|perhaps|afraid|not this|no thanks)\b|^but")
_REFUSAL = re.compile(
    r"(?:sorry,? )?(?:no|nope|not this time|count me out|ill pass)"
    r"(?:,? (?:sorry|thanks|thank you))*"
)
_HOUR = timedelta(hours=1)
NEVER = {"never", "decline all", "decline forever", "stop", "unsubscribe", "invitations off"}


def says_yes(text: str) -> bool:
    """Whether some sentence accepts the invitation outright, and no other takes it back."""
    written = [s for line in text.splitlines() for s in lines.STOP.split(line) if "?" not in s]
    said = [lines.tidy(sentence) for sentence in written]
    if any(_UNWILLING.search(_EAGER.sub("", sentence)) for sentence in said):
        return False
    outright = (sentence for sentence in said if not _HESITANT.search(_EAGER.sub("", sentence)))
    return any(_ASSENT.search(clause) for sentence in outright for clause in sentence.split(", "))


def answer(reply: Reply, seat: Seat, address: str) -> None:
    game, verbs = seat.game, reply_text.verbs(reply.text)
    written, known = set(map(lines.tidy, reply.text.splitlines())), players.find(address)
    never = "join" not in verbs and NEVER & written
    answered = verbs & {"join", "decline"}
    joins = "join" in verbs or (says_yes(reply.text) and not answered)
    if known and verbs and not (answered or never or (joins and seat.invited == address)):
        reminder = (
            f"You have not joined {game} yet. {HOW_TO_JOIN}" if seat.invited == address else ""
        )
        unseated = replace(reply, facts={"games": {game.name: {}}})
        return dispatch.apply_reply(unseated, known, None, reminder=reminder)
    try:
        if never:
            opt_outs.stop(address, "invitations")
            if seat.invited == address:
                joining.decline(game, seat)
            news = Announcement(Kind.YOU_OPTED_OUT)
        elif seat.invited != address:
            raise RequestError("This invitation has lapsed. Ask the host for a new one.")
        elif joins:
            player = _join(reply, seat, address)
            return dispatch.apply_reply(reply, player, game.seats.get(player=player), joined=True)
        elif "decline" in verbs or any(map(_REFUSAL.fullmatch, written)):
            joining.decline(game, seat)
            news = Announcement(Kind.YOU_DECLINED)
        else:
            rules = registry.find(game.title).rules_in_brief() if "rules" in verbs else ""
            news = Announcement(Kind.NOT_JOINED_YET, rules=rules)
    except (RequestError, admission.NotInvitedError) as error:
        news = Announcement(Kind.JOIN_REFUSED, reason=str(error))
    # Even past the limit on answers, each kind of answer goes once an hour.
    key = f"invitee:{seat.pk}:{news.kind.value}"
    if limits.allow(key, limit=1, per=_HOUR) or answer_limit.may_answer(address):
        notify.answer(address, reply, game.name, news)
    return None


@transaction.atomic
def _join(reply: Reply, seat: Seat, address: str) -> Player:
    # A friend of the host is more likely in the host's time zone than in UTC.
    zone = seat.game.host.time_zone if seat.game.host else ""
    player = players.get_or_create_verified(address, reply.sender_name, likely_zone=zone)
    joining.join(seat.game, player, key=seat.key, now=timezone.now())
    return player
