"""What the push channel sends, and what it makes of the service's answer."""

import time
from datetime import timedelta

import pytest
from cryptography.hazmat.primitives.asymmetric import ec

from notifications import channels, failures, guard
from notifications.messages import Line, Message, quoted
from notifications.models import Destination, PushKey
from notifications.push import vapid
from tests.support.internet import HANG, Reply
from tests.support.push_service import decoded, decrypt, vapid_claims

TURN = Message(
    Line("Your move in {game}", game="cog"), (quoted("Zoë passed."),), "/g/cog/", "game:1"
)


@pytest.fixture
def phone(ada, push_service):
    return push_service.subscribe(ada.browser)


def send(message=TURN):
    channels.by_name()["push"].prepare(Destination.objects.get(), message)()


def test_the_stand_in_reads_the_example_of_rfc_8291():
    number = int.from_bytes(decoded("q1dXpw3UpT5VOmu_cf_v6ih07Aems3njxI-JWgLcM94"))
    body = decoded(
        "DGv6ra1nlYgDCS1FRnbzlwAAEABBBP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27mlmlMoZIIgDll6e3vCYLocInmYWAmS"
        "6TlzAC8wEqKK6PBru3jl7A_yl95bQpu6cVPTpK4Mqgkf1CXztLVBSt2Ks3oZwbuwXPXLWyouBWLVWGNWQexSgSxsj_Qu"
        "lcy4a-fN"
    )
    key, secret = ec.derive_private_key(number, ec.SECP256R1()), decoded("BTBZMqHH6r4Tts7J_aSIgg")
    assert decrypt(body, key, secret) == b"When I grow up, I want to be a watermelon"


def test_only_the_browser_can_read_a_push_and_the_site_has_signed_it(phone, settings):
    settings.RALLY_BASE_URL = "https://club.example:8443"
    send()
    assert phone.messages == [
        {
            "title": "Your move in cog",
            "body": "Zoë passed.",
            "path": "/g/cog/",
            "tag": "game:1",
            "waiting": None,
        }
    ]
    [push] = phone.accepted
    assert b"Your move" not in push.body
    claims = vapid_claims(push.headers["Authorization"], phone.site_key)
    assert (claims["aud"], claims["sub"]) == ("https://push.example", "https://club.example")
    assert 3600 < claims["exp"] - time.time() <= 24 * 3600


def test_a_games_pushes_share_a_topic_that_does_not_name_it(phone):
    for tag in ("game:1", "game:1", "game:2", ""):
        send(Message(quoted("News"), tag=tag))
    first, second, other, untagged = (push.headers["Topic"] for push in phone.accepted)
    assert first == second != other
    assert len(decoded(first)) == 24
    assert untagged is None


@pytest.mark.parametrize("character", ["🚂", "\x01"])
def test_a_long_message_is_cut_to_fit(phone, character):
    send(Message(quoted(character * 5000), (quoted(character * 5000),), "/g/" + "x" * 200))
    assert phone.messages[0]["body"].endswith(f"{character}…")


@pytest.mark.parametrize(
    ("reply", "failure"),
    [
        (Reply(404), failures.Gone),
        (Reply(410), failures.Gone),
        (Reply(400), failures.Rejected),
        (Reply(503), failures.TryLater),
        (HANG, failures.TryLater),
    ],
)
def test_each_refusal_is_told_apart_and_none_quotes_the_endpoint(
    phone, push_service, monkeypatch, reply, failure
):
    if reply == HANG:
        monkeypatch.setattr(guard, "SECONDS", 0.2)
    push_service.script.append(reply)
    with pytest.raises(failures.Failure) as raised:
        send()
    assert raised.type is failure
    assert "/send/" not in str(raised.getrepr(funcargs=False))


def test_a_busy_service_says_when_to_come_back(phone, push_service):
    push_service.script.append(Reply(429, headers={"Retry-After": "120"}))
    with pytest.raises(failures.TryLater) as raised:
        send()
    assert raised.value.after == timedelta(seconds=120)


def test_the_key_is_made_once_and_another_reaches_no_old_subscription(phone):
    assert vapid.public_key() == phone.site_key
    PushKey.objects.all().delete()
    with pytest.raises(failures.Stopped):
        send()
    assert not phone.accepted


def test_a_host_that_has_turned_private_is_sent_nothing(phone, push_service, internet):
    internet.names["push.example"] = ["10.0.0.7"]
    with pytest.raises(failures.Stopped):
        send()
    assert not push_service.requests
