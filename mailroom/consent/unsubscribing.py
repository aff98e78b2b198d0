"""Every mail with a topic offers two ways to unsubscribe: a link, and an address to write to.

The address is for sites that players cannot reach, such as a laptop that polls a mailbox.
"""

import hashlib
from dataclasses import dataclass

from django.urls import reverse

from mailroom import links, tokens
from mailroom.consent import opt_outs
from mailroom.models import ReplyToken

KIND = "unsubscribe"


@dataclass(frozen=True)
class UnsubscribeLinks:
    what: str  # the topic, as a sentence calls it
    url: str  # empty if readers cannot reach the site
    address: str

    @property
    def mailto(self) -> str:
        return f"mailto:{self.address}?subject=unsubscribe"

    @property
    def link(self) -> str:
        """What a reader can use from their own device."""
        return self.url or self.mailto

    @property
    def headers(self) -> dict[str, str]:
        # RFC 8058 allows one-click only over HTTPS: the link is all that it takes to unsubscribe.
        if not self.url.startswith("https:"):
            return {"List-Unsubscribe": f"<{self.mailto}>"}
        return {
            "List-Unsubscribe": f"<{self.url}>, <{self.mailto}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        }

    @property
    def footer(self) -> str:
        how = self.url or f"write to {self.address}"
        return f"To stop {self.what}: {how}"


def links_for(address: str, topic: str) -> UnsubscribeLinks:
    """The same for every mail to that address on that topic."""
    address = address.lower()
    target = f"{opt_outs.checked(topic)}:{hashlib.sha256(address.encode()).hexdigest()[:32]}"
    known = ReplyToken.objects.filter(kind=KIND, target=target).first()
    facts = {"address": address, "topic": topic}
    token = known.token if known else tokens.issue(kind=KIND, target=target, facts=facts)
    base = links.base_url()
    url = base + reverse("unsubscribe", args=[token]) if base else ""
    return UnsubscribeLinks(opt_outs.TOPICS[topic], url, tokens.address(token))


def find(token: str) -> tuple[str, str] | None:
    """The address and the topic."""
    row = ReplyToken.objects.filter(kind=KIND, token=token.lower()).first()
    return (row.facts["address"], row.facts["topic"]) if row else None
