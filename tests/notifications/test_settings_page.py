import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone
from lxml import html

from accounts import players
from accounts.auth import private_links
from accounts.models import GUEST_DOMAIN
from mailroom.consent import bounce_status, opt_outs
from notifications import destinations, mail_check
from notifications.calendar import feeds
from notifications.categories import Category
from notifications.models import CalendarFeed, Destination, Notification
from tests.support.internet import Reply

PAGE = "/notifications/"
SILENCE = "Nothing will tell you when"
SECRET = "Secret-Path"


@pytest.fixture
def real_mail(settings):
    settings.RALLY_LOCAL_MAILBOX = False
    settings.EMAIL_BACKEND = "django.core.mail.backends.locmem.EmailBackend"


@pytest.fixture
def hook(internet):
    return internet.host("hooks.example")


def press(one, action, **fields):
    return one.browser.post(PAGE, {"action": action, **fields}, follow=True)


def add_hook(one, path=SECRET):
    press(one, "add_address", address=f"https://hooks.example/{path}")
    return Destination.objects.latest("pk")


def words(page, element):
    return " ".join(html.fromstring(page.text).get_element_by_id(element).text_content().split())


def row(one, key):
    return words(one.browser.get(PAGE), f"place-{key}")


def choices(one):
    """The grid's fields, as a browser would send them."""
    form = html.fromstring(one.browser.get(PAGE).text).get_element_by_id("choices")
    fields = {}
    for name, value in form.form_values():
        fields.setdefault(name, []).append(value)
    return fields


def tick(one, key, category, *, on):
    fields = choices(one)
    others = [value for value in fields.get(f"takes-{key}", []) if value != category]
    return press(one, "save_choices", **fields | {f"takes-{key}": others + [category] * on})


def test_an_address_is_added_shown_masked_and_removed_only_by_its_owner(ada, bea, hook):
    mine = add_hook(ada)
    page = ada.browser.get(PAGE)
    assert "hooks.example/•••" in page.text
    assert SECRET not in page.text
    for action in ("test", "remove"):
        assert "not yours" in press(bea, action, place=mine.pk).text
    press(bea, "save_choices", **{f"offered-{mine.pk}": "turn"})
    assert bea.browser.get(f"{PAGE}places/{mine.pk}/").text == ""
    assert Destination.objects.get().muted == mine.muted
    press(ada, "remove", place=mine.pk)
    assert not Destination.objects.exists()


def test_a_refused_address_is_explained_and_not_shown_again(ada, hook):
    page = press(ada, "add_address", address=f"http://hooks.example/{SECRET}")
    assert "https" in words(page, "address-error").lower()
    assert SECRET not in page.text
    assert not Destination.objects.exists()


def test_the_grid_sets_each_column_apart_and_leaves_a_newer_one_alone(ada, hook, real_mail):
    first = add_hook(ada)
    assert choices(ada)["takes-mail"] == Category.values
    drawn = choices(ada) | {"takes-mail": ["result", "invitation"], f"takes-{first.pk}": ["turn"]}
    second = add_hook(ada, "other")
    before = choices(ada)[f"takes-{second.pk}"]
    press(ada, "save_choices", **drawn)
    after = choices(ada)
    assert after["takes-mail"] == ["result", "invitation"]
    assert after[f"takes-{first.pk}"] == ["turn"]
    assert after[f"takes-{second.pk}"] == before


def test_mailed_invitations_are_one_switch_for_all_the_players_addresses(ada, real_mail):
    players.add_address(ada.player, "ada@work.example")
    tick(ada, "mail", "invitation", on=False)
    assert all(opt_outs.is_stopped(each, "invitations") for each in players.addresses(ada.player))
    assert not opt_outs.is_stopped(ada.email, "games")
    tick(ada, "mail", "invitation", on=True)
    assert not opt_outs.is_stopped("ada@work.example", "invitations")


@pytest.mark.parametrize("address", ["ada@example.org", "ada@work.example"])
def test_saving_another_choice_does_not_undo_an_unsubscribe(ada, real_mail, address):
    players.add_address(ada.player, "ada@work.example")
    opt_outs.stop(address, "invitations")
    tick(ada, "mail", "nudge", on=False)
    assert opt_outs.is_stopped(address, "invitations")


def test_mail_that_is_turned_off_and_on_again_keeps_its_choices(ada, real_mail):
    tick(ada, "mail", "nudge", on=False)
    before = choices(ada)["takes-mail"]
    assert SILENCE in press(ada, "stop_mail").text
    assert opt_outs.is_stopped(ada.email, "games")
    assert "nothing to test" in press(ada, "test", place="mail").text
    drawn_while_off = choices(ada)
    press(ada, "save_choices", **drawn_while_off)
    assert SILENCE not in press(ada, "resume_mail").text
    press(ada, "save_choices", **drawn_while_off)
    assert choices(ada)["takes-mail"] == before


def test_a_bounce_and_a_complaint_say_why_and_how_to_start_again(ada, real_mail):
    bounce_status.record_bounce(ada.email, "550 <b>full</b>")
    assert re.search("Failing.*550 <b>full</b>.*use another", row(ada, "mail"))
    bounce_status.record_complaint(ada.email)
    assert re.search("Off.*Turn on.*reported as spam", row(ada, "mail"))
    press(ada, "resume_mail")
    assert row(ada, "mail").startswith("Mail On")


def test_a_test_mail_shows_its_outcome_and_is_limited(ada, real_mail, mailoutbox):
    assert "Sending a test" in press(ada, "test", place="mail").text
    assert ada.browser.get(f"{PAGE}places/mail/").status_code == 204
    ada.worker.run()
    assert "Test sent" in ada.browser.get(f"{PAGE}places/mail/").text
    for _ in range(mail_check.AN_HOUR):
        page = press(ada, "test", place="mail")
    ada.worker.run()
    assert "Try again later" in page.text
    assert [mail.to for mail in mailoutbox] == [[ada.email]] * mail_check.AN_HOUR


def test_a_stopped_address_shows_on_my_games_until_a_test_gets_through(ada, hook):
    mine = add_hook(ada)
    Destination.objects.update(stopped_at=timezone.now(), reason="timeout")
    assert "have stopped reaching" in ada.browser.get("/").text
    assert re.search("Stopped.*did not answer in time.*until a test", row(ada, mine.pk))
    hook.script.append(Reply(503))
    press(ada, "test", place=mine.pk)
    ada.worker.run()
    assert re.search(r"Stopped.*failed.*\(503\)", row(ada, mine.pk))
    press(ada, "test", place=mine.pk)
    ada.worker.run()
    assert re.search("On.*Test sent", row(ada, mine.pk))
    assert "have stopped reaching" not in ada.browser.get("/").text


def test_a_failed_test_gives_its_reason_once_and_goes_when_the_address_is_given_again(ada, hook):
    mine = add_hook(ada)
    hook.script.append(Reply(404))
    press(ada, "test", place=mine.pk)
    ada.worker.run()
    assert "failed" in (stopped := row(ada, mine.pk))
    assert stopped.count("(404)") == 1
    assert add_hook(ada) == mine
    assert "failed" not in row(ada, mine.pk)


def test_tests_are_limited_and_one_that_never_leaves_is_not_polled_for_ever(ada, hook):
    mine = add_hook(ada)
    for _ in range(destinations.TESTS_AN_HOUR):
        destinations.send_test(mine)
    page = press(ada, "test", place=mine.pk)
    assert "too many tests" in page.text
    assert "every 1s" in page.text
    Notification.objects.update(created_at=timezone.now() - timedelta(minutes=2))
    late = ada.browser.get(f"{PAGE}places/{mine.pk}/").text
    assert "still waiting" in late
    assert "every 1s" not in late


def test_a_player_is_warned_when_nothing_tells_them_of_a_turn(ada, game, hook, real_mail):
    ada.order(game, "sell a cogs")
    assert "We mail you when" in ada.browser.get("/").text
    assert SILENCE in words(tick(ada, "mail", "turn", on=False), "choices")
    assert SILENCE in ada.browser.get("/").text
    add_hook(ada)
    assert SILENCE not in ada.browser.get(PAGE).text
    assert "We notify you when" in ada.browser.get("/").text
    Destination.objects.update(stopped_at=timezone.now())
    assert SILENCE in ada.browser.get(PAGE).text


@pytest.mark.parametrize(("sends_mail", "told"), [(True, "Add an email"), (False, "sends no mail")])
def test_a_guest_is_promised_no_mail(db, settings, sends_mail, told):
    settings.RALLY_LOCAL_MAILBOX = not sends_mail
    browser = Client()
    browser.force_login(players.get_or_create_verified(f"g@{GUEST_DOMAIN}", "Gus"))
    page = browser.get(PAGE)
    assert told in words(page, "place-mail")
    assert SILENCE in page.text
    assert GUEST_DOMAIN not in page.text
    assert "takes-mail" not in page.text


def test_handles_are_saved_and_a_bad_one_is_refused(ada):
    press(ada, "save_handles", telegram="@ada_lovelace")
    page = press(ada, "save_handles", discord="@everyone")
    assert "errorlist" in page.text
    ada.player.refresh_from_db()
    assert list(ada.player.chat_handles) == ["telegram"]


def test_replacing_a_private_link_ends_what_its_holder_could_have_set_up(ada, hook):
    assert private_links.link(ada.player)
    add_hook(ada)
    feeds.renew(ada.player)
    page = ada.browser.post("/profile/", {"action": "replace_link"}, follow=True)
    assert "Your calendar’s address is revoked" in page.text
    assert not CalendarFeed.objects.exists()
    assert not Destination.objects.exists()
