"""From a spreadsheet to a champion, by pages, mail and tasks. The races are cut to one round."""

from collections import defaultdict
from fractions import Fraction
from itertools import combinations

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils.html import strip_tags

from accounts import players
from ratings.models import Rating
from tests.support.envelopes import keep_envelopes
from tests.support.tournaments import TournamentDriver
from tournaments.models import Entrant

SCALES = {4: [7, 4, 2, 0], 3: [7, 3, 0]}


def worked_out(tournament, left, corrected):
    """Each name's points, wins and opponents' strength, from the games' own results."""
    points, wins, met = defaultdict(Fraction), defaultdict(Fraction), defaultdict(list)
    for table in tournament.tables(round__is_final=False):
        names = [seat.starter.name for seat in table.game.seats.all()]
        order = {names[row["seat"]]: row["place"] for row in table.game.result["standings"]}
        order = corrected.get(table.pk, order)
        played = sorted(place for name, place in order.items() if (name, table.pk) not in left)
        for name, place in order.items():
            met[name].append([other for other in names if other != name])
            if (name, table.pk) not in left:
                first, sharing = played.index(place), played.count(place)
                points[name] += Fraction(sum(SCALES[len(names)][first : first + sharing]), sharing)
                wins[name] += Fraction(first == 0, sharing)
    rates = {name: [points[o] / len(met[o]) for t in met[name] for o in t] for name in met}
    return {name: (points[name], wins[name], sum(rates[name]) / len(rates[name])) for name in met}


@pytest.mark.slow(reason="whole games")
def test_sixty_four_entrants_four_rounds_and_a_final(
    calendar, ada, person, monkeypatch, short_races
):
    short_races(1)
    terms = {"round_count": 4, "points": SCALES[4], "tiebreaks": ["wins", "opponents"]}
    tournament = TournamentDriver(ada, capacity=64, **terms)
    invited = [person(f"E{n:02}", account=False) for n in range(65)]
    rows = "".join(f"{one.email[:3].upper()};{one.email}\r\n" for one in invited)
    sheet = SimpleUploadedFile("club.csv", f"Spring Cup\r\nName;E-Mail\r\n{rows}".encode("utf-16"))
    preview = tournament.post("import/", file=sheet)
    assert (Entrant.objects.count(), "65 people can be invited" in preview) == (0, True)
    carried = strip_tags(preview.partition('name="text" hidden>')[2].partition("</textarea>")[0])
    tournament.post("import/", text=carried, confirm="")
    for one in invited:
        calendar.skip(seconds=1)
        one.reply("Join")
    assert "number 1 on its waiting list" in invited[64].mail().get_body(("plain",)).get_content()

    tournament.start()
    # Round 1: one entrant is ill, and gets the result of a substitute from the waiting list.
    table = tournament.tables()[0]
    gone = table.game.seats.first().player
    spare = invited[64]
    tournament.post(
        f"tables/{table.pk}/", action="substitute", seat=0, email=spare.email, why="Ill"
    )
    spare.reply("join", to=spare.mail("invitation"))
    assert table.game.seats.first().player == players.find(spare.email)
    sent, left = keep_envelopes(monkeypatch), set()
    tournament.play()

    # Its result at another table is corrected before round 2 is published.
    table = tournament.tables()[5]
    names = [seat.player.name for seat in table.game.seats.all()]
    corrected = {table.pk: dict(zip(names, (4, 3, 1, 1), strict=True))}
    as_played = {names[row["seat"]]: row["place"] for row in table.game.standings}
    moved = {name for name, place in corrected[table.pk].items() if place != as_played[name]}
    places = {f"place-{seat}": place for seat, place in enumerate((4, 3, 1, 1))}
    tournament.post(f"tables/{table.pk}/", action="correct", why="Collusion", **places)
    tournament.publish()

    # Round 2: two drop out in mid-game, and the waiting list fills one of their places.
    tournament.step()
    for table in tournament.tables(round__number=2)[3:5]:
        leaver = table.assignments.first().entrant
        tournament.post("entrants/", action="remove", entrant=leaver.pk, why="Moved abroad")
        left.add((leaver.name, table.pk))
    tournament.play()
    for _ in ("round 3", "round 4", "the final"):
        tournament.publish().play()

    shown, expected = tournament.shown(), worked_out(tournament, left, corrected)
    assert (shown["status"], len(shown["standings"])) == ("finished", 65)
    assert sorted(len(table["seats"]) for table in shown["rounds"][3]["tables"]) == [3] + [4] * 15
    for row in shown["standings"]:
        figures = (row["points"], *(measure["value"] for measure in row["tiebreaks"]))
        assert figures == pytest.approx(expected[row["name"]], abs=0.0051)
    final = tournament.tables(round__is_final=True)[0].game
    seats = [seat.player.name for seat in final.seats.all()]
    dropped = {name for name, _ in left}
    best = sorted((expected[name] for name in expected if name not in dropped), reverse=True)
    assert [expected[name] for name in seats] == best[:4]
    place = {seats[row["seat"]]: row["place"] for row in final.result["standings"]}
    key = {n: (n in dropped, place.get(n, 9), *(-x for x in expected[n])) for n in expected}
    for row in shown["standings"]:
        assert row["rank"] == 1 + sum(other < key[row["name"]] for other in key.values())

    assert tournament.standing(gone.name)["marks"] == ["substitute played"]
    assert all(
        {"resigned", "withdrew"} <= set(tournament.standing(name)["marks"]) for name in dropped
    )
    marked = {row["name"] for row in shown["standings"] if "corrected" in row["marks"]}
    assert marked == moved != set()
    tables = [t for round in shown["rounds"][:4] for t in round["tables"]]
    pairs = [
        frozenset(p) for t in tables for p in combinations([s["entrant"] for s in t["seats"]], 2)
    ]
    assert len(pairs) == len(set(pairs))
    assert Rating.objects.get(player__email=spare.email).games == 2 + ("E64" in seats)
    assert sum("final standings" in mail.subject for mail in sent) == 64
