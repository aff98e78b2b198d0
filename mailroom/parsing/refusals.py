"""Tell from a mail server's words why it refused a mail.

Only a refusal that is plainly about the recipient is a bounce. Every other is the site's problem.
"""

import re
from enum import Enum

from mailroom.notes import Kind, Note


class Category(Enum):
    """Each value is the host's next step. A bounce asks nothing of the host."""

    RECIPIENT = None
    LIMIT = Kind.ADVICE_LIMIT
    BLOCKED = Kind.ADVICE_BLOCKED
    SETTINGS = Kind.ADVICE_SETTINGS
    POLICY = Kind.ADVICE_POLICY
    UNCLEAR = Kind.ADVICE_UNCLEAR

    @property
    def advice(self) -> Note:
        return Note(self.value)


def _pattern(pattern: str, *, codes: str = "(?!)") -> re.Pattern[str]:
    """`codes` are enhanced status codes (RFC 3463), which must not match inside an IP address."""
    spaced = pattern.replace("~", r"[\s_-]+")
    return re.compile(rf"{spaced} | (?<![\d.])(?:{codes})(?!\.?\d)", re.IGNORECASE | re.VERBOSE)


_LIMIT = _pattern(
    r"""(sending|send|submission|sender|relay|daily|hourly|monthly|outgoing)~(\w+~)?(limit|quota)
    | limit~(for|on)~(sending|the~number~of~allowed~outgoing) | rate[\s_-]?limit
    | too~(many|much)~(messages|e?mails?) | (messages|e?mails)~per~(hour|day)
    | max~defers | SubmissionQuotaExceeded | Submission\.Exception:QuotaExceeded
    | (not~enough|insufficient|out~of)~credits""",
    codes=r"[45]\.4\.5 | 5\.1\.90 | 5\.7\.23[23]",
)
_BLOCKED = _pattern(
    r"""unusual~sending | bad~outbound~sender | OutboundSpam | mail/answer/69585
    | (your|sender'?s?|sending)~(\w+~)?(account|mailbox)~((is|was|has~been)~)?(\w+~)?
      (blocked|suspended|disabled|locked|restricted|deactivated)
    | (sending|outgoing~mail|outbound~mail)\b[^.]{0,60}?\b(suspended|disabled|paused|blocked)
    | (blocked|suspended|restricted)~from~sending | sender~((is|was|has~been)~)?blocked""",
    codes=r"5\.7\.(705|708|750)",
)
_SETTINGS = _pattern(
    r"""^53[0458]\b | relay(ing)?~(access~)?(is~)?(denied|disallowed|prohibited|not~)
    | (unable|not~permitted|not~allowed)~to~relay | authentication~(is~)?required
    | sender~(address|verify|signature) | (unknown|invalid|unverified)~sender | SendAsDenied
    | not~owned~by | (domain|address|identity)~is~not~verified""",
    codes=r"[45]\.1\.[78]",
)
_POLICY = _pattern(
    r"""spam | policy | policies | blocked | (black|block|deny)[\s-]?list | reputation
    | unsolicited | virus | \b(spf|dkim|dmarc|rbl|dnsbl|sender|from~address)\b"""
)
_RECIPIENT = _pattern(
    r"""no~such~(\w+~)?(user|recipient|mailbox|address|account|person|domain)
    | (unknown|invalid|non-?existent|bad|inactive)~(user|recipient|mailbox|destination)\b(?!~?name)
    | \b(user|recipient|mailbox|address|domain|domain~name)~((is|was)~)?
      (unknown|not~found|(does~not|doesn't)~exist)
    | account~that~you~tried~to~reach | user~(does~not|doesn't)~have~an?~\S+~account
    | (mailbox|inbox)~((is|was)~)?(full|disabled|inactive|unavailable|over~quota)
    | (user|recipient)~(is~)?over~quota | no~mailbox~here | unroute?able~address
    | 5\.4\.1~recipient~address~rejected | suppressed~sending~to~this~address
    # Providers' APIs
    | invalid~\W?to\W?~(field|address) | \bto\W?~parameter~is~not~a~valid | is~not~valid~in~to\b
    | invalid~email~address[^}]{0,80}"To\[""",
    codes=r"5\.1\.([12346]|10) | [45]\.2\.[12]",
)
# The first that matches decides, so any sign that the site is at fault outweighs a bounce code.
_IN_ORDER = (
    (Category.LIMIT, _LIMIT),
    (Category.BLOCKED, _BLOCKED),
    (Category.SETTINGS, _SETTINGS),
    (Category.POLICY, _POLICY),
    (Category.RECIPIENT, _RECIPIENT),
)
_ADDRESS = re.compile(r"[^\s<>\"]{1,64}@[^\s<>\"]{1,255}")
_MAX_ANSWER = 4_000


def classify(answer: str) -> Category:
    # A player chooses their address, and so any words in it.
    words = " ".join(_ADDRESS.sub(" ", answer[:_MAX_ANSWER]).split())
    return next(
        (category for category, pattern in _IN_ORDER if pattern.search(words)), Category.UNCLEAR
    )
