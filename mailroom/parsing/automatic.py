"""Tell mail sent by a machine (bounces, absence notes, lists, our own) from a person's."""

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


def is_automatic(message: Message, sender: str) -> bool:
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
