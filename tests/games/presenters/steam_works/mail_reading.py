"""Read the replies out of a Steam Works mail, as a player would."""

import re
from urllib.parse import parse_qs, urlsplit

import lxml.html

UNFINISHED = "(may leave more to decide)"


def replies(text):
    """Each line that stands alone in quotes, and whether the mail says that it ends the turn."""
    found = re.findall(r'^ *"([^"\n]+)"\n(?=(.*))', text, re.MULTILINE)
    return [(line, UNFINISHED not in below) for line, below in found]


def buttons(html):
    links = lxml.html.fromstring(html).xpath("//a[starts-with(@href,'mailto:')]/@href")
    return [parse_qs(urlsplit(link).query)["body"][0] for link in links]
