"""For tests that read a page's context, or draw a title's templates without a site."""

from collections import defaultdict
from types import SimpleNamespace

import pytest
from django.template.backends.jinja2 import Template
from django.test.signals import template_rendered

# What a view or a mail's composer would pass, with nothing to show.
BARE_PAGE = {"csrf_input": "", "orders_url": "", "outcome": None, "sketch": ""}
BARE_MAIL = {"outcome": None, "brief": False, "lessons": [], "news": [], "chat": None}
BARE_MAIL |= dict.fromkeys(("game", "played", "reply_to", "subject"), "")


def bare_table(**given):
    """Stands in for a `TableView`."""
    flags = ("aids", "can_hint", "can_undo", "solo", "waiting_on_me")
    flags += ("submitted", "expects_news_soon")
    bare = {"standings": [], "steps": [], "queueing": None, "plan": None, "url": "", "phase": 0}
    bare["seats"] = defaultdict(lambda: SimpleNamespace(awaited=True))
    return SimpleNamespace(**dict.fromkeys(flags, False) | bare | {"revision": 0} | given)


@pytest.fixture(autouse=True, scope="session")
def response_context():
    """The test client collects contexts from a signal that only Django's own engine sends."""
    render = Template.render

    def announced(template, context=None, request=None):
        context = {} if context is None else context
        text = render(template, context, request)
        if request is not None:
            template_rendered.send(template, template=template.template, context=context)
        return text

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Template, "render", announced)
        yield
