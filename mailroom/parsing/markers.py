"""The two words that enclose every mail of ours, so that a quote of it can be recognised.

Each is a single word, which re-wrapping cannot split. The first opens the inbox preview, so it
is made to read as a label.
"""

import re
import unicodedata

START = "[RallyPost]"
END = "[RallyPostEnd]"

# Converters from HTML to text may put a backslash before a bracket.
START_PATTERN = re.compile(r"\[RallyPost\\?\]", re.IGNORECASE | re.ASCII)
END_PATTERN = re.compile(r"\[RallyPostEnd\\?\]", re.IGNORECASE | re.ASCII)

_WORD = re.compile(r"""[^ \t\r\n<>"']{11,}""")
_BODY_OPENS = re.compile(r"<body\b[^>]*>", re.IGNORECASE)
# Small and faint but not hidden: clients leave hidden text out of a quote.
_STYLE = "margin:0;font:9px/12px sans-serif;color:#b3a68c;text-align:center"


def defuse(text: str) -> str:
    """Spoil any marker in a name or chat line, even one that only a client's tidying reveals."""
    return _WORD.sub(_defuse_word, text)


def enclose_text(text: str) -> str:
    body = defuse(text).strip("\r\n").rstrip()
    return f"{START}\n{body}\n\n{END}\n"


def enclose_html(html: str) -> str:
    html = defuse(html)
    opening = _BODY_OPENS.search(html)
    start = opening.end() if opening else 0
    end = html.rfind("</body>", start)
    if end < 0:
        end = len(html)
    first, last = (f'\n<div style="{_STYLE}">{marker}</div>\n' for marker in (START, END))
    return html[:start] + first + html[start:end] + last + html[end:]


def _defuse_word(match: re.Match[str]) -> str:
    word = match[0]
    plain = unicodedata.normalize("NFKD", word)
    plain = "".join(char for char in plain if "!" <= char <= "~")
    if not (START_PATTERN.search(plain) or END_PATTERN.search(plain)):
        return word
    return "".join("(" if _opens_bracket(char) else char for char in word)


def _opens_bracket(char: str) -> bool:
    return unicodedata.normalize("NFKD", char) == "["
