from datetime import UTC, datetime, time, timedelta

import pytest
import time_machine
from django.utils import timezone

from accounts import preferences
from accounts.middleware import ZONE_COOKIE
from accounts.models import Player
from mailroom.consent import bounce_status, opt_outs

pytestmark = pytest.mark.usefixtures("at_profile")


@pytest.fixture
def at_profile(client, ada):
    client.force_login(ada)


@pytest.fixture
def save(client, ada):
    """Send the form as the page shows it, with some changes."""

    def save(**changes):
        shown = client.get("/notifications/").context["preferences_form"].initial | changes
        fields = {name: value for name, value in shown.items() if value is not False}
        page = client.post("/notifications/", {"action": "save_times", **fields}, follow=True)
        ada.refresh_from_db()
        return page

    return save


def test_the_form_saves_each_setting_and_shows_it_again(save, ada):
    save(zone="new york", quiet_from="00:00", digest=True, digest_at="00:00", remind_hours=12)
    save(receipts=False)
    assert (ada.time_zone, ada.remind_hours, ada.receipts) == ("America/New_York", 12, False)
    assert (ada.quiet_from, ada.quiet_until, ada.digest_at) == (time(0), time(7), time(0))
    save(quiet=False, digest=False)
    assert (ada.quiet_from, ada.digest_at) == (None, None)


def test_one_bad_field_saves_none_and_keeps_what_was_typed(save, ada):
    page = save(zone="Tokio", quiet_until="", remind_hours=9, receipts=False)
    assert "Not saved" in page.text
    assert "Is it Asia/Tokyo" in page.text
    assert "need a start and an end" in page.text
    assert 'value="9"' in page.text
    assert (ada.remind_hours, ada.receipts) == (4, True)


@pytest.mark.parametrize(
    ("chosen", "browsers", "kept"),
    [
        ("", "Asia%2FTokyo", "Asia/Tokyo"),
        ("Paris", "Asia%2FTokyo", "Europe/Paris"),
        ("", "UTC", ""),
        ("", "undefined", ""),
    ],
)
def test_the_browsers_zone_is_taken_only_when_none_is_set(client, ada, chosen, browsers, kept):
    preferences.set_zone(ada, chosen)
    client.cookies[ZONE_COOKIE] = browsers
    client.get("/profile/")
    assert Player.objects.get().time_zone == kept


def test_a_bounce_shows_on_every_page_as_text_in_the_players_zone_until_a_retry(client, ada):
    preferences.set_zone(ada, "UTC+5:30")
    with time_machine.travel(datetime(2026, 1, 5, 20, tzinfo=UTC)):
        bounce_status.record_bounce(ada.email, "550 <b>mailbox</b> full")
    for path in ("/", "/profile/", "/no-such-page/"):
        assert "6 Jan, 01:30 UTC+05:30: 550 &lt;b&gt;mailbox&lt;/b&gt;" in client.get(path).text
    assert timezone.get_current_timezone_name() == "UTC"
    assert client.post("/profile/", {"action": "retry_mail", "next": "/new/"}).url == "/new/"
    assert "came back" not in client.get("/").text


def test_trying_again_after_a_complaint_brings_back_game_mail_only(client, ada):
    bounce_status.record_complaint(ada.email)
    assert "reported as spam" in client.get("/").text
    retry = {"action": "retry_mail", "next": "https://other.example/"}
    assert client.post("/profile/", retry).url == "/profile/"
    assert bounce_status.of(ada.email) is None
    assert not opt_outs.is_stopped(ada.email, "games")
    assert opt_outs.is_stopped(ada.email, "invitations")


def test_a_player_who_keeps_visiting_stays_signed_in_past_a_year(client):
    start = timezone.now()
    for days in (300, 600):
        with time_machine.travel(start + timedelta(days=days)):
            assert client.get("/profile/").status_code == 200
