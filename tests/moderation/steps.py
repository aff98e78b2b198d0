"""Reporting and acting, through the pages."""

from games.models import Remark
from tests.support.rows import words


def make_staff(person, **more):
    for name, value in {"is_staff": True, **more}.items():
        setattr(person.player, name, value)
    person.player.save()
    return person


def say(person, game, text):
    person.order(game, f"say {text}")
    return Remark.objects.get(text=text)


def report(person, kind, target, why=""):
    page = person.browser.post(f"/report/{kind}/{target.pk}/", {"why": why}, follow=True)
    person.worker.run()
    return page


def act(staff, slug, target, why="Against the rules", **fields):
    """The words of the page that follows."""
    url = f"/staff/act/{slug}/{target.pk}/"
    page = staff.browser.post(url, {"why": why, **fields}, follow=True)
    staff.worker.run()
    return words(page)


def queue(staff):
    return words(staff.browser.get("/staff/reports/"))


def chat(person, game):
    return person.browser.get(game.get_absolute_url(), {"sheet": "chat"}).text
