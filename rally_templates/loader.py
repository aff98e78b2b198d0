"""Django's cached loader, which also compiles the project's own templates."""

from typing import Any

from django.template.base import Template
from django.template.loader_tags import BlockNode
from django.template.loaders import cached, filesystem

from rally_templates.compiler import Compiled, compiled


class Loader(cached.Loader):
    def get_template(self, template_name: str, skip: Any = None) -> Template:
        template = super().get_template(template_name, skip)
        # The admin's templates use tags that write into outer layers, which a flat scope lacks.
        is_ours = type(template.origin.loader) is filesystem.Loader
        if is_ours and not isinstance(template.nodelist, Compiled):
            partials = template.extra_data.get("partials", {}).values()
            blocks: list[Any] = template.nodelist.get_nodes_by_type(BlockNode)
            for holder in (*partials, *blocks, template):
                compiled(holder.nodelist)
        return template
