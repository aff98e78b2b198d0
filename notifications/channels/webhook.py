"""Plain JSON, for any address that is no known app's. docs/playing/chat-apps.md has the format."""

from notifications import chat_text, posting
from notifications.contract import MUTED_IN_CHAT_APPS, Channel, Send
from notifications.messages import Message
from notifications.models import Destination


def prepare(destination: Destination, message: Message) -> Send:
    inert, escape, link = chat_text.inert, chat_text.without_markup, chat_text.link(message)
    head = message.title.render(escape)
    document = {
        "id": message.id,
        "kind": message.kind,
        "title": message.title.render(inert),
        "lines": [line.render(inert) for line in message.lines],
        "url": link,
        "tag": message.tag,
        "awaited": [inert(person.name) for person in message.mentions],
        # The field that apps which copy Slack's webhooks look for.
        "text": chat_text.fitted(head, message.lines, link, escape=escape, most_bytes=4000),
    }
    return lambda: posting.expect_success(posting.post_json(destination.address, document))


CHANNEL = Channel("webhook", "Webhook", prepare, MUTED_IN_CHAT_APPS)
