"""A changed champion is told to everyone who was told the old one."""

import pytest

from tests.support.short_events import ShortEvent, text_of
from tournaments.models import Tournament

CHANGED = "Spring Cup: the champion has changed"


@pytest.fixture
def cup(calendar, ada):
    """The first table's first seat has won."""
    cup = ShortEvent(ada, 4, table_size=2, round_count=1).start()
    first, second = cup.tables()
    cup.finish(first, 1, 2)
    cup.finish(second, 1, 1)
    return cup


def news(person):
    return [text_of(mail) for mail in person.mails("event") if mail["Subject"] == CHANGED]


def test_each_change_is_told_once_even_when_it_changes_back(cup, ada, chat_service):
    slack = chat_service("slack")
    cup.post("channel/", action="connect", webhook=slack.address)
    table = cup.tables()[0]
    old, new = (one.player.name for one in cup.seated(table))
    cup.correct(table, 2, 1)
    cup.sweep()
    cup.post(f"tables/{table.pk}/", action="restore", why="It was right")
    for one in [ada, *cup.people]:
        there, back = news(one)
        assert f"{new} won. You had been told that {old} won." in there
        assert f"{old} won. You had been told that {new} won." in back
    assert "You came 1st of 4" in news(cup.seated(table)[1])[0]
    assert sum("the result has changed" in text for text in slack.texts) == 2


def test_a_penalty_and_a_void_are_told_only_if_they_change_the_champion(cup, ada):
    table = cup.tables()[0]
    champion, last = (a.entrant_id for a in table.assignments.all())
    cup.post("entrants/", action="penalise", entrant=last, points="1", why="Late")
    assert news(ada) == []
    cup.post("entrants/", action="penalise", entrant=champion, points="50", why="Cheated")
    assert len(news(ada)) == 1
    cup.post("entrants/", action="penalise", entrant=champion, points="-50", why="Did not")
    cup.post("tables/", table=table.pk, action="void", why="A muddle", confirm="yes")
    assert len(news(ada)) == 3


def test_a_former_organiser_hears_of_it_too(cup, ada, bea):
    cup.row.organisers.update(player=bea.player)
    cup.organiser = bea
    cup.correct(cup.tables()[0], 2, 1)
    assert (len(news(ada)), len(news(bea))) == (1, 1)


def test_an_event_that_finished_before_records_were_kept_sends_only_later_news(cup, ada):
    cup.correct(cup.tables()[0], 2, 1)
    Tournament.objects.update(champions_told=None, champions_in_doubt=True)
    sent = len(ada.mails())
    cup.sweep()
    assert len(ada.mails()) == sent
    cup.correct(cup.tables()[0], 1, 2)
    assert len(ada.mails()) == sent + 1


def test_a_champion_who_is_taken_out_after_the_finish_is_told_with_the_rest(cup):
    champion = cup.tables()[0].assignments.first().entrant_id
    cup.post("entrants/", action="remove", entrant=champion, why="Cheated")
    assert [len(news(one)) for one in cup.people] == [1, 1, 1, 1]
