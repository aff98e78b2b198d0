"""Fetch a page and read its words."""

import re

from lxml import html

from games.engines import registry

WORKS, RACE = registry.find("steam-works"), registry.find("steampunk-rally")


def page(person, path, **query):
    response = person.browser.get(path, query)
    assert response.status_code == 200
    return html.fromstring(response.text)


def every_sheet(person, game):
    """Each sheet that the table or its menu links to, by name."""
    url = game.get_absolute_url()
    names = re.findall(r'href="\?sheet=(\w+)', person.browser.get(url, {"sheet": "menu"}).text)
    as_htmx = {"HX-Request": "true"}
    return {
        name: person.browser.get(url, {"sheet": name}, headers=as_htmx).text
        for name in dict.fromkeys(names)
    }


def words(element):
    return " ".join(element.text_content().split())
