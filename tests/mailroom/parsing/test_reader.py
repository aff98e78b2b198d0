"""Replies laid out as mail clients lay them out, quoting mail that has none of our markers."""

from email.message import EmailMessage

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mailroom.parsing import mime
from mailroom.parsing.reader import read
from tests.mailroom.mails import raw_mail

ORDERS = "attach b\nuse h2 on ion"
US = "Rally Post <post@rally.example>"
WROTE = f"On Tue, 3 Mar 2026 at 18:00, {US} wrote:"
FIELDS = f"From: {US}\nSent: 03 March 2026 18:00\nTo: Ada\nSubject: Round 1"

TEXT_LAYOUTS = {
    "above": f"{ORDERS}\n\n{WROTE}\n\n> sell c\n",
    "below": f"{WROTE}\n> sell c\n{ORDERS}",
    "between": f"{WROTE}\n> Pick:\nattach b\n> sell c\nuse h2 on ion\n>> done",
    "wrapped attribution": f"{ORDERS}\nOn Tue, Mar 3, 2026 at 6:00\u202fPM Rally Post <\n"
    "post@rally.example> wrote:\n\n> sell c",
    "lone verb": f"{ORDERS}\nOn Tue, Mar 3, 2026 at 6:00 PM {US}\nwrote:\n> sell c",
    "undated attribution": f"{ORDERS}\nRally Post wrote:\n> sell c",
    "german": f"{ORDERS}\n\n{US} schrieb am Di., 3. März 2026,\n18:00:\n\n> sell c",
    "french": f"{ORDERS}\n\nLe 3 mars 2026 à 18:00, Rally Post a écrit\u00a0:\n\n> sell c",
    "japanese": f"{ORDERS}\n\n2026年3月3日(火) 18:00 {US}:\n\n> sell c",
    "attribution with no prefix": f"{ORDERS}\n\n{WROTE}\n\nsell c",
    "header block": f"{ORDERS}\n\n{'_' * 32}\n{FIELDS}\n\nsell c",
    "banner": f"{ORDERS}\n-----Original Message-----\n{FIELDS}\n\nsell c",
    "banner over a prefixed quote": f"--- Original Message ---\n{FIELDS}\n\n> sell c\n\n{ORDERS}",
    "unlisted language": f"{ORDERS}\n\nFeladó: {US}\nElküldve: 2026. március 3. 18:00\n"
    "Címzett: Ada\nTárgy: Round 1\n\nsell c",
    "signature": f"{ORDERS}\n\n-- \nAda\nscrap dealer\n\n{WROTE}\n> sell c",
    "orders below a signed top": f"-- \nAda\n\n{WROTE}\n> sell c\n\n{ORDERS}",
    "phone": f"{ORDERS}\n\nSent from my phone\n\n> {WROTE}\n> sell c",
    "formal sign-off": f"{ORDERS}\n\nKind regards,\n\nA. Lovelace\nScrap Metals Ltd",
    "legal footer": f"{ORDERS}\nThis e-mail and its attachments are\nconfidential. Do not\n"
    "sell a\ncopy.",
    "odd spaces": "\ufeffattach\u00a0b\r\nuse h2 on ion\u200b",
}
HTML_LAYOUTS = {
    "blockquote": "<div>attach b</div><div>use h2\n on <b>ion</b></div><br>"
    "<div>On 3 Mar 2026, Rally Post wrote:<br></div><blockquote><p>sell c</p></blockquote>",
    "below a whole document": "<html><body><blockquote><html><head><title>done</title></head>"
    "<body>sell c</body></html></blockquote>attach b<br>use h2 on ion</body></html>",
    "header block": "<style>p {}</style><p>attach&nbsp;b</p><p>use h2 on ion</p><hr>"
    "<div><b>From:</b> Rally Post<br><b>Sent:</b> Tuesday<br><b>To:</b> Ada</div><p>sell c</p>",
    "quoted by class": "attach b<br>use h2 on ion<div class='yahoo_quoted'>sell c</div>",
    "signature": "attach b<div>use h2 on ion</div><div class='gmail_signature'>scrap dealer</div>",
    "preformatted": f"<pre>{ORDERS}\n&gt; sell c</pre><!-- done --><script>done</script>",
    "nested past the limit": "attach b<br>use h2 on ion" + "<b></i>" * 100_000 + "done",
    "long": f"<p title='{'é' * 9_000}'>attach b</p>{' ' * 9_000}<p>use h2 on ion</p>",
    "deeply nested": "<div>" * 500 + "attach b<br>use h2 on ion",
}


@pytest.mark.parametrize("layout", TEXT_LAYOUTS)
def test_only_the_persons_words_are_read_from_text(layout):
    assert read(raw_mail(TEXT_LAYOUTS[layout])).text == ORDERS


@pytest.mark.parametrize("layout", HTML_LAYOUTS)
def test_only_the_persons_words_are_read_from_html(layout):
    assert read(raw_mail(HTML_LAYOUTS[layout], Content_Type="text/html")).text == ORDERS


@pytest.mark.parametrize(
    "words",
    [
        "Hi all,\n\nattach b\n\nBack on Monday!\nAda",
        "say see you on 3 March 2026 at 18:00",
        "From: the beach\nattach b",
        "My orders:\nattach b",
        "Thanks!\nattach b",
        "Best wishes\nattach b",
        "This message has my orders\nattach b",
    ],
)
def test_prose_is_left_in(words):
    assert read(raw_mail(f"{words}\n{WROTE}\n> sell c")).text == words


@pytest.mark.parametrize(
    ("delsp", "body"),
    [
        ("no", "attach b\r\nuse h2 \r\non ion\r\n> sell \r\n> c\r\n-- \r\nAda"),
        ("yes", "> sell c \r\nattach b\r\nuse h2 on i \r\non"),
    ],
)
def test_flowed_lines_are_joined_within_one_depth_of_quoting(delsp, body):
    mail = raw_mail(body, Content_Type=f"text/plain; format=Flowed; delsp={delsp}")
    assert read(mail).text == ORDERS


@pytest.mark.parametrize(
    ("label", "encoding", "words"),
    [
        ("koi8-r", "koi8-r", "say привет"),
        ("iso-2022-jp", "iso-2022-jp", "say こんにちは"),
        ("utf-16", "utf-16", "say é"),
        ("iso-8859-1", "cp1252", "say it’s"),
        ("us-ascii", "utf-8", "say é"),
        ("x-unheard-of", "utf-8", "say é"),
        ("unknown-8bit", "cp1252", "say é"),
        ("base64", "utf-8", "say é"),
    ],
)
def test_text_is_read_in_any_charset_even_a_wrong_or_unknown_one(label, encoding, words):
    mail = raw_mail(words.encode(encoding), Content_Type=f"text/plain; charset={label}")
    assert read(mail).text == words


def test_the_lines_under_the_writers_name_are_a_signature_but_an_afterthought_is_not():
    mail = raw_mail("attach b\nCheers\nAda\nScrap dealer\n\ndone", From="Ada King <a@b.test>")
    assert read(mail).text.splitlines() == ["attach b", "Cheers", "Ada", "done"]


@pytest.mark.parametrize("html", ["<p>sell c</p>", "<p>attach b</p>", f"<p>{ORDERS}</p>"])
def test_html_that_the_text_part_does_not_bear_out_is_not_read(html):
    mail = EmailMessage()
    mail.set_content(ORDERS)
    mail.add_alternative(html, subtype="html")
    assert read(mail.as_bytes()).text == ORDERS


@pytest.mark.parametrize(
    ("encoding", "body"),
    [("base64 ", "c2F5IG9sw6k= \r\n"), ("Quoted-Printable\t", "say o= \r\nl=C3=A9 \r\n")],
)
def test_spaces_added_to_the_ends_of_lines_do_not_spoil_an_encoding(encoding, body):
    assert read(raw_mail(body, Content_Transfer_Encoding=encoding)).text == "say olé"


def test_html_is_read_when_the_text_part_is_blank():
    mail = EmailMessage()
    mail.set_content(" ")
    mail.add_alternative("<p>attach b</p>", subtype="html")
    assert read(mail.as_bytes()).text == "attach b"


def test_text_on_both_sides_of_a_photo_is_read_but_attachments_are_not():
    attached = EmailMessage()
    attached.set_content("sell c")
    mail = EmailMessage()
    mail.set_content("attach b")
    mail.add_attachment(b"\xff\xd8", maintype="image", subtype="jpeg", disposition="inline")
    mail.add_attachment("use h2 on ion", disposition="inline")
    mail.add_attachment("done", filename="notes.txt")
    mail.add_attachment(attached, disposition="inline")
    assert read(mail.as_bytes()).text == "attach b\n\nuse h2 on ion"


@pytest.mark.parametrize(
    ("header", "name", "address"),
    [
        ("Lovelace, Ada <ADA@example.com>", "Lovelace, Ada", "ada@example.com"),
        ('"<bob@example.com>" <ada@example.com>', "<bob@example.com>", "ada@example.com"),
        ("ada@example.com (Ada <bob@example.com>)", "", "ada@example.com"),
        ("Zoë <zoe@example.com>", "Zoë", "zoe@example.com"),
        ("nobody", "", ""),
        (None, "", ""),
    ],
)
def test_the_sender_is_the_address_and_never_part_of_the_name(header, name, address):
    reading = read(raw_mail(From=header))
    assert (reading.sender_name, reading.sender) == (name, address)


@pytest.mark.parametrize(
    "headers",
    [
        {"Auto_Submitted": "auto-replied (vacation)"},
        {"Return_Path": "<>"},
        {"From": "MAILER-DAEMON@example.com"},
        {"From": "Mail System <postmaster@example.com>"},
        {"Content_Type": "multipart/report; boundary=b"},
        {"Precedence": "Bulk"},
        {"X_Autoreply": "yes"},
        {"List_Id": "<club.example.com>"},
        {"X_Rally_Kind": "turn"},
        {"Subject": "Automatic reply: Round 1"},
        {"Subject": "=?utf-8?q?R=C3=A9ponse_automatique?= : Round 1"},
    ],
    ids=str,
)
def test_a_machines_mail_is_automatic_and_has_no_text(headers):
    reading = read(raw_mail(**headers))
    assert (reading.automatic, reading.text) == (True, "")


@pytest.mark.parametrize(
    "headers",
    [{"Auto_Submitted": "no"}, {"Subject": "Re: Out of office cup"}, {"Subject": "auto"}],
    ids=str,
)
def test_a_persons_mail_is_not_automatic(headers):
    assert not read(raw_mail(**headers)).automatic


def nested(depth):
    opening = "Content-Type: multipart/mixed; boundary=b{0}x\n\n--b{0}x\n"
    return ("".join(map(opening.format, range(depth))) + "\nattach b").encode()


@pytest.mark.parametrize(
    ("make", "excess"),
    [
        (lambda: bytes(mime.MAX_BYTES + 1), "36 MB"),
        (lambda: b"\r" * (mime.MAX_LINES + 1), "lines"),
        (lambda: raw_mail("x" * (mime.MAX_TEXT_BYTES + 1)), "of text"),
        (lambda: nested(5_000), "nested"),
        (lambda: nested(1) + b"\n--b0x\n\n" * 5_000, "200 parts"),
        (lambda: b"Content-Type: message/rfc822\n\n" * 5_000, "nested"),
        (lambda: b"Received: x\n" * 5_000, "headers"),
        (lambda: raw_mail(Content_Type="text/plain" + ";" * 5_000), "content header"),
    ],
)
def test_a_mail_past_a_limit_is_refused_by_name(make, excess):
    with pytest.raises(mime.OverLimit, match=excess):
        read(make())


def test_a_mail_at_the_nesting_limit_is_read():
    assert read(nested(mime.MAX_DEPTH)).text == "attach b"


FRAGMENTS = [
    *(b"\n", b"\n\n", b"\r", b"\0", b"\xff", b"> ", b"--b\n", b"--b--\n", b"; ", b'"', b"(", b"<"),
    *(b"\nFrom: ", b"\nDate: ", b"\nSubject: ", b"=?x?b?a?=", b"=?utf-7?q?+2AA-?=", b"1 Jan 1 0:0"),
    *(b"\nContent-Type: text/html", b"\nContent-Type: multipart/alternative; boundary=b"),
    *(b"; charset=", b"; charset*=x'y'z", b"; boundary*0=a; boundary*=b", b"; format=flowed"),
    *(b"\nContent-Transfer-Encoding: ", b"base64", b"uuencode", b"utf-7", b"+2AA-", b"&#0;"),
    *(b"<blockquote>", b"</div>", b"[RallyPost]", b"[RallyPostEnd]", WROTE.encode()),
]


@settings(deadline=None, max_examples=400, derandomize=True)
@given(st.lists(st.sampled_from(FRAGMENTS) | st.binary(max_size=4), max_size=40).map(b"".join))
def test_any_bytes_give_a_reading_that_a_database_can_store(junk):
    reading = read(b"X-Test: 1" + junk)
    assert b"\0" not in f"{reading.text}{reading.sender}{reading.sender_name}".encode()


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        ("cp932", "say 今日はいい天気ですね。よろしくお願いします"),
        ("gbk", "say 祝大家好运"),
        ("cp1251", "say всем удачи"),
    ],
)
def test_text_with_no_charset_is_read_in_the_one_detected(encoding, words):
    assert read(raw_mail(words.encode(encoding))).text == words


def test_an_order_pasted_with_a_terminals_colour_codes_is_read():
    mail = raw_mail("\x1b[32mattach b\x1b[0m", Content_Type="text/plain; charset=utf-8")
    assert read(mail).text == "attach b"
