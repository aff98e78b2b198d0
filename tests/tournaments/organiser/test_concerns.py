"""What needs attention clears when it is dealt with or dismissed, and returns only with news."""

from lxml import html

from mailroom.consent import bounce_status
from tests.support.pages import words


def listed(cup, text):
    """The concerns that need attention and have these words."""
    items = html.fromstring(cup.get()).xpath("//details[@class='concerns']//li")
    return [item for item in items if text in words(item)]


def dismiss(cup, text):
    (item,) = listed(cup, text)
    (button,) = item.xpath(".//button[@name='dismiss']")
    assert "Dismissed" in cup.said("act/", dismiss=button.get("value"))


def test_a_message_links_to_its_writers_table(cup, bea, table):
    bea.order(table.game, "organiser From the game")
    bea.browser.post(f"{cup.url}entry/", {"action": "call", "text": "From the event"})
    links = [item.xpath(".//a/@href") for item in listed(cup, "From the")]
    assert links == [[f"{cup.url}dashboard/tables/{table.pk}/"]] * 2


def test_a_message_is_not_put_away_by_an_empty_answer(cup, bea):
    bea.browser.post(f"{cup.url}entry/", {"action": "call", "text": "Hello"})
    assert "Nothing was done" in cup.said("act/", action="answer", call=cup.row.messages.get().pk)
    dismiss(cup, "Hello")
    assert (listed(cup, "Hello"), bea.mails()) == ([], [])


def test_a_dismissed_concern_returns_only_when_it_happens_again(calendar, cup, bea, table):
    bounce_status.record_bounce(bea.email, "Full")
    dismiss(cup, "bounces")
    calendar.skip(hours=1)
    bounce_status.record_bounce(bea.email, "Still full")
    assert not listed(cup, "Bea")
    bounce_status.record_complaint(bea.email)
    assert listed(cup, "spam")


def test_a_bots_seat_clears_while_a_substitute_may_answer(calendar, cup, bea, person, table):
    cleo, seat = person("Cleo"), table.assignments.get(entrant__player=bea.player).seat
    bea.browser.post(f"/g/{table.game}/table/", {"action": "resign"})
    dismiss(cup, "A bot plays")
    assert not listed(cup, "A bot plays")
    offer = {"action": "substitute", "seat": seat, "email": cleo.email, "why": "Gone"}
    cup.post(f"tables/{table.pk}/", **offer)
    assert not listed(cup, "A bot plays")
    calendar.skip(days=2, minutes=1)
    assert listed(cup, "has not answered")
    cup.post(f"tables/{table.pk}/", **offer)
    cleo.reply("decline", to=cleo.mail("invitation"))
    assert listed(cup, "A bot plays")


def test_a_stalled_table_clears_for_as_long_as_it_was_given(calendar, cup, table):
    calendar.skip(days=3)
    assert listed(cup, f"{table}: No move")
    fields = {"action": "extend", "table": table.pk, "hours": 48, "why": "Holiday"}
    cup.organiser.browser.post(f"{cup.url}dashboard/tables/", fields)
    calendar.skip(hours=47)
    assert not listed(cup, f"{table}: No move")
    calendar.skip(hours=2)
    assert listed(cup, f"{table}: No move")
