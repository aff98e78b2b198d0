from datetime import timedelta
from urllib.parse import quote

import pytest
import time_machine
from django.test import Client
from django.utils import timezone

from accounts import players
from accounts.auth import codes
from accounts.models import Player
from mailroom.models import OutgoingMail

pytestmark = pytest.mark.django_db

INVITATION = "/join/abc/?seat=2&from=mail"
START = f"/sign-in/?next={quote(INVITATION, safe='')}"


def later(**span):
    return time_machine.travel(timezone.now() + timedelta(**span))


def test_a_known_player_goes_straight_on_to_where_they_were_going(ada, sign_in, signed_in):
    assert sign_in("ADA@example.org", START).url == INVITATION
    assert signed_in() == ada.pk


def test_any_of_a_players_addresses_signs_them_in(ada, sign_in, signed_in):
    players.add_address(ada, "ada@work.example")
    assert sign_in("ada@work.example").url == "/"
    assert signed_in() == ada.pk


def test_a_new_player_is_asked_for_a_name_once_and_then_goes_on(client, sign_in):
    name_page = sign_in("nikola.tesla@example.org", START).url
    assert 'value="Nikola Tesla"' in client.get(name_page).text
    assert "one line" in client.post(name_page, {"name": "Nik\nola"}).text
    assert client.post(name_page, {"name": "Nikola"}).url == INVITATION
    assert players.find("nikola.tesla@example.org").name == "Nikola"
    client.post("/sign-out/")
    assert sign_in("nikola.tesla@example.org").url == "/"


def test_asking_for_a_code_makes_no_account_and_shows_none(ada):
    pages = [
        Client().post("/sign-in/", {"email": email}, follow=True)
        for email in ("ada@example.org", "bob@example.org")
    ]
    assert [page.redirect_chain for page in pages] == [[("/sign-in/code/", 302)]] * 2
    assert list(Player.objects.all()) == [ada]
    assert OutgoingMail.objects.filter(kind="account", urgent=True).count() == 2


@pytest.mark.parametrize("dash", ["", " ", " - ", "\u2011", "\u2013", "\u00a0"])
def test_a_code_is_read_in_any_case_and_with_any_dash(client, ada, last_code, signed_in, dash):
    client.post("/sign-in/", {"email": ada.email})
    client.post("/sign-in/code/", {"code": f" {last_code().lower().replace('-', dash)}."})
    assert signed_in() == ada.pk


def test_a_code_works_only_in_the_browser_that_asked(client, ada, last_code, signed_in):
    client.post("/sign-in/", {"email": ada.email})
    Client().post("/sign-in/", {"email": "bob@example.org"})
    assert "not the code" in client.post("/sign-in/code/", {"code": last_code()}).text
    assert not signed_in()


def test_a_code_for_one_address_does_not_open_another(client, ada, last_code, signed_in):
    client.post("/sign-in/", {"email": "bob@example.org"})
    bobs = last_code()
    client.post("/sign-in/", {"email": ada.email})
    client.post("/sign-in/code/", {"code": bobs})
    assert not signed_in()


def test_a_code_works_once(client, ada, sign_in, last_code, signed_in):
    sign_in(ada.email)
    client.post("/sign-out/")
    client.post("/sign-in/code/", {"code": last_code()})
    assert not signed_in()


def test_signing_in_gives_a_new_session_key(client, ada, last_code):
    client.post("/sign-in/", {"email": ada.email})
    before = client.session.session_key
    client.post("/sign-in/code/", {"code": last_code()})
    assert client.session.session_key != before


def test_a_sign_in_code_does_not_add_an_address(client, ada, last_code):
    client.post("/sign-in/", {"email": "ada@work.example"})
    client.force_login(ada)
    assert "expired" in client.post("/profile/code/", {"code": last_code()}, follow=True).text
    assert players.addresses(ada) == [ada.email]


@pytest.mark.parametrize("typed", ["----", "ЖЖЖЖ-ЖЖЖЖ", "B" * 5000])
def test_an_odd_code_is_only_wrong(client, ada, signed_in, typed):
    client.post("/sign-in/", {"email": ada.email})
    assert "not the code" in client.post("/sign-in/code/", {"code": typed}).text
    assert not signed_in()


def test_a_player_made_without_an_address_row_signs_in(sign_in, signed_in):
    player = Player.objects.create(email="bob@example.org", name="Bob", chose_name=True)
    assert sign_in(player.email).url == "/"
    assert signed_in() == player.pk


def test_a_slow_mail_is_still_good_after_25_minutes(client, ada, last_code, signed_in):
    client.post("/sign-in/", {"email": ada.email})
    with later(minutes=25):
        client.post("/sign-in/code/", {"code": last_code()})
    assert signed_in() == ada.pk


def test_an_expired_code_starts_again_without_losing_the_way(client, ada, last_code, signed_in):
    code_page = client.post(START, {"email": ada.email}).url
    with later(minutes=31):
        page = client.post(code_page, {"code": last_code()}, follow=True)
        assert codes.compose(OutgoingMail.objects.get()) is None
    assert page.redirect_chain == [(START, 302)]
    assert "expired" in page.text
    assert not signed_in()


def test_asking_again_leaves_the_first_mail_good(client, ada, last_code):
    client.post(START, {"email": ada.email})
    first = last_code()
    code_page = client.post(START, {"email": ada.email}).url
    assert OutgoingMail.objects.count() == 2
    assert client.post(code_page, {"code": first}).url == INVITATION


def test_five_wrong_tries_spend_a_code(client, ada, last_code, sign_in, signed_in):
    code_page = client.post(START, {"email": ada.email}).url
    for _ in range(5):
        assert "not the code" in client.post(code_page, {"code": "AAAA-AAAA"}).text
    assert client.post(code_page, {"code": last_code()}).url == START
    assert not signed_in()
    assert sign_in(ada.email, START).url == INVITATION


def test_too_many_codes_for_one_address_get_a_friendly_page(client, ada):
    for _ in range(codes.CODES_PER_ADDRESS):
        Client().post("/sign-in/", {"email": ada.email})
    page = client.post("/sign-in/", {"email": "ADA@example.org"})
    assert page.status_code == 429
    assert "Try again in 15 minutes" in " ".join(page.text.split())
    assert OutgoingMail.objects.count() == codes.CODES_PER_ADDRESS
    with later(minutes=15):
        assert client.post("/sign-in/", {"email": ada.email}).status_code == 302


def test_one_visitor_cannot_mail_codes_to_endless_addresses(client):
    for number in range(codes.CODES_PER_VISITOR + 1):
        page = client.post(
            "/sign-in/",
            {"email": f"{number}@example.org"},
            HTTP_X_FORWARDED_FOR=f"127.0.1.{number}",
        )
    assert page.status_code == 429
    assert OutgoingMail.objects.count() == codes.CODES_PER_VISITOR


@pytest.mark.parametrize("email", ["", "ada", "a@b.org\nBcc: c@d.org", "x" * 250 + "@example.org"])
def test_a_bad_address_is_explained_and_sent_nothing(client, email):
    assert "errorlist" in client.post("/sign-in/", {"email": email}).text
    assert not OutgoingMail.objects.exists()


@pytest.mark.parametrize("target", ["https://other.example/", "//other.example", "admin:index"])
def test_signing_in_never_leads_off_the_site(ada, sign_in, target):
    assert sign_in(ada.email, f"/sign-in/?next={target}").url == "/"


def test_a_barred_player_is_told_so_and_kept_out(client, ada, sign_in, signed_in):
    Player.objects.update(is_active=False)
    assert "barred" in client.get(sign_in(ada.email).url).text
    assert not signed_in()


def test_a_session_lasts_for_months(client, ada, sign_in):
    sign_in(ada.email)
    with later(days=200):
        assert client.get("/profile/").status_code == 200


def test_looking_at_the_sign_out_page_signs_nobody_out(client, ada, signed_in):
    client.force_login(ada)
    client.get("/sign-out/")
    assert signed_in() == ada.pk


def test_the_code_page_says_where_the_code_went(client, settings):
    page = client.post("/sign-in/", {"email": "bob@example.org"}, follow=True)
    assert "owner’s local mailbox" in page.text
    settings.RALLY_LOCAL_MAILBOX = False
    assert "We mailed it" in client.get("/sign-in/code/").text
