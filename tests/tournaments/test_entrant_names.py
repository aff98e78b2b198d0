"""Two entrants of one name can be told apart, and an imported name is kept."""

from django.urls import reverse

from accounts import players
from accounts.models import Player
from tests.support.short_events import ShortEvent, text_of
from tests.support.tournaments import TournamentDriver
from tournaments import names


def test_namesakes_are_numbered_wherever_they_are_named(calendar, ada, client, chat_service):
    slack = chat_service("slack")
    cup = ShortEvent(ada, 2, table_size=2, round_count=1)
    cup.post("channel/", action="connect", webhook=slack.address)
    Player.objects.filter(email__startswith="p0").update(name="Sam Lee")
    (table,) = cup.start().tables()
    one, other = cup.people
    assert "you play Sam Lee (2)." in text_of(one.mail("turn"))
    assert "listed as <bdi>Sam Lee (2)</bdi>" in other.browser.get(cup.url).text
    assert [seat["name"] for seat in one.sees(table.game)["seats"]] == [
        names.in_events([cup.row.pk])[a.entrant_id] for a in table.assignments.all()
    ]
    cup.finish(table, 1, 1)
    cup.correct(table, 1, 2)
    pages = [client.get(cup.url + path).text for path in ("", "tables/", "log/", "standings.csv")]
    for text in [*pages, str(cup.shown()), text_of(ada.mail()), slack.texts[1], slack.texts[-1]]:
        assert "Sam Lee (1)" in text
        assert "Sam Lee (2)" in text
        assert "p00" not in text


def test_a_tables_numbers_follow_a_change_of_name(calendar, ada):
    cup = ShortEvent(ada, 2, table_size=2, round_count=1)
    Player.objects.filter(email__startswith="p0").update(name="Sam Lee")
    (table,) = cup.start().tables()
    players.rename(cup.players[0], "Samuel")
    calendar.skip(hours=1)
    cup.sweep()
    assert {seat["name"] for seat in ada.sees(table.game)["seats"]} == {"Samuel", "Sam Lee"}


def test_a_number_copies_nobodys_name_and_gives_away_no_invitation(ada):
    cup = TournamentDriver(ada, 4)
    for player, name in zip(cup.players, ("Sam", "SAM\u200d", "sam (1)", "Kit"), strict=True):
        players.rename(player, name)
    cup.post("import/", text="kit@example.org Kit", confirm="")
    listed = names.in_events([cup.row.pk])
    assert sorted(listed.values()) == ["Kit", "Kit (2)", "SAM\u200d (3)", "Sam (2)", "sam (1)"]
    assert listed == {pk: entrant.name for pk, entrant in names.entrants_of(cup.row).items()}


def test_an_imported_name_replaces_a_guess_but_not_a_chosen_name(ada, bea, person):
    cup, new, unnamed = (
        TournamentDriver(ada),
        person("x1", account=False),
        person("x2", account=False),
    )
    players.get_or_create_verified(unnamed.email)
    listed = f"{new.email} Ida Wells\n{unnamed.email} Jo March\n{bea.email} Beatrice Webb"
    cup.post("import/", text=listed, confirm="")
    for one in (new, unnamed, bea):
        one.reply("join")
    assert {row["name"] for row in cup.shown()["standings"]} == {"Ida Wells", "Jo March", "Bea"}
    assert "Others see you as Jo March" in text_of(unnamed.mail())
    assert "Others see you" not in text_of(bea.mail())
    assert not Player.objects.filter(name__in=["Ida Wells", "Jo March"], chose_name=True)
    TournamentDriver(ada, name="Other Cup").post("import/", text=f"{new.email} Cheat", confirm="")
    assert "Others see you as Ida Wells" in text_of(new.reply("join"))


def test_the_first_sign_in_offers_the_imported_name(ada, client):
    TournamentDriver(ada).post("import/", text="x1@example.org Ida Wells", confirm="")
    client.force_login(players.get_or_create_verified("x1@example.org"))
    assert 'value="Ida Wells"' in client.get(reverse("account_name")).text
