"""A whole game over real SMTP in both directions, with nothing known but what the mails say."""

import smtplib
from collections import Counter

from tests.support.replying import answer, offered, text_of


def compose(mail, name):
    """Type orders from the text part. One die is placed per reply, and its receipt read."""
    lines, subject = offered(mail), mail["Subject"]

    def first(*starts):
        return next((line for start in starts for line in lines if line.startswith(start)), None)

    if mail["X-Rally-Kind"] == "invitation":
        return "Join"
    if "inventors" in subject:
        return f"Inventor {'Marconi' if name == 'ada' else 'Carver'}."
    if "pick 1" in subject and "PICK ONE" in text_of(mail):
        return first("attach", "sell a ").capitalize() + "."
    if "pick 4" in subject and "PICK ONE" in text_of(mail):
        return f"sell cogs\n{first('vent') or ''}\ndone"
    return first("choose", "sell a ", "bulb", "use", "discard") or "Done!"


def test_two_people_and_a_bot_play_a_whole_race_by_mail(start_site, mail_sink):
    site = start_site(EMAIL_URL=mail_sink.url)
    host = site.add_player("host@example.org", "Host")
    seats = [{"player": "ada@example.org"}, {"player": "bea@example.org"}, {"bot": "steady"}]
    _, game = site.api(host, "POST", "games", {"title": "steampunk-rally", "seats": seats})
    results, typed = {}, Counter()
    while len(results) < 2:
        mail = mail_sink.next()
        name, text = mail["To"].split("@")[0], text_of(mail)
        assert "Could not read" not in text
        assert "Refused" not in text or 'Refused "vent' in text
        if mail["X-Rally-Kind"] == "result":
            results[name] = text
        elif any(words in mail["Subject"] for words in ("invites", "your move", "Not in yet")):
            orders = compose(mail, name)
            typed.update(line.split()[0].lower() for line in orders.splitlines() if line)
            with smtplib.SMTP("127.0.0.1", site.smtp_port) as smtp:
                smtp.send_message(answer(mail, orders))
    assert all("RESULT\n1st: " in text for text in results.values())
    assert all(typed[verb] for verb in ("join", "attach", "sell", "bulb", "use", "vent"))
    _, record = site.api(host, "GET", f"games/{game['id']}/record")
    assert record["result"]["by_the_rules"]
