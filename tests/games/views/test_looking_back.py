"""A game's log, and the replay of a finished one."""

import hashlib
import hmac
import re
from copy import copy

import pytest
from lxml import html

from games import stored
from games.engines.core.contract import Progress
from games.engines.steampunk_rally.engine import RallyEngine
from games.models import Content, Game, Hand, Order, Phase, Seat
from games.queries import history
from games.queries.replay import Replay, RoundEnd
from games.views.chart import BOTTOM, TOP, chart
from tests.support.people import play_until, seat_up


@pytest.fixture(scope="module")
def kept_rows():
    return {}


@pytest.fixture
def finished(ada, kept_rows):
    """Ada against a bot, which she began by stashing a boost. Played once, and then copied."""
    if not kept_rows:
        game = seat_up(ada, "steady")
        ada.order(game, "stash d", run=False)
        # With a bot in her seat the rest needs no requests and no mail.
        game.seats.update(bot="steady")
        ada.worker.run()
        game.refresh_from_db()
        for model in (Content, Game, Seat, Phase, Hand, Order):
            kept_rows[model] = list(model.objects.all())
        return game
    seat = kept_rows[Seat][0]
    kept_rows[Game][0].host = seat.player = seat.starter = ada.player
    for model, rows in kept_rows.items():
        model.objects.bulk_create(map(copy, rows))
    return Game.objects.get()


def read(person, game, page, **query):
    response = person.browser.get(f"/g/{game.name}/{page}/", query)
    assert response.status_code == 200
    return html.fromstring(response.text)


def words(page, id):
    return " ".join(page.get_element_by_id(id).text_content().split())


def rows(page, id):
    table = page.xpath(f"//*[@id='{id}']//tbody/tr")
    return {row[0].text_content(): [cell.text_content() for cell in row[1:]] for row in table}


def dealt(game, phase, seat):
    hand = Hand.objects.get(phase__game=game, phase__number=phase, seat__number=seat)
    return [stored.engine(game).content.cards[card].name for card in hand.cards]


def test_the_log_names_a_stashed_boost_to_its_owner_alone(ada, bea, person):
    game = seat_up(ada, bea, public=True)
    bea.order(game, "stash d")
    ada.order(game, "sell a cogs")
    boost = dealt(game, 2, 1)[3]
    assert f"You stashed {boost}." in words(read(bea, game, "log"), "phase-2")
    for other in (ada, person("Eve")):
        told = words(read(other, game, "log"), "phase-2")
        assert "Bea stashed a boost." in told
        assert boost not in told


def test_the_log_keeps_talk_in_its_phase_and_as_text_with_the_newest_on_top(ada, bea, game):
    bea.order(game, "say <b>first</b> words")
    play_until(game, [ada, bea], "R1 pick 2")
    ada.order(game, "say last words")
    page = read(ada, game, "log")
    assert "<b>first</b> words" in words(page, "phase-2")
    assert "last words" in words(page, "latest")
    assert page.xpath("//ol/li/@id") == ["latest", "phase-2", "phase-1"]
    oldest_first = read(ada, game, "log", order="oldest")
    assert oldest_first.xpath("//ol/li/@id") == ["phase-1", "phase-2", "latest"]


def test_a_game_that_has_not_begun_has_no_log(ada, bea):
    game = ada.host(bea)
    assert ada.browser.get(f"/g/{game.name}/log/").url == game.get_absolute_url()


def test_there_is_no_replay_while_the_game_runs(ada, game):
    refusal = ada.browser.get(f"/g/{game.name}/replay/?step=1")
    assert (refusal.status_code, "No replay yet" in refusal.text) == (409, True)
    with pytest.raises(ValueError, match="secrets"):
        Replay(game, None, ["Ada", "Bea"])


def test_a_private_game_shows_its_past_to_nobody_else(finished, bea, client):
    for page in ("log", "replay"):
        assert bea.browser.get(f"/g/{finished.name}/{page}/").status_code == 404
        assert client.get(f"/g/{finished.name}/{page}/").status_code == 302


def test_next_leads_through_every_phase_without_the_rules_being_run(finished, ada, monkeypatch):
    for rule in ("setup", "apply", "resolve"):
        monkeypatch.delattr(RallyEngine, rule)
    labels, onward = [], [""]
    while onward:
        url = f"/g/{finished.name}/replay/{onward[0]}"
        page = html.fromstring(ada.browser.get(url, headers={"HX-Request": "true"}).text)
        labels += page.xpath("//option[@selected]/text()")
        onward = page.xpath("//a[@rel='next']/@href")
    phases = history.record(finished).phases
    assert [label.lower() for label in labels] == [phase.label.lower() for phase in phases]


def test_a_spectator_of_the_replay_sees_every_hand_stash_and_order(finished, bea):
    Game.objects.update(public=True)
    record = history.record(finished)
    first = next(n for n, phase in enumerate(record.phases, 1) if phase.label == "R1 pick 1")
    page, boost = read(bea, finished, "replay", step=first), dealt(finished, first, 0)[3]
    for seat, lines in record.phases[first - 1].orders.items():
        shown = page.get_element_by_id(f"seat-{seat}")
        assert shown.xpath(".//ul[@class='chips']//b/text()") == dealt(finished, first, seat)
        assert shown.xpath(".//code/text()") == lines
    assert page.xpath("//*[@id='seat-0']//a[contains(@class, 'picked')]/b/text()") == [boost]
    assert f"Ada stashed {boost}." in words(page, "step")
    assert "stashed a boost" not in words(page, "step")
    assert f"Stash {boost}" in words(read(bea, finished, "replay", step=first + 1), "seat-0")


def test_a_step_that_the_game_never_had_is_not_found(finished, ada):
    for step in ("0", "-1", "two", "٣", "9" * 5000, finished.phase_number):
        assert ada.browser.get(f"/g/{finished.name}/replay/", {"step": step}).status_code == 404


def test_the_chart_has_a_figure_for_each_round_and_ends_on_the_result(finished, ada):
    record, figures = history.record(finished), rows(read(ada, finished, "replay"), "chart")
    assert [(name, len(row), int(row[-1])) for name, row in figures.items()] == [
        (record.seats[s.seat].removesuffix(" (steady bot)"), record.result.rounds, s.score)
        for s in record.result.standings
    ]


@pytest.mark.parametrize("score", [0, 20])
def test_eight_racers_in_a_dead_heat_keep_their_names_and_lines_apart(score):
    round_ends = [RoundEnd(n, n + 1, Progress("Spaces", [score * n] * 8)) for n in range(2)]
    lines = chart(round_ends, "ABCDEFGH", range(8)).lines
    heights = [line.name_y for line in lines]
    assert TOP <= heights[0] < heights[-1] <= BOTTOM
    assert all(heights[n + 1] - heights[n] >= 12 for n in range(7))
    assert len({line.marker for line in lines}) == len({line.dashes for line in lines}) == 8


def test_the_proof_counts_every_face_and_its_working_can_be_followed(finished, ada):
    page, record = read(ada, finished, "replay"), history.record(finished)
    faces = [roll.face for phase in record.phases for e in phase.events for roll in e.rolls]
    assert rows(page, "fairness")["Everyone"][:6] == [str(faces.count(n)) for n in range(1, 7)]
    proof = words(page, "fairness")
    assert f"{len(faces)} rolls checked" in proof
    message, seed = re.search(r"%s (\S+) \| openssl dgst -sha256 -hmac (\w{64})", proof).groups()
    assert hashlib.sha256(seed.encode()).hexdigest() in proof
    digest = hmac.new(seed.encode(), message.encode(), "sha256").hexdigest()
    assert f"0x{digest} % 6 + 1" in proof
    assert f"It comes to {int(digest, 16) % 6 + 1}," in proof


def test_the_proof_fails_aloud_when_the_seed_is_not_the_one_promised(finished, ada):
    Game.objects.update(seed="0" * 64)
    proof = words(read(ada, finished, "replay"), "fairness")
    assert "The check failed" in proof
    assert "rolls checked" not in proof


def test_the_log_of_a_finished_game_holds_every_phase_and_leads_to_its_replay(finished, ada):
    links = read(ada, finished, "log", order="oldest").xpath("//ol/li/h3//a/@href")
    steps = range(1, finished.phase_number)
    assert links == [f"/g/{finished.name}/replay/?step={step}" for step in steps]
