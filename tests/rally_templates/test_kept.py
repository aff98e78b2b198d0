from django.template import Context, Template

from rally_templates import kept


def draw(template, **values):
    return template.render(Context(values))


def test_a_body_is_drawn_once_for_each_set_of_values():
    class Card:
        looks = 0

        def name(self):
            self.looks += 1
            return "<Cog>"

    page, card = (
        Template("{% load kept %}{% kept card n %}{{ card.name }}{{ n }}{% endkept %}"),
        Card(),
    )
    drawn = [draw(page, card=card, n=n) for n in (1, 2, 1)]
    assert (drawn, card.looks) == (["&lt;Cog&gt;1", "&lt;Cog&gt;2", "&lt;Cog&gt;1"], 2)


def test_a_body_sees_nothing_that_it_was_not_given():
    page = Template("{% load kept %}{% kept a=pair.0 %}{{ a }}[{{ hand }}]{% endkept %}{{ hand }}")
    assert draw(page, pair="xy", hand="mine") == "x[]mine"
    assert draw(page, pair="xz", hand="yours") == "x[]yours"


def test_what_is_kept_stays_within_its_limit(monkeypatch):
    monkeypatch.setattr(kept, "MOST_CHARACTERS", 10_000)
    page = Template("{% load kept %}{% kept n %}{{ n|center:500 }}{% endkept %}")
    assert all(draw(page, n=n).strip() == str(n) for n in range(100))
    assert sum(map(len, kept.drawn.values())) <= 10_000
