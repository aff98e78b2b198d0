"""Tables to host, and the buttons on their pages."""

import re

from games.announcements import Announcement, Kind
from games.models import Game
from games.notices import notify
from tests.support import pages


def lobby(host, *seated, empty=2, **body):
    """A private game that these people have joined, with seats still open."""
    seats = [{"player": one.email} for one in (host, *seated)] + [{}] * empty
    game = host.host(seats=seats, **{"public": False} | body)
    for one in seated:
        assert one.api("POST", f"games/{game.pk}/join").status_code == 200
    return game


def post(one, path, **fields):
    """The words of the page that the form leads to."""
    page = one.browser.post(path, fields, follow=True)
    one.worker.run()
    assert page.status_code == 200
    return pages.words(pages.html.fromstring(page.text))


def press(one, game, action, **fields):
    is_open = fresh(game).status == "open"
    return post(one, f"/g/{game}/{'seats' if is_open else 'table'}/", action=action, **fields)


def answer(one, game, action):
    """Press a button of the request at the top of the table."""
    page = one.browser.get(game.get_absolute_url()).text
    return press(one, game, action, request=re.search(r'"request" value="(\w+)"', page)[1])


def read(one, path):
    return pages.words(pages.page(one, path if isinstance(path, str) else path.get_absolute_url()))


def fresh(game):
    return Game.objects.get(pk=game.pk)


def seated(game):
    seats = game.seats.select_related("player")
    return [(seat.number, seat.player.name if seat.player else seat.bot) for seat in seats]


def subjects(one):
    return [mail["Subject"].partition(": ")[2] for mail in one.mails("notice")]


def notice_to(one, game):
    """A mail about the game to answer, since a host gets none for making it."""
    notify.notice(one.player, game, "test", Announcement(Kind.SEAT_FREED))
    one.worker.run()
    return one.mail()
