"""The titles, for the pages that present them all."""

from django import template

from games.engines import registry
from games.engines.core.contract import Title

register = template.Library()


@register.simple_tag
def all_titles() -> list[Title]:
    return list(registry.TITLES.values())


@register.filter
def about(title: Title, partial: str) -> str:
    """The name of a partial in which the title speaks for itself."""
    return f"{title.folder}/about.html#{partial}"


@register.filter
def title_name(title_id: str) -> str:
    return registry.find(title_id).name
