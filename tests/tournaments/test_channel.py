"""An event's group chat hears its public news, and no other."""

from notifications import group_pages
from notifications.models import Destination
from tests.support.tournaments import TournamentDriver


def test_it_hears_an_event_from_check_in_to_the_result(calendar, chat_service, ada, short_races):
    short_races(1)
    slack = chat_service("slack")
    event = TournamentDriver(
        ada,
        3,
        format="swiss",
        table_size=2,
        round_count=2,
        has_final=False,
        options={"express": "on"},
    )
    assert "private network" in event.post("channel/", action="connect", webhook="https://[::1]/")
    assert "Sesame" not in event.post("channel/", action="connect", webhook=slack.address)
    assert "Working" in event.get("settings/")
    page = group_pages.find(Destination.objects.get().group)
    assert page.name == "Spring Cup"
    assert 'id="group-chat"' in ada.browser.get(page.path).text
    event.post("act/", action="announce", why="Welcome, <!channel>!\nBring cogs.")
    event.post("act/", action="check-in")
    event.row.entrants.update(checked_in=True)
    third = event.row.entrants.last()
    event.post("entrants/", action="remove", entrant=third.pk, why="A private reason")
    assert event.row.log.filter(why="A private reason").exists()
    event.post("act/", action="start")
    for published in range(2):
        assert sum("Table 1: P00" in text for text in slack.texts) == published
        event.publish().play()
    titles = [text.splitlines()[0].removeprefix("Spring Cup") for text in slack.texts]
    assert titles[:-1] == [
        *(" is connected", ": Announcement", ": check-in is open"),
        *(": Round 1 has begun", ": Round 1 is over", ": Round 2 has begun"),
    ]
    assert titles[-1].startswith(" is over: P00")
    assert "Bring cogs." in slack.texts[1]
    assert not any(post.pings or "private" in post.text for post in slack.posts)
    assert "example" not in "".join(slack.texts)
    event.post("channel/", action="disconnect")
    assert not Destination.objects.exists()
