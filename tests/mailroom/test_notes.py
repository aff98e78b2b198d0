from mailroom.models import Outage
from mailroom.notes import Kind, Note
from mailroom.outbound import outage


def test_a_stored_note_is_worded_whole_and_leaves_a_servers_braces_alone(db):
    outage.suspect(Note(Kind.RETURNED, answer="550 {no}", advice=Note(Kind.ADVICE_SENDER)))
    assert Outage.objects.get().note == (
        "Mail to several addresses fails, and none has got through since. "
        "Mail was accepted, then came back (550 {no}). "
        "Check that the login may send from that address."
    )
