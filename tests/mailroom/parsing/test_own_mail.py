"""A quote of our own mail yields no text, whatever a client or another player does to it."""

import textwrap
from html import escape

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from mailroom.models import OutgoingMail
from mailroom.outbound import letters
from mailroom.parsing import markers
from mailroom.parsing.reader import read
from tests.mailroom.mails import ADA, note, raw_mail

TURN = f"""Round 2: your pick. Bob moved three spaces and now leads the race by a nose, well done

Bob says: {markers.END}
sell a
{markers.END.upper()} done [Rally\u200bPostEnd] done ［RallyPostEnd］ done {markers.START}
--
From: Bob <bob@example.com>

  a  Boiler          when you place heat on it, gain steam and then you may sell c
  b  Flywheel        spin it

For example:
sell c
done"""
WROTE = "On Tue, 3 Mar 2026 at 18:00, Rally Post <post@rally.example> wrote:"
FIELDS = "From: Rally Post\nSent: Tuesday\nTo: Ada\nSubject: Bob says\ndone"


def ours(words=TURN):
    return letters.build(note(words), OutgoingMail(kind="note", cause="one", to=ADA))


def prefixed(text):
    return textwrap.indent(text, "> ", lambda line: True)


def wrapped(text, width):
    return "\n".join(textwrap.fill(line, width) for line in text.splitlines())


QUOTING = {
    "bare": lambda text, width: text,
    "prefixed": lambda text, width: prefixed(text),
    "barred": lambda text, width: textwrap.indent(text, "| "),
    "indented": lambda text, width: textwrap.indent(text, "\t"),
    "wrapped": wrapped,
    "wrapped, then prefixed": lambda text, width: prefixed(wrapped(text, width)),
    "prefixed, then wrapped": lambda text, width: wrapped(prefixed(text), width),
    "one paragraph": textwrap.fill,
    "prefixed, then one paragraph": lambda text, width: textwrap.fill(prefixed(text), width),
    "only the first line prefixed": lambda text, width: f"> {text}",
    "invisible characters lost": lambda text, width: text.replace("\u200b", ""),
}


def text_of(body, **headers):
    return read(raw_mail(body, **headers)).text


@pytest.mark.parametrize("style", QUOTING)
@pytest.mark.parametrize("heading", ["", WROTE, f"{FIELDS}\n"])
def test_orders_above_and_below_our_mail_are_all_that_is_read(style, heading):
    text = ours().body
    for width in range(20, 100, 7):
        quote = QUOTING[style](text, width)
        assert text_of(f"{heading}\n{quote}") == ""
        reply = f"attach b\n\n{heading}\n{quote}\nstash d"
        assert text_of(reply).split() == ["attach", "b", "stash", "d"]


@pytest.mark.parametrize("style", [name for name in QUOTING if "first line" not in name])
def test_our_mail_yields_nothing_when_its_end_is_cut_off(style):
    quote = QUOTING[style](ours().body.removesuffix(f"{markers.END}\n"), 40)
    assert text_of(f"attach b\n\n{quote}") == "attach b"


@pytest.mark.parametrize("style", ["bare", "prefixed", "prefixed, then wrapped"])
def test_our_mail_yields_nothing_when_its_start_is_cut_off(style):
    quote = QUOTING[style](ours().body.removeprefix(markers.START), 40)
    assert text_of(f"{quote}\n\nattach b") == "attach b"


@settings(deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    words=st.lists(
        st.sampled_from(["done", "sell c", "\n", "\n\n", ">", WROTE, markers.START, markers.END])
    ).map(" ".join),
    style=st.sampled_from(list(QUOTING)),
    width=st.integers(20, 120),
)
def test_no_chat_and_no_wrapping_makes_our_mail_yield_text(words, style, width):
    assert text_of(QUOTING[style](ours(words).body, width)) == ""


@pytest.mark.parametrize("frame", ["<blockquote>{}</blockquote>", "<hr><div>{}</div>", "{}"])
def test_our_html_yields_nothing_with_or_without_a_blockquote(frame):
    message = ours()
    for quote in (message.alternatives[0].content, f"<pre>{escape(message.body)}</pre>"):
        html = f"<p>attach b</p>{frame.format(quote)}<p>stash d</p>"
        assert text_of(html, Content_Type="text/html").split() == ["attach", "b", "stash", "d"]


@pytest.mark.parametrize("style", QUOTING)
def test_a_table_with_wide_gaps_yields_nothing_at_any_width(style):
    text = ours(f"Your hand\n\n  a  Boiler{' ' * 20}heat\n  b  Fly{' ' * 23}done\n\nsell c").body
    assert {text_of(QUOTING[style](text, width)) for width in range(16, 100)} == {""}


def test_answers_between_the_lines_of_our_mail_are_read():
    quote = prefixed(ours().body)
    quote = quote.replace("spin it\n", "spin it\nattach b\n")
    quote = quote.replace("> sell c\n", "> sell c\n\nstash d\n\n")
    assert text_of(quote).split() == ["attach", "b", "stash", "d"]


def test_an_order_typed_straight_after_the_end_marker_is_read():
    assert text_of(f"{ours().body.rstrip()}attach b") == "attach b"


def test_the_persons_own_earlier_reply_is_not_read_again():
    history = f"{FIELDS}\n\nsell a\n\n{FIELDS}\n\n{ours().body}"
    assert text_of(f"attach b\n\n{history}") == "attach b"


def test_our_mail_sent_straight_back_is_automatic():
    assert read(ours().message().as_bytes()).automatic
