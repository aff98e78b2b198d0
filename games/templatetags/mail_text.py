"""Filters for mail."""

import re

from django import template
from django.template.loader import render_to_string

register = template.Library()


@register.filter(is_safe=True)
def single_blank_lines(text: str) -> str:
    """A section with nothing to say leaves its line breaks behind."""
    return re.sub(r"\n{3,}", "\n\n", text)


@register.filter
def help_list(text: str) -> str:
    """Lines of "order - what it does", for the HTML part."""
    rows = [line.partition(" - ")[::2] for line in text.splitlines() if line.strip()]
    return render_to_string("mail/help.html", {"rows": rows})
