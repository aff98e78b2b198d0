"""`{% kept face letter=card.letter %}…{% endkept %}` draws its body once for each set of values.

The body sees those values and nothing else, so it can be neither stale nor another viewer's.
They must be hashable, and must never change.
"""

from typing import Any

from django import template
from django.template.base import FilterExpression, NodeList, Parser, Token

register = template.Library()

CONSTANTS = {"True": True, "False": False, "None": None}
MOST_CHARACTERS = 8_000_000
_KEY_CHARACTERS = 500  # An allowance for what a key keeps alive.


class _Drawn(dict[tuple[Any, ...], Any]):
    """When half of the room is used, all is set aside, and comes back only if it is asked for."""

    def __init__(self) -> None:
        self.characters, self._aside = 0, dict[tuple[Any, ...], str]()

    def __missing__(self, key: tuple[Any, ...]) -> str | None:
        if (html := self._aside.get(key)) is not None:
            self.keep(key, html)
        return html

    def keep(self, key: tuple[Any, ...], html: str) -> None:
        if self.characters > MOST_CHARACTERS // 2:
            self._aside = self.copy()
            self.clear()
            self.characters = 0
        self[key] = html
        self.characters += len(html) + _KEY_CHARACTERS


drawn = _Drawn()


class Kept(template.Node):
    def __init__(self, values: dict[str, FilterExpression | None], body: NodeList) -> None:
        self.values, self.nodelist = values, body

    def render(self, context: template.Context) -> str:
        # A bare name may be unset, and Django is very slow to resolve one that is.
        values = [
            value.resolve(context) if value else context.get(name)
            for name, value in self.values.items()
        ]
        key = (self, context.autoescape, *values)
        html: str | None = drawn[key]
        if html is None:
            # Cheaper than `context.new`, which copies.
            outer = context.dicts
            context.dicts = [CONSTANTS, dict(zip(self.values, values, strict=True))]
            try:
                html = self.nodelist.render(context)
            finally:
                context.dicts = outer
            drawn.keep(key, html)
        return html


@register.tag
def kept(parser: Parser, token: Token) -> Kept:
    named = (bit.partition("=") for bit in token.split_contents()[1:])
    values = {name: parser.compile_filter(value) if value else None for name, _, value in named}
    body = parser.parse(("endkept",))
    parser.delete_first_token()
    return Kept(values, body)
