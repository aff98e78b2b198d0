"""Fetch a page and read its words."""

from lxml import html

from games.engines import registry

WORKS, RACE = registry.find("steam-works"), registry.find("steampunk-rally")


def page(person, path, **query):
    response = person.browser.get(path, query)
    assert response.status_code == 200
    return html.fromstring(response.text)


def words(element):
    return " ".join(element.text_content().split())
