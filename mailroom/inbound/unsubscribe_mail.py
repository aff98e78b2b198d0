"""Answer mail to an unsubscribe address: any mail stops the topic, and `resume` restarts it."""

import re

from mailroom.consent import opt_outs
from mailroom.inbound import inbox
from mailroom.models import OutgoingMail
from mailroom.outbound import outbox
from mailroom.outbound.letters import Letter

KIND = "consent"
_RESUME = re.compile(r"^\W{0,3}resume\W{0,3}$", re.IGNORECASE | re.MULTILINE)


def handle(reply: inbox.Reply) -> None:
    address, topic = reply.facts["address"], reply.facts["topic"]
    stop = not _RESUME.search(reply.text)
    if stop == opt_outs.is_stopped(address, topic):
        return  # Only a change is confirmed, so that an auto-reply starts no loop.
    (opt_outs.stop if stop else opt_outs.resume)(address, topic)
    facts = {"topic": topic, "token": reply.token if stop else ""}
    outbox.post(kind=KIND, cause=f"{KIND}:{reply.id}", to=address, facts=facts)


def compose(row: OutgoingMail) -> Letter:
    what, token = opt_outs.TOPICS[row.facts["topic"]], row.facts["token"]
    if token:
        subject = f"No more {what}"
        text = f'We will send you no more {what}. To undo this, reply with the word "resume".'
    else:
        subject, text = "Mail is back on", f"We will send you {what} again."
    return Letter(
        subject=subject,
        template="mailroom/notice",
        context={"text": text},
        kind="account",
        reply_token=token,
    )
