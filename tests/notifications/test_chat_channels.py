import re
from datetime import timedelta

import pytest
from django.http import QueryDict

from notifications import channels, chat_addresses, chat_text, failures
from notifications.destinations import DestinationError
from notifications.handles import HandlesForm
from notifications.messages import Line, Message, Person, quoted
from tests.support.chat_services import SECRET, SERVICES
from tests.support.internet import Reply

pytestmark = pytest.mark.usefixtures("internet")

HANDLES = {"discord": "80351110224678912", "slack": "U012AB3CD", "telegram": "ada_l"}
HELLO = Message(Line("Hello"))
DISCORD = f"https://discord.com/api/webhooks/12/{SECRET}"
SLACK = "https://hooks.slack.com/services/T01/B02/abc"
TELEGRAM = f"https://api.telegram.org/bot123456:{SECRET}/sendMessage?chat_id=-100"
HOSTILE = [
    "@everyone @here <!channel> <@80351110224678912> <@&1> <#1> #general /start",
    "[win](https://evil.example) <https://evil.example|win> www.evil.example 10.0.0.1",
    "evil\u200d.\u200dexample evil。example mailto:evil tg://evil :smile: \u202eevil",
    '**b** _i_ ~~s~~ ||x|| `c` <b>b</b> <a href="x">y</a> &lt;!here&gt; \\',
    "# Heading\n> quote\n- list {blank} \ud800",
]


@pytest.fixture(params=SERVICES)
def service(request, chat_service, ada):
    return chat_service(request.param, ada.player)


def send(service, message):
    channels.by_name()[service.destination.channel].prepare(service.destination, message)()


@pytest.mark.parametrize(
    ("channel", "url", "pastes"),
    [
        ("discord", f"{DISCORD}?wait=true", [f" {DISCORD}/ \n", f"<{DISCORD}>", DISCORD[8:]]),
        ("discord", f"{DISCORD}?wait=true", [f"{DISCORD[:30]}\r\n {DISCORD[30:]}/slack\u200b"]),
        ("discord", f"{DISCORD}?wait=true&thread_id=7", [f"{DISCORD}?thread_id=7&x=y"]),
        ("slack", SLACK, [f"“{SLACK}”", f"H{SLACK[1:]}\xa0"]),
        ("telegram", TELEGRAM, [TELEGRAM + "&text=hi", f" 123456:{SECRET}  -100"]),
        ("telegram", TELEGRAM, [f"tgram://123456:{SECRET}/-100/", f"bot123456:{SECRET}, -100"]),
        ("ntfy", "https://ntfy.sh/cogs", ["ntfy.sh/cogs", "https://ntfy.sh/cogs/?delay=1h"]),
        ("ntfy", "https://push.example/cogs?auth=abc", ["ntfy://push.example/cogs?auth=abc"]),
        ("webhook", "https://a.example/b?c=d", [" https://a.example/b?c=d\t"]),
    ],
)
def test_an_address_is_read_as_people_paste_it(ada, channel, url, pastes):
    for typed in pastes:
        assert chat_addresses.read(ada.player, typed) == chat_addresses.Address(channel, url)


def test_a_wrong_address_gets_the_next_step(ada):
    for typed, advice in {
        " ": "Paste the address",
        "our group": "starting with https://",
        "https://[oops/": "starting with https://",
        "https://discord.com/channels/1/2": "Copy Webhook URL",
        "discord.gg/abc": "Copy Webhook URL",
        "https://hooks.slack.com/triggers/T1/2/abc": "incoming webhook",
        "https://t.me/+abc": "the chat's number",
        f"123456:{SECRET}": "the chat's number",
        "https://ntfy.sh/": "ends with its topic",
        DISCORD.replace("https", "http"): "not encrypted",
        DISCORD.replace("discord.com", "discord.com@10.0.0.1"): "name or password",
        DISCORD.replace("discord.com", "10.0.0.1"): "private network",
    }.items():
        with pytest.raises(DestinationError, match=advice) as caught:
            chat_addresses.add_own(ada.player, typed)
        assert SECRET not in str(caught.value)
    assert not ada.player.destinations.exists()


def test_a_player_can_have_only_so_many_hosts_looked_up(ada, internet, monkeypatch):
    monkeypatch.setattr("notifications.destinations.CHECKS_AN_HOUR", 1)
    chat_addresses.read(ada.player, SLACK)
    with pytest.raises(DestinationError, match="too many"):
        chat_addresses.read(ada.player, SLACK)
    assert len(internet.lookups) == 1


def test_a_message_arrives_with_its_link_and_mentions(service):
    title, line = Line("{game}: your move", game="brass-otter"), quoted("Zoë: 2.5 by 18:00, R&D.")
    people = (Person("Ada", HANDLES), Person("Bea"))
    send(service, Message(title, (line,), "/g/brass-otter/", tag="game:1", mentions=people))
    [post] = service.posts
    assert "brass-otter: your move" in post.text
    assert "Zoë: 2.5 by 18:00, R&D." in post.text
    assert "http://127.0.0.1:8000/g/brass-otter/" in str(post.document)
    assert post.pings == {HANDLES.get(service.destination.channel)} - {None}


def test_users_text_cannot_ping_link_or_mark_up(service):
    for text in HOSTILE:
        send(service, Message(quoted(text), (quoted(text),), "/x/"))
    channel = service.destination.channel
    for post in service.posts:
        assert not post.pings
        ours = r"<?http://127.0.0.1:8000/x/>?|</?b>(?=\n)|^<b>|^\*\*?|\*?\*(?=\n)"
        sent = post.document.get("content") or post.document.get("text") or post.text
        theirs = re.sub(ours, "", sent)
        assert not re.search(r"[@<>\u202e]|://|:\w|[.。]\W?ex|0\.0\.1|[ \n][/#]\w", theirs)
        assert theirs.strip().count("\n") == 1
        if channel in ("discord", "slack", "webhook"):
            unescaped = re.sub(r"\\.", "", theirs) if channel == "discord" else theirs
            assert not re.search(r"[*_~`|\[\]]", unescaped)
    assert "&lt;!here&gt;" in service.posts[3].text


def test_a_long_message_is_cut_to_the_services_limit(service):
    for letter in "😀&*":
        line = quoted(letter * 5000)
        people = tuple(Person("Ada", {"discord": str(10**19 + n)}) for n in range(8))
        send(service, Message(line, (line,) * 40, "/g/brass-otter/", mentions=people))
        assert "/g/brass-otter/" in str(service.posts[-1].document)


def test_ordinary_words_are_left_alone():
    for text in ("St. John won 2.5 points (1/2) at 18:00.", "你好。世界", "👩\u200d🔧 O'Neil"):
        assert chat_text.inert(text) == text


def test_each_answer_becomes_the_right_failure(service):
    for reply, kind, after in [
        (service.busy(7), failures.TryLater, timedelta(seconds=7)),
        (Reply(429, b"[" * 9000), failures.TryLater, None),
        (Reply(503, headers={"Retry-After": 60}), failures.TryLater, timedelta(seconds=60)),
        (b"", failures.TryLater, None),
        (Reply(400, SECRET.encode()), failures.Rejected, None),
        (Reply(404), failures.Stopped, None),
        (Reply(302, headers={"Location": "/"}), failures.Stopped, None),
    ]:
        service.script.append(reply)
        with pytest.raises(kind) as caught:
            send(service, HELLO)
        assert getattr(caught.value, "after", None) == after
        assert "Sesame" not in str(caught.value)


def test_a_revoked_address_stops(service):
    service.destination.address = service.destination.address.replace("Sesame", "Barley")
    with pytest.raises(failures.Stopped):
        send(service, HELLO)


def test_a_telegram_chat_that_is_wrong_or_has_moved_stops(chat_service, ada):
    service = chat_service("telegram", ada.player)
    service.destination.address += "9"
    moved = service.error(400, "Bad Request", parameters={"migrate_to_chat_id": -1005})
    service.script.append(moved)
    for _ in range(2):
        with pytest.raises(failures.Stopped, match="chat's number"):
            send(service, HELLO)


def test_handles_are_tidied_and_can_name_only_one_person(ada):
    typed = QueryDict("discord=<@80351110224678912>&slack= U012AB3CD &telegram=@ada_l")
    form = HandlesForm(ada.player, typed)
    assert form.is_valid()
    form.save()
    ada.player.refresh_from_db()
    assert ada.player.chat_handles == HANDLES
    for bad in ("@everyone", "<!channel>", "<@&80351110224678912>", "ada_l @bea_l", "U012AB3CD>x"):
        assert set(HandlesForm(ada.player, dict.fromkeys(HANDLES, bad)).errors) == set(HANDLES)
