"""Who sits at a table, with the way to their profiles, and what they play."""

from django import template

from accounts.models import Player
from games.engines.core.contract import Title
from games.engines.core.options import Options, described
from games.queries import listings
from games.queries.table import TableView

register = template.Library()


@register.simple_tag
def listing_of(table: TableView, viewer: Player) -> listings.Listing:
    return listings.listing_by_id(table.id, viewer.pk)


@register.simple_tag
def settings_of(title: Title, options: Options) -> list[tuple[str, str]]:
    return described(title.options, options)
