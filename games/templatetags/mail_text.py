"""For the text part of a mail."""

import re

from django import template

register = template.Library()


@register.filter(is_safe=True)
def single_blank_lines(text: str) -> str:
    """A section with nothing to say leaves its line breaks behind."""
    return re.sub(r"\n{3,}", "\n\n", text)
