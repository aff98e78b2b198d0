"""Stand-ins for the chat services, from their documentation. A pytest plugin.

Each checks a request as its service does, and keeps what it took in `posts`. `address` is what a
person would paste. See `internet.Server` for scripting 5xx answers and hangs.
"""

import html
import json
import re
from dataclasses import dataclass, field
from urllib.parse import parse_qs, urlsplit
from xml.etree import ElementTree

import pytest

from notifications import chat_addresses
from tests.support.internet import Reply, Server

SECRET = "Sesame-0pen_Sesame-0pen"  # In every address but Slack's, which has its first word.


@dataclass
class Post:
    text: str  # as a reader sees it
    document: dict
    pings: set = field(default_factory=set)


def as_json(status, document, **headers):
    return Reply(
        status, json.dumps(document).encode(), {k.replace("_", "-"): v for k, v in headers.items()}
    )


class Service(Server):
    host = path = ""

    def __init__(self):
        super().__init__()
        self.posts, self.refused = [], []

    @property
    def address(self):
        return self.origin + self.path

    @property
    def texts(self):
        return [post.text for post in self.posts]

    def busy(self, seconds):
        """Its own form of 429, for `script`."""
        return Reply(429, headers={"Retry-After": seconds})

    def answer(self, request):
        is_json = request.headers["Content-Type"].startswith("application/json")
        reply = self.take(urlsplit(request.path), json.loads(request.body) if is_json else {})
        if reply.status >= 400:
            self.refused.append(reply)
        return reply


class Discord(Service):
    """https://discord.com/developers/docs/resources/webhook#execute-webhook"""

    host, path = "discord.com", f"/api/webhooks/123456789012345678/{SECRET}"

    def busy(self, seconds):
        said = {"message": "You are being rate limited.", "retry_after": seconds, "global": False}
        return as_json(429, said, Retry_After=int(seconds))

    def take(self, url, document):
        if url.path != self.path:
            return as_json(404, {"message": "Unknown Webhook", "code": 10015})
        content = document.get("content", "")
        allowed = document.get("allowed_mentions", {"parse": ["users", "roles", "everyone"]})
        parse, users = allowed.get("parse", []), allowed.get("users", [])
        if not 0 < len(content) <= 2000 or len(users) > 100 or (users and "users" in parse):
            return as_json(400, {"message": "Invalid Form Body", "code": 50035})
        pings = {u for u in re.findall(r"<@!?(\d+)>", content) if u in users or "users" in parse}
        pings |= set(re.findall("@(everyone|here)", content) if "everyone" in parse else ())
        pings |= set(re.findall(r"<@&(\d+)>", content) if "roles" in parse else ())
        text = re.sub(r"\\(\W|_)|\*\*", lambda found: found[1] or "", content)
        self.posts.append(Post(text, document, pings))
        waits = parse_qs(url.query).get("wait") == ["true"]
        return as_json(200, {"id": str(len(self.posts))}) if waits else Reply(204)


class Slack(Service):
    """https://api.slack.com/messaging/webhooks"""

    host, path = "hooks.slack.com", "/services/T0000000/B0000000/Sesame0pen"

    def take(self, url, document):
        if url.path != self.path:
            return Reply(404, b"no_service")
        if not (text := document.get("text")):
            return Reply(400, b"no_text")
        pings = set(re.findall(r"<[@!]([^>|]+)", text))
        self.posts.append(Post(html.unescape(text[:40_000].replace("*", "")), document, pings))
        return Reply(200, b"ok")


class Telegram(Service):
    """https://core.telegram.org/bots/api#sendmessage"""

    host, path = "api.telegram.org", f"/bot123456:{SECRET}/sendMessage?chat_id=-1001234"

    def busy(self, seconds):
        return self.error(429, "Too Many Requests", parameters={"retry_after": seconds})

    def error(self, code, description, **more):
        return as_json(code, {"ok": False, "error_code": code, "description": description, **more})

    def take(self, url, document):
        if url.path != urlsplit(self.path).path:
            return self.error(401, "Unauthorized")
        if str(document.get("chat_id")) != "-1001234":
            return self.error(400, "Bad Request: chat not found")
        text = document.get("text", "")
        if document.get("parse_mode") == "HTML":
            try:
                tree = ElementTree.fromstring(f"<b>{text}</b>")
            except ElementTree.ParseError:
                tree = ElementTree.Element("unreadable")
            if {tag.tag for tag in tree.iter()} - {"b", "i", "u", "s", "a", "code", "pre"}:
                return self.error(400, "Bad Request: can't parse entities")
            text = "".join(tree.itertext())
        if not 0 < len(text) <= 4096:
            return self.error(400, "Bad Request: message is too long")
        self.posts.append(Post(text, document, set(re.findall(r"@(\w+)", text))))
        return as_json(200, {"ok": True, "result": {"message_id": len(self.posts)}})


class Ntfy(Service):
    """https://docs.ntfy.sh/publish/#publish-as-json"""

    host, path = "ntfy.sh", f"/{SECRET}"

    @property
    def address(self):
        return super().address.replace("http://", "ntfy+http://")

    def take(self, url, document):
        names = (document.get("topic", ""), document.get("sequence_id", "none"))
        if url.path != "/" or not all(re.fullmatch(r"[-_A-Za-z0-9]{1,64}", n) for n in names):
            return as_json(400, {"http": 400, "error": "invalid request"})
        if document["topic"] != SECRET:
            return as_json(403, {"http": 403, "error": "forbidden"})
        if len((message := document.get("message", "triggered")).encode()) > 4096:
            return as_json(413, {"http": 413, "error": "too large"})
        self.posts.append(Post(f"{document.get('title', '')}\n{message}".strip(), document))
        return as_json(200, {"id": str(len(self.posts)), "event": "message"})


class Webhook(Service):
    """docs/playing/chat-apps.md"""

    host, path = "hooks.example.org", f"/rally/{SECRET}"

    def take(self, url, document):
        if url.path != self.path:
            return Reply(404)
        if set(document) != {"id", "kind", "title", "lines", "url", "tag", "awaited", "text"}:
            return Reply(400)
        self.posts.append(Post("\n".join([document["title"], *document["lines"]]), document))
        return Reply(204)


SERVICES = {kind.__name__.lower(): kind for kind in (Discord, Slack, Telegram, Ntfy, Webhook)}


@pytest.fixture
def chat_service(internet):
    """`chat_service("discord")` serves https://discord.com. A `player` gets it as their own."""

    def start(name, player=None):
        service = internet.host(SERVICES[name].host, SERVICES[name]())
        if player:
            service.destination = chat_addresses.add_own(player, service.address)
        return service

    return start
