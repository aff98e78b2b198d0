"""ntfy, by a topic: https://docs.ntfy.sh/publish/#publish-as-json"""

import hashlib
import re
from urllib.parse import SplitResult, parse_qsl, urlencode, urlsplit

from notifications import chat_text, posting
from notifications.contract import MUTED_IN_CHAT_APPS, AddressError, Channel, Send
from notifications.messages import Message
from notifications.models import Destination

# A server of one's own can have any name, so these schemes say that it is ntfy.
_SCHEMES = {"ntfy": "https", "ntfys": "https", "ntfy+http": "http"}
_PATH = re.compile(r"/([\w-]{1,64})/?", re.ASCII)


def read_address(url: SplitResult) -> str | None:
    if url.scheme not in _SCHEMES and not (url.hostname or "").startswith("ntfy."):
        return None
    if not (found := _PATH.fullmatch(url.path)):
        raise AddressError(
            "An ntfy address ends with its topic, of letters, digits, - and _, such as "
            "https://ntfy.sh/a-name-nobody-could-guess."
        )
    query = urlencode([pair for pair in parse_qsl(url.query) if pair[0] == "auth"])
    return SplitResult(
        _SCHEMES.get(url.scheme, url.scheme), url.netloc, found[1], query, ""
    ).geturl()


def prepare(destination: Destination, message: Message) -> Send:
    url, title = urlsplit(destination.address), message.title.render(chat_text.inert)
    body = chat_text.fitted("", message.lines, "", escape=chat_text.inert, most_bytes=3000)
    document = {"topic": url.path[1:], "message": body or title, "click": chat_text.link(message)}
    if body:
        document["title"] = chat_text.shortened(title, 250)
    if message.tag:
        document["sequence_id"] = hashlib.sha256(message.tag.encode()).hexdigest()[:32]
    root = url._replace(path="/").geturl()
    return lambda: posting.expect_success(posting.post_json(root, document))


CHANNEL = Channel("ntfy", "ntfy", prepare, MUTED_IN_CHAT_APPS, read_address)
