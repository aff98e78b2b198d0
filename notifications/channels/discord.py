"""Discord, by a channel's webhook: https://discord.com/developers/docs/resources/webhook"""

import re
from urllib.parse import SplitResult, parse_qs

from notifications import chat_text, posting
from notifications.contract import MUTED_IN_CHAT_APPS, AddressError, Channel, Send
from notifications.messages import Message
from notifications.models import Destination

_PATH = re.compile(r"/api(?:/v\d+)?/webhooks/(\d+/[\w-]+)(?:/slack|/github)?/?", re.ASCII)
_HOST = re.compile(r"(.+\.)?discord(app)?\.(com|gg)")
_MARKUP = re.compile(r"[\\*_~`|\[\]]|^[-+#]|(?<=^\d)\.|(?<=^\d\d)\.")
_SUPPRESS_EMBEDS = 1 << 2


def read_address(url: SplitResult) -> str | None:
    if found := _PATH.fullmatch(url.path):
        thread = parse_qs(url.query).get("thread_id", [""])[0]
        # Without `wait`, a message that Discord fails to save gets no error.
        query = "wait=true" + (f"&thread_id={thread}" if thread.isdecimal() else "")
        return f"{url.scheme}://{url.netloc}/api/webhooks/{found[1]}?{query}"
    if _HOST.fullmatch(url.hostname or ""):
        raise AddressError(
            "That Discord link is not a webhook. In the channel's settings, open Integrations, "
            "then Webhooks, and choose Copy Webhook URL."
        )
    return None


def prepare(destination: Destination, message: Message) -> Send:
    users = chat_text.handles(message, "discord")
    head = " ".join([f"**{message.title.render(_escape)}**", *(f"<@{user}>" for user in users)])
    foot = f"<{chat_text.link(message)}>"
    document = {
        "content": chat_text.fitted(head, message.lines, foot, escape=_escape, most_bytes=2000),
        "allowed_mentions": {"parse": [], "users": users},
        "flags": _SUPPRESS_EMBEDS,
    }
    return lambda: posting.expect_success(
        posting.post_json(destination.address, document, wait_in=["retry_after"])
    )


def _escape(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", chat_text.inert(text))


CHANNEL = Channel("discord", "Discord", prepare, MUTED_IN_CHAT_APPS, read_address)
