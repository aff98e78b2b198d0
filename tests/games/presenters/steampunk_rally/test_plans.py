"""Plans by mail: by link, by number, edited and tried, and what they save in replies."""

import re
from collections import Counter
from statistics import median

import pytest

from games.presenters.steampunk_rally.email import body
from tests.games.presenters.steampunk_rally.mails import links
from tests.support.people import seat_up
from tests.support.replying import offered, text_of


def plans(mail):
    """Each plan's number, with the lines of the link that edits it."""
    bodies = [body for label, body in links(mail) if label == "Edit its orders"]
    numbers = re.findall(r'^\* "plan (\d)" - ', text_of(mail), re.MULTILINE)
    return {int(n): body.split("; ") for n, body in zip(numbers, bodies, strict=True)}


def test_a_plans_link_holds_the_lines_that_status_shows_and_is_a_whole_turn(ada, race):
    mail = ada.reply("status")
    shown = plans(mail)
    bodies = {label: body for label, body in links(mail) if "plan" in label}
    assert bodies == {f"Take plan {number}": f"plan {number}" for number in shown}
    certain = ["; ".join(x for x in lines if "plan" not in x) for lines in shown.values()]
    assert re.findall(r'Its orders: "(.*)"', text_of(mail)) == certain
    assert re.search(r'"plan 1" - Safe.*to go\. Loses no part\.', text_of(mail))
    receipt = ada.reply("\n".join(shown[1]))
    assert "your turn is in" in receipt["Subject"]
    assert plans(receipt) == {}


def test_a_receipt_offers_plans_that_go_on_from_my_own_steps(ada, race):
    receipt = ada.reply("bulb electricity")
    assert "Not in yet" in receipt["Subject"]
    assert plans(receipt)
    assert not any(line.startswith("bulb") for lines in plans(receipt).values() for line in lines)
    assert "your turn is in" in ada.reply("Plan fast.")["Subject"]


def test_trying_a_plan_shows_its_steps_and_changes_nothing(ada, race):
    before, turn = ada.sees(race), ada.mail("turn")
    receipt = ada.reply("try\nplan 2")
    assert "ONLY A TRIAL" in text_of(receipt)
    assert (ada.sees(race), plans(receipt)) == (before, plans(turn))


def test_the_page_and_the_api_make_no_plans(ada, race, monkeypatch):
    made = []
    monkeypatch.setattr(body, "plans", lambda seat: made.append(seat) or [])
    assert ada.browser.get(race.get_absolute_url()).status_code == 200
    assert ada.sees(race)["waiting_on_me"]
    assert not made
    ada.reply("status")
    assert len(made) == 1


def race_reply(mail, round_number):
    """By turns: a plan's link, a plan's name, and typing up to a roll before taking a plan."""
    shown = plans(mail)
    if mail["X-Rally-Kind"] == "receipt" or round_number % 3 == 0:
        return "Plan fast."
    if round_number % 3 == 1:
        return dict(links(mail))[f"Take plan {max(shown)}"]
    return "\n".join(line for line in shown[min(shown)] if not line.startswith("plan"))


@pytest.mark.slow(reason="whole games")
def test_six_rounds_by_mail_take_a_median_of_at_most_two_replies_a_race(ada):
    seat_up(ada, "steady")
    replies, typed = Counter(), Counter()
    while (mail := ada.mail())["X-Rally-Kind"] != "result" and " R7 " not in mail["Subject"]:
        assert not re.search("Refused|Could not read", text_of(mail))
        if race := re.search(r" R(\d+) race:", mail["Subject"]):
            replies[race[1]] += 1
            text = race_reply(mail, int(race[1]))
        elif "PICK ONE" in text_of(mail):
            wanted = "Attach" if re.search("pick [13]", mail["Subject"]) else "dice"
            text = max(links(mail), key=lambda link: wanted in link[0])[1]
        else:
            text = "done" if "done" in offered(mail) else offered(mail)[0]
        typed.update(line.split()[0].lower() for line in re.split("\n|; ", text))
        ada.reply(text)
    assert len(replies) >= 5
    assert median(replies.values()) <= 2, replies
    assert typed.keys() >= {"plan", "bulb", "attach", "sell"}
    assert "auto" not in typed
