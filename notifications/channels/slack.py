"""Slack, by an incoming webhook: https://api.slack.com/messaging/webhooks"""

import re
from urllib.parse import SplitResult

from notifications import chat_text, posting
from notifications.contract import MUTED_IN_CHAT_APPS, AddressError, Channel, Send
from notifications.messages import Message
from notifications.models import Destination

_PATH = re.compile(r"(/services/[TE][A-Z\d]+/B[A-Z\d]+/\w+)/?", re.ASCII)
_HOST = re.compile(r"(.+\.)?slack(-gov)?\.com")


def read_address(url: SplitResult) -> str | None:
    if found := _PATH.fullmatch(url.path):
        return f"{url.scheme}://{url.netloc}{found[1]}"
    if _HOST.fullmatch(url.hostname or ""):
        raise AddressError(
            "That Slack link is not an incoming webhook. Make one at api.slack.com/apps, and copy "
            "the whole of its address, which starts with https://hooks.slack.com/services/."
        )
    return None


def prepare(destination: Destination, message: Message) -> Send:
    mentions = (f"<@{user}>" for user in chat_text.handles(message, "slack"))
    head = " ".join([f"*{message.title.render(_escape)}*", *mentions])
    foot = f"<{chat_text.link(message)}>"
    document = {
        "text": chat_text.fitted(head, message.lines, foot, escape=_escape, most_bytes=4000),
        "unfurl_links": False,
        "unfurl_media": False,
    }
    return lambda: posting.expect_success(posting.post_json(destination.address, document))


def _escape(text: str) -> str:
    return chat_text.without_markup(text).replace("&", "&amp;")


CHANNEL = Channel("slack", "Slack", prepare, MUTED_IN_CHAT_APPS, read_address)
