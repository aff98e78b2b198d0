from email import message_from_bytes, policy

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from mailroom.models import OutgoingMail
from mailroom.outbound import letters
from mailroom.parsing import markers
from tests.mailroom.mails import ADA, note


def built(letter, row=None):
    row = row or OutgoingMail(kind="note", cause="one", to=ADA)
    return message_from_bytes(
        letters.build(letter, row).message().as_bytes(), policy=policy.default
    )


def part(mail, subtype):
    return mail.get_body([subtype]).get_content()


def test_only_the_html_part_is_escaped():
    mail = built(note("Ada & <Bob>"))
    assert "Ada & <Bob>" in part(mail, "plain")
    assert "Ada &amp; &lt;Bob&gt;" in part(mail, "html")


def test_templates_are_given_the_subject_and_the_sites_address(settings):
    settings.RALLY_BASE_URL = "https://rally.example"
    html = part(built(note(subject="Round 9")), "html")
    assert "<title>Round 9</title>" in html
    assert "https://rally.example/games/" in html


def test_markers_enclose_both_parts():
    mail = built(note())
    words = part(mail, "plain").split()
    assert (words[0], words[-1]) == (markers.START, markers.END)
    html = part(mail, "html")
    order = ["<body", markers.START, "Your move.", "Your games", markers.END, "</body>"]
    assert sorted(order, key=html.index) == order


def test_a_letter_carries_its_kind_token_and_headers_and_is_marked_automatic():
    mail = built(note(kind="turn", reply_token="abc", headers={"X-Rally-Game": "brass-otter"}))
    assert mail["X-Rally-Kind"] == "turn"
    assert mail["X-Rally-Game"] == "brass-otter"
    assert mail["Reply-To"] == "reply+abc@rally.localhost"
    assert mail["Auto-Submitted"] == "auto-generated"


def test_a_plain_letter_takes_the_rows_kind_and_has_no_reply_address():
    mail = built(note())
    assert (mail["X-Rally-Kind"], mail["Reply-To"], mail["References"]) == ("note", None, None)


def test_mails_of_one_thread_share_a_root_and_an_answer_names_its_parent():
    root = built(note(thread="turn 1"))["References"].strip()
    receipt = built(note(thread="turn 1", in_reply_to="<1@example.com>"))
    assert receipt["References"].split() == [root, "<1@example.com>"]
    assert receipt["In-Reply-To"] == "<1@example.com>"
    assert built(note(thread="turn 2"))["References"].strip() != root


def test_a_mail_keeps_its_message_id_across_attempts():
    row = OutgoingMail(kind="note", cause="one", to=ADA)
    other = OutgoingMail(kind="note", cause="two", to=ADA)
    first, again, second = (built(note(), each)["Message-ID"] for each in (row, row, other))
    assert first == again != second


@settings(deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(
        st.sampled_from(["\r\n", "\n", "\u2028", "\0", "Bcc: x@y.z", "=?utf-8?q?=0A?=", "é" * 300])
        | st.text(max_size=5)
    ).map("".join)
)
def test_users_text_cannot_add_or_break_a_header(text):
    mail = built(note(subject=text, headers={"X-Rally-Game": text}, in_reply_to=text))
    assert set(mail) - {"References", "In-Reply-To"} == {*built(note()), "X-Rally-Game"}
    assert "\n" not in mail["Subject"]
    assert len(mail["Subject"].strip()) <= letters.MAX_SUBJECT


@pytest.mark.parametrize("name", ["Bcc", "reply-to", "Content-Type", "X: y"])
def test_a_letter_cannot_set_the_mailrooms_own_headers(name):
    with pytest.raises(ValueError, match="may not set"):
        built(note(headers={name: "x"}))
