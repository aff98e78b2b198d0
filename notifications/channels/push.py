"""Web push (RFC 8030): a message encrypted for one browser, and left with its push service."""

import base64
import json
from datetime import timedelta

from django.utils.crypto import salted_hmac

from notifications import failures, posting
from notifications.contract import Channel, Send
from notifications.messages import Message
from notifications.models import Destination
from notifications.push import CHANNEL_NAME, vapid

# How long the service keeps a message for a phone that is off.
KEPT_FOR = timedelta(days=3)
# JSON takes six bytes for a character at most, so these keep a push within its 4,096.
LONGEST_TITLE, LONGEST_BODY = 100, 450


def prepare(destination: Destination, message: Message) -> Send:
    endpoint, keys, site_key = destination.address, destination.keys, vapid.private_key()
    headers = {
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(int(KEPT_FOR.total_seconds())),
        "Urgency": "high",  # A dozing phone holds back anything less.
    }
    if message.tag:
        headers["Topic"] = _topic(message.tag, keys["auth"])

    def send() -> None:
        from pywebpush import WebPusher  # It imports aiohttp, which only a sender need pay for.

        body = WebPusher({"endpoint": endpoint, "keys": keys}).encode(_payload(message))["body"]
        signed = headers | {"Authorization": vapid.authorization(site_key, endpoint)}
        answer = posting.post(endpoint, body, signed)
        if answer.status in (404, 410):
            raise failures.Gone("gone")
        posting.expect_success(answer)

    return send


def _payload(message: Message) -> bytes:
    """What static/js/app/worker.js shows."""
    shown = {
        "title": _cut(str(message.title), LONGEST_TITLE),
        "body": _cut(message.body, LONGEST_BODY),
        "path": message.path,
        "tag": message.tag,
        "waiting": message.waiting,
    }
    return json.dumps(shown, ensure_ascii=False).encode()


def _cut(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"


def _topic(tag: str, secret: str) -> str:
    """A push replaces an undelivered one of the same topic.

    The service can read it, so it names no game. Apple takes only base64, of 32 characters at most.
    """
    digest = salted_hmac("notifications.push", tag, secret=secret, algorithm="sha256").digest()
    return base64.urlsafe_b64encode(digest[:24]).decode()


CHANNEL = Channel(CHANNEL_NAME, "Push", prepare)
