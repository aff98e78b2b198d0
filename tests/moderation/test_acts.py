"""What staff can do to a player, a game or an event."""

import pytest

from accounts import admission, players
from accounts.models import Player
from games.models import Game
from moderation import acts, wording
from moderation.models import Notice, StaffAction
from tests.games.account_changes.traces import delete, tables_holding
from tests.games.test_secrecy import NOISE
from tests.moderation.steps import act, chat, make_staff, queue, report, say
from tests.support import rows
from tests.support.positions import change_every_secret
from tests.support.replying import text_of
from tests.support.rows import words
from tests.support.tournaments import TournamentDriver
from tournaments.models import Tournament
from tournaments.results import Results


def logged():
    return list(StaffAction.objects.order_by("pk").values_list("kind", flat=True))


def fresh(person):
    return Player.objects.get(pk=person.player.pk)


def test_an_act_asks_first_needs_a_reason_and_counts_once(ada, bea, game, sue):
    line = say(bea, game, "vile")
    assert "Hide this line by Bea?" in sue.browser.get(f"/staff/act/hide-line/{line.pk}/").text
    assert "Give a reason" in act(sue, "hide-line", line, why=" ")
    assert logged() == []
    assert "The line is hidden" in act(sue, "hide-line", line)
    assert "done already" in act(sue, "hide-line", line)
    assert logged() == ["line-hidden"]


def test_the_player_is_told_why_but_not_by_whom_on_the_site_and_by_mail(ada, bea, game, sue):
    report(ada, "chat", line := say(bea, game, "vile"))
    act(sue, "hide-line", line, why="No insults")
    assert "No reports are waiting" in queue(sue)
    mail = text_of(bea.mail("staff-notice"))
    assert "The reason given: No insults" in mail
    assert "Sue" not in mail
    assert "Ada" not in mail
    assert "No insults" in bea.browser.get("/").text
    page = bea.browser.post(f"/notices/{Notice.objects.get().pk}/read/", follow=True)
    assert "No insults" not in page.text


def test_every_kind_in_the_log_can_be_worded():
    for kind, its in wording.ACTIONS.items():
        action = StaffAction(kind=kind, arguments={"lines": 2, "reports": 1, "name": "Cup"})
        assert wording.log_line(action)
        assert bool(wording.notice(action)) == bool(its.subject)


def test_a_renamed_player_keeps_no_former_name_and_cannot_change_back(bea, game, sue):
    for name in ("Vile One", "Vile Two"):
        players.rename(bea.player, name)
    say(bea, game, "hello")
    assert "one line" in act(sue, "rename", bea.player, name="Be\u202ea")
    act(sue, "rename", bea.player, name="Player Two")
    bea.browser.post("/profile/", {"action": "rename", "name": "Vile Three"})
    assert tables_holding("Vile ") == []
    act(sue, "unlock-name", bea.player, why="")
    bea.browser.post("/profile/", {"action": "rename", "name": "Bea"})
    assert (fresh(bea).name, logged()) == ("Bea", ["renamed", "name-unlocked"])


def test_a_bar_stops_every_way_in_and_passes_seats_to_bots(ada, bea, game, sue, person):
    lobby, turn_mail = ada.host(bea, person("Cleo")), bea.mail("turn")
    bea.api("POST", f"games/{lobby.pk}/join")
    event = TournamentDriver(ada, 1)
    bea.browser.post(f"{event.url}entry/", {"action": "enter"})
    entry = bea.player.entries.get(status="entered")
    act(sue, "bar", bea.player, why="Abuse")
    assert game.seats.get(player=bea.player).is_left
    assert not lobby.seats.filter(player=bea.player).exists()
    entry.refresh_from_db()
    assert entry.status == "withdrawn"
    assert bea.browser.get(game.get_absolute_url()).status_code in (302, 403)
    assert bea.api("GET", "games").status_code in (401, 403)
    assert "Abuse" in text_of(bea.mail("staff-notice"))
    bea.reply("say still here", turn_mail)
    assert "still here" not in chat(ada, game)
    act(sue, "lift-bar", bea.player, why="")
    assert bea.api("GET", "games").status_code == 200
    assert logged() == ["barred", "bar-lifted"]


@pytest.mark.parametrize("ticks", [{"hide_chat": "on", "take_down_events": "on"}, {}])
def test_a_bar_offers_to_remove_chat_and_events_that_they_alone_organise(
    ada, bea, game, sue, ticks
):
    say(bea, game, "vile words")
    own, shared = TournamentDriver(bea, name="Vile Cup"), TournamentDriver(bea, name="Joint Cup")
    shared.row.organisers.create(player=ada.player)
    asking = sue.browser.get(f"/staff/act/bar/{bea.player.pk}/").text
    assert (asking.count(" checked"), "Vile Cup" in asking, "Joint" in asking) == (2, True, False)
    act(sue, "bar", bea.player, **ticks)
    listed = ada.browser.get("/events/").text
    assert ("vile words" in chat(ada, game)) == ("Vile Cup" in listed) == (not ticks)
    assert "Joint Cup" in listed
    assert [post.player for post in shared.row.organisers.all()] == [ada.player]
    own.row.refresh_from_db()
    assert own.row.self_starting == (not ticks)


def test_nobody_bars_themselves_or_the_owner_and_only_a_superuser_bars_staff(sue, olive, person):
    sam, root = make_staff(person("Sam")), make_staff(person("Root"), is_superuser=True)
    assert "yourself" in act(root, "bar", root.player)
    assert "owner cannot" in act(root, "bar", olive.player)
    assert "for the site's owner" in act(sue, "bar", sam.player)
    assert logged() == []
    act(root, "bar", sam.player)
    act(sue, "lift-bar", sam.player)
    assert (fresh(sam).is_active, fresh(sam).is_staff) == (True, False)


def test_only_a_superuser_chooses_the_staff_and_who_may_join(ada, sue, olive):
    closing = {"invitation_only": "on"}
    assert "for the site's owner" in act(sue, "make-staff", ada.player)
    assert sue.browser.post("/staff/access/", closing).status_code == 403
    act(olive, "make-staff", ada.player, why="")
    assert "No reports are waiting" in queue(ada)
    act(olive, "remove-staff", ada.player, why="")
    assert ada.browser.get("/staff/reports/").status_code == 403
    assert "stay on the staff" in act(olive, "remove-staff", olive.player)
    for _ in range(2):
        olive.browser.post("/staff/access/", closing)
    assert admission.is_invitation_only()
    assert logged() == ["made-staff", "staff-removed", "invitation-only"]


def test_the_admin_is_no_second_way_to_bar_or_rename(bea, olive):
    url = f"/admin/accounts/player/{bea.player.pk}/change/"
    tokens = {"api_tokens-TOTAL_FORMS": 0, "api_tokens-INITIAL_FORMS": 0}
    assert olive.browser.post(url, {"name": "Other", **tokens}).status_code == 302
    assert (fresh(bea).is_active, fresh(bea).name) == (True, "Bea")


def test_staff_call_off_a_game_that_they_cannot_open(ada, bea, game, sue):
    act(sue, "call-off", game, why="Started to harass")
    assert Game.objects.get(pk=game.pk).status == "cancelled"
    assert "staff have called" in text_of(bea.mail("notice"))
    assert "Started to harass" in text_of(ada.mail("staff-notice"))
    assert sue.browser.get(game.get_absolute_url()).status_code == 404


def test_an_event_is_taken_over_or_down_and_its_reports_close(ada, bea, sue):
    kept, vile = TournamentDriver(bea, 1), TournamentDriver(bea, 1, name="Vile Cup")
    for event in (kept, vile):
        report(ada, "event", event.row)
    act(sue, "take-over", kept.row)
    act(sue, "take-down", vile.row)
    assert [post.player for post in kept.row.organisers.all()] == [sue.player]
    assert ada.browser.get(vile.url).status_code == 404
    assert "No reports are waiting" in queue(sue)
    assert len(bea.mails("staff-notice")) == 2
    assert "Took down Vile Cup" in words(sue.browser.get("/staff/log/"))
    delete(bea)
    assert tables_holding("Vile Cup") == []


def test_a_deleted_author_leaves_no_chat_and_no_event_that_nobody_entered(ada, bea, game):
    say(bea, game, "Vile words")
    report(ada, "event", TournamentDriver(bea, name="Vile Cup", about="Vile text").row)
    delete(bea)
    assert tables_holding("vile-cup") == tables_holding("Vile ") == []
    assert not Tournament.objects.shown().exists()


@pytest.mark.parametrize("is_barred", [False, True])
def test_a_deleted_organisers_event_loses_their_words_and_keeps_its_standings(
    ada, bea, sue, is_barred
):
    event = TournamentDriver(bea, 2, name="Zed Cup", about="Zed wrote", table_size=2).start()
    before = Results(event.row).standings
    if is_barred:
        act(sue, "bar", bea.player)
    fresh(bea).delete()
    event.sweep()
    event.row.refresh_from_db()
    assert (event.row.status, Results(event.row).standings) == ("running", before)
    assert tables_holding("Zed ") == []
    assert (tables_holding("zed-cup") == []) == is_barred
    assert "P000" in ada.browser.get(event.row.get_absolute_url()).text


def test_staff_find_anything_by_name_and_a_player_by_address(ada, bea, game, sue):
    rows.tournament(title=rows.TITLE)
    for typed, found in (
        ("BE", "Bea"),
        (ada.email, "Ada"),
        (game.name.replace("-", " "), game.name),
        ("winter", "Winter Cup"),
        ("example.org\0", "Nothing matches"),
    ):
        assert found in words(sue.browser.get("/staff/find/", {"q": typed}))


def test_changing_every_secret_changes_no_staff_page(calendar, ada, bea, game, olive):
    report(ada, "chat", line := say(bea, game, "vile"))
    bea.order(game, "stash d")
    urls = [f"/staff/{page}/" for page in ("reports", "log", "find", "access")]
    urls += [f"/staff/games/{game.pk}/", f"/staff/players/{bea.player.pk}/"]
    urls += [each.url for it in (bea.player, game, line) for each in acts.offered(it, olive.player)]

    def pages():
        return [NOISE.sub("", olive.browser.get(url).text) for url in urls]

    before = pages()
    assert all("<h1" in page and game.key not in page for page in before)
    change_every_secret(game, rival=1)
    assert pages() == before
