"""Telegram, by a bot of the user's own: https://core.telegram.org/bots/api#sendmessage"""

import html
import re
from urllib.parse import SplitResult, parse_qsl, urlencode, urlsplit

from notifications import chat_text, posting
from notifications.contract import MUTED_IN_CHAT_APPS, AddressError, Channel, Send
from notifications.failures import Stopped
from notifications.messages import Message
from notifications.models import Destination

_TOKEN, _CHAT = r"\d{5,}:[\w-]{20,}", r"-?\d+|@\w{4,}"
# What people have to hand is the bot's token and the chat's number, and seldom a URL.
_PAIR = re.compile(rf"(?:tgram://)?(?:bot)?({_TOKEN})(?:[\s,/]+({_CHAT}))?/?", re.ASCII)
_PATH = re.compile(rf"/bot({_TOKEN})(?:/\w*)?", re.ASCII)
_HOST = re.compile(r"(.+\.)?(t\.me|telegram\.(me|org))")


def as_url(typed: str) -> str:
    """A token and a chat as the address that they stand for. Anything else is left alone."""
    if found := _PAIR.fullmatch(typed):
        return f"https://api.telegram.org/bot{found[1]}/sendMessage?chat_id={found[2] or ''}"
    return typed


def read_address(url: SplitResult) -> str | None:
    found, query = _PATH.fullmatch(url.path), dict(parse_qsl(url.query))
    if found and re.fullmatch(_CHAT, query.get("chat_id", ""), re.ASCII):
        chat = {"chat_id": query["chat_id"]}
        if (topic := query.get("message_thread_id", "")).isdecimal():
            chat["message_thread_id"] = topic
        return f"{url.scheme}://{url.netloc}/bot{found[1]}/sendMessage?{urlencode(chat)}"
    if found or _HOST.fullmatch(url.hostname or ""):
        raise AddressError(
            "Telegram needs a bot's token, a space and the chat's number, such as "
            "123456:ABC-def -1001234567. @BotFather gives you the token."
        )
    return None


def prepare(destination: Destination, message: Message) -> Send:
    url = urlsplit(destination.address)
    mentions = (f"@{user}" for user in chat_text.handles(message, "telegram"))
    head = " ".join([f"<b>{message.title.render(_escape)}</b>", *mentions])
    foot = html.escape(chat_text.link(message))
    chat = {k: int(v) if k == "message_thread_id" else v for k, v in parse_qsl(url.query)}
    document = chat | {
        "text": chat_text.fitted(head, message.lines, foot, escape=_escape, most_bytes=4096),
        "parse_mode": "HTML",
        "link_preview_options": {"is_disabled": True},
    }

    def send() -> None:
        method = url._replace(query="").geturl()
        answer = posting.post_json(method, document, wait_in=["parameters", "retry_after"])
        # A wrong chat is a 400, like a fault in one message, and has no code of its own.
        moved = posting.field(answer, "parameters", "migrate_to_chat_id")
        if answer.status == 400 and (moved or b"not found" in answer.body):
            raise Stopped("no-such-chat")
        posting.expect_success(answer)

    return send


def _escape(text: str) -> str:
    return html.escape(chat_text.inert(text), quote=False)


CHANNEL = Channel("telegram", "Telegram", prepare, MUTED_IN_CHAT_APPS, read_address)
