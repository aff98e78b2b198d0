"""What a mail's headers say of its sender: who it is, and whether to believe it is a person."""

import re
from email.message import Message

from mailroom.parsing import mime

_TELLTALE_HEADERS = (
    "X-Rally-Kind",
    "X-Autoreply",
    "X-Autorespond",
    "X-Autoresponder",
    "X-Failed-Recipients",
    "List-Id",
    "List-Post",
)
_PRECEDENCES = {"bulk", "junk", "list", "auto_reply", "auto-reply"}
_MACHINE_SENDER = re.compile(
    r"(mailer[-_]?daemon|mail[-_.]daemon|post[-_]?master|no[-_.]?reply|do[-_.]?not[-_.]?reply)@"
)
# Only at the very start: a person's reply begins with "Re:", whatever our subject was.
_MACHINE_SUBJECT = re.compile(
    r"""\W{0,3}(
        auto(matic|mated)?[ -]?(reply|response) | auto: | out\ of\ (the\ )?office
      | undeliver(able|ed) | returned\ mail | failure\ notice | (not\ )?read:
      | (mail\ )?delivery\ (status|failure|failed|has\ failed|notification)
      | automatische\ antwort | abwesenheit | unzustellbar
      | réponse\ automatique | non\ remis | respuesta\ automática | fuera\ de\ la\ oficina
      | risposta\ automatica | resposta\ automática | automatisch\ antwoord
      | automatiskt?\ svar | autosvar | automaattinen\ vastaus | odpowiedź\ automatyczna
      | автоматический\ ответ | автоответ | 自動応答 | 自動返信 | 自动回复 | 自动答复
    )""",
    re.IGNORECASE | re.VERBOSE,
)
_HEADER_PIECE = re.compile(r'\\.|[()"]|[^\\()"]+')
_DMARC_FAILED = re.compile(r"(?:^|;) *dmarc *(?:/ *\d+ *)?= *fail\b", re.IGNORECASE)
_COMMENT = re.compile(r"\([^()]*\)")
_NAME_AND_ADDRESS = re.compile(r"(.*)<([^<>]*)>(?: ?\([^()]*\))?")
_ADDRESS = re.compile(r"[^\s@<>,;]{1,64}@[^\s@<>,;]{1,255}")


def sender_of(message: Message) -> tuple[str, str]:
    """Name and address. `parseaddr` gives up on the common, unquoted "Lovelace, Ada <...>"."""
    value = mime.header(message, "From")
    match = _NAME_AND_ADDRESS.fullmatch(value)
    name, address = match.groups() if match else ("", _COMMENT.sub("", value))
    name = re.sub(r"\\(.)", r"\1", name.strip().removeprefix('"').removesuffix('"'))
    address = address.strip().lower()
    return mime.decode_words(name), address if _ADDRESS.fullmatch(address) else ""


def is_automatic(message: Message, sender: str) -> bool:
    """Whether a machine sent it: a bounce, an absence note, a mailing list or this site."""
    auto_submitted = re.split(r"[;( ]", mime.header(message, "Auto-Submitted").lower())[0]
    return (
        auto_submitted not in ("", "no")
        or any(name in message for name in _TELLTALE_HEADERS)
        or mime.header(message, "Return-Path").replace(" ", "") == "<>"
        or mime.header(message, "Precedence").lower() in _PRECEDENCES
        or message.get_content_type() == "multipart/report"
        or mime.header(message, "From").lower().startswith("mailer-daemon")
        or bool(_MACHINE_SENDER.match(sender))
        or bool(_MACHINE_SUBJECT.match(mime.decode_words(mime.header(message, "Subject"))))
    )


def failed_dmarc(message: Message) -> bool:
    """The receiving server's verdict on From (RFC 8601). Only the topmost header is its own."""
    results = mime.header(message, "Authentication-Results", whole=True)
    return bool(_DMARC_FAILED.search(_without_comments(results)))


def _without_comments(text: str) -> str:
    """Comments and quoted strings hold the sender's own words, and earlier servers' verdicts."""
    kept, depth, quoted = [], 0, False
    for piece in _HEADER_PIECE.findall(text):
        if piece == '"' and not depth:
            quoted = not quoted
        elif piece in "()" and not quoted:
            depth = max(0, depth + (1 if piece == "(" else -1))
        elif not (depth or quoted):
            kept.append(piece)
    return "".join(kept)
