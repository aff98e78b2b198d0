"""No page, mail, notification or API answer carries another seat's secrets or the seed."""

import re

import pytest
from django.contrib import admin
from django.urls import reverse
from django.utils import timezone

from games.models import Game, Order
from mailroom.models import ReplyToken
from notifications import destinations
from notifications.models import Delivery, Destination
from tests.support.chat_services import Webhook
from tests.support.pages import every_sheet
from tests.support.people import express_game, play_until, seat_up
from tests.support.positions import change_every_secret
from tests.support.replying import html_of, text_of

# Random on every request, or a matter of the time.
NOISE = re.compile(
    r'name="csrfmiddlewaretoken" value="\w+"|reply(\+|%2B)\w+|\bnow\b|\w+\sseconds? ago'
)


def all_that_reaches(person, game):
    url = game.get_absolute_url()
    # The first look at the news or the chat marks it as read, so only the second is compared.
    every_sheet(person, game)
    shown = [
        person.browser.get(url).text,
        *every_sheet(person, game).values(),
        person.browser.get(f"{url}poll/", headers={"HX-Request": "true"}).text,
        *(person.browser.get(f"{url}{page}").text for page in ("record.json", "log/", "replay/")),
        person.browser.get("/").text,
        *(person.api("GET", f"games{path}").text for path in ("", f"/{game.pk}")),
        person.api("GET", f"games/{game.pk}/record").text,
    ]
    if person.sees(game)["seat"] is not None:
        shown += [person.order(game, text).text for text in ("try\nauto", "play zeppelin")]
        person.player.mentions.all().delete()  # so that every such mail holds its lessons
        earlier, status = person.mail(), person.reply("status")
        assert status["Message-ID"] != earlier["Message-ID"]
        shown += [status["Subject"], text_of(status), html_of(status)]
    return [NOISE.sub("", text) for text in shown]


def test_changing_every_secret_changes_nothing_that_a_rival_or_spectator_is_shown(
    ada, bea, person, monkeypatch
):
    monkeypatch.setattr("mailroom.inbound.answer_limit.ANSWERS_PER_HOUR", 1000)
    game, eve = seat_up(ada, bea, public=True), person("Eve")
    bea.order(game, "stash d")
    ada.order(game, "sell a dice")
    for label in ("R1 pick 2", "R1 race", "R2 pick 4"):
        play_until(game, [ada, bea], label)
        before = [all_that_reaches(one, game) for one in (ada, eve)]
        change_every_secret(game, rival=1)
        bea.order(game, "discard 2\nscrap 2" if label == "R1 race" else "arrange")
        assert Order.objects.filter(hand__phase__number=game.phase_number, hand__seat__number=1)
        assert [all_that_reaches(one, game) for one in (ada, eve)] == before


def test_an_express_race_shows_no_rivals_cards_or_ranking_at_any_stage(
    ada, bea, person, monkeypatch
):
    monkeypatch.setattr("mailroom.inbound.answer_limit.ANSWERS_PER_HOUR", 1000)
    game, eve = express_game(ada, bea, "steady", "steady"), person("Eve")
    play_until(game, [ada, bea], "R1 turn")
    build = [f"sell {letter} cogs" for letter in "abcd"]
    stages = [("status", "rank e"), ("\n".join([*build, "roll"]), "rank f l"), ("done", "rank g p")]
    for mine, hers in [*stages, ("done", "rank h")]:
        assert not ada.order(game, mine).json()["refused"]
        before = [all_that_reaches(one, game) for one in (ada, eve)]
        change_every_secret(game, rival=1)
        assert bea.order(game, hers).json()["applied"]
        assert [all_that_reaches(one, game) for one in (ada, eve)] == before
    assert 'class="ranking"' in before[0][0]


def test_no_channel_is_told_a_secret_and_no_channels_address_is_shown(
    calendar, ada, bea, every_channel, internet, caplog
):
    stand_ins, table = every_channel(ada), internet.host("table.example", Webhook())
    game = seat_up(bea, ada, public=True)
    destinations.add(bea.player, "webhook", table.address, group=f"game:{game.pk}")
    play_until(game, [ada, bea], "R1 pick 2")
    bea.order(game, "say Hello")
    ada.order(game, "say Hello yourself")
    bea.reply("nudge")
    calendar.wait(hours=21)

    def all_that_was_sent():
        told = [each.documents() for each in stand_ins.values()]
        return [*told, [post.document for post in table.posts]]

    def send_all_again():
        before = all_that_was_sent()
        Delivery.objects.update(status="waiting", due_at=timezone.now())
        calendar.tick()
        return [now[len(then) :] for then, now in zip(before, all_that_was_sent(), strict=True)]

    before = send_all_again()
    assert [len(sent) for sent in before[:-1]] == [4] * len(stand_ins)
    secrets = [game.seed, game.key, *game.seats.values_list("key", flat=True), "@example.org"]
    secrets += ReplyToken.objects.values_list("token", flat=True)
    # Her own destinations may be a shared room, so not even her own cards go there.
    for rival in (0, 1):
        change_every_secret(game, rival=rival)
    assert send_all_again() == before
    assert not [secret for secret in secrets if secret in str(all_that_was_sent())]

    push = Destination.objects.get(channel="push")
    addresses = ["Sesame", push.address.rpartition("/")[2], push.keys["auth"]]
    shown = [caplog.text]
    for one in (ada, bea):
        shown += all_that_reaches(one, game)
        shown += [one.browser.get(reverse(page)).text for page in ("notifications", "export")]
        shown += [text_of(mail) for mail in one.mails()]
    assert not [address for address in addresses for text in shown if address in text]


def test_a_sealed_pick_shows_only_as_submitted(ada, bea, game):
    shown = []
    for pick in ("stash d", "sell a cogs"):
        bea.order(game, pick)
        shown.append(all_that_reaches(ada, game))
    assert shown[0] == shown[1]


def test_a_stashed_boost_is_named_to_its_owner_alone(ada, bea, person):
    game = seat_up(ada, bea)
    while (boost := bea.sees(game)["observation"]["own"]["hand"][3]) in str(ada.sees(game)) or (
        boost == "weather machine"  # the help text's example
    ):
        # Or her list of games might name the same card in this one.
        Game.objects.filter(pk=game.pk).update(status=Game.Status.CANCELLED)
        game = seat_up(ada, bea)
    bea.order(game, "stash d")
    ada.order(game, "sell a cogs")
    assert f"you stashed {boost}" in text_of(bea.mail()).lower()
    assert not any(boost in text.lower() for text in all_that_reaches(ada, game))


@pytest.mark.slow(reason="whole games")
def test_the_seed_shows_nowhere_until_the_game_is_over(ada):
    game = seat_up(ada, "steady")
    play_until(game, [ada], "R3 race", mail=True)
    mails = [part(mail) for mail in ada.mails() for part in (text_of, html_of)]
    assert not any(game.seed in text for text in all_that_reaches(ada, game) + mails)
    play_until(game, [ada], "finished")
    assert game.seed in ada.browser.get(game.get_absolute_url(), {"sheet": "menu"}).text


def test_staff_pages_show_no_secret_of_a_running_game(ada, bea, game, person, pager):
    address = pager(ada.player).destination.address
    bea.order(game, "stash d")
    staff = person("Staff")
    staff.player.is_staff = staff.player.is_superuser = True
    staff.player.save()
    secrets = [address, game.seed, game.key, *bea.sees(game)["observation"]["own"]["hand"]]
    secrets += ReplyToken.objects.values_list("token", flat=True)
    for model in admin.site._registry:
        name = f"admin:{model._meta.app_label}_{model._meta.model_name}"
        urls = [reverse(f"{name}_change", args=[row.pk]) for row in model.objects.all()]
        for url in (reverse(f"{name}_changelist"), *urls):
            page = staff.browser.get(url)
            assert page.status_code == 200
            assert not [secret for secret in secrets if secret in page.text]
    probe = staff.browser.get("/admin/games/game/", {"seed__startswith": game.seed[0]})
    assert probe.status_code == 400
