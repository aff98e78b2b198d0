"""An express turn is one sitting: each reply is answered at once with the next question."""

import json
import re
from collections import Counter
from random import Random
from statistics import median

import pytest
from django.core.management import call_command

from accounts import preferences
from games import stored
from games.engines.core import snapshots
from games.engines.core.contract import Done
from games.engines.steampunk_rally.rules import steps
from games.engines.steampunk_rally.rules.state import Activation
from games.engines.steampunk_rally.title import TITLE
from games.models import Game, Order
from games.notices.notify import QUESTIONS_A_TURN
from tests.games.presenters.steampunk_rally.mails import links
from tests.support.envelopes import spend
from tests.support.people import play_until
from tests.support.replying import html_of, text_of

EXPRESS = {"express": "on"}
WHOLE = EXPRESS | {"edition": "atomic", "events": "on", "projects": "on", "placing": "on"}
SELL_ALL = "sell a dice; sell b dice; sell c cogs; sell d cogs"


def at_round_1(ada, bea, options=EXPRESS):
    game = ada.host(bea, "steady", "steady", options=options)
    bea.api("POST", f"games/{game.pk}/join")
    play_until(game, [ada, bea], "R1 turn")
    return game


@pytest.fixture
def game(ada, bea):
    return at_round_1(ada, bea)


def turn_of(game, one):
    game.refresh_from_db()
    hand = next(hand for hand in stored.current_hands(game) if hand.seat.player == one.player)
    return stored.turn(game, stored.state(game, stored.current_phase(game)), hand)


def change(game, how):
    phase = game.phases.get(number=game.phase_number)
    how(state := stored.state(game, phase))
    phase.state = snapshots.dump(TITLE, state)
    phase.save()


def button(mail, label):
    return next(body for text, body in links(mail) if label in text)


def test_the_turn_mail_says_what_was_drafted_and_holds_a_whole_turn(ada, game):
    turn, mail = turn_of(game, ada), ada.mail("turn")
    own, cards = turn.engine.observe(turn.state, 0).own, turn.engine.content.cards
    opening, _, rest = text_of(mail).partition("BUILD WITH YOUR CARDS")
    assert all(cards[card].name in opening for card in (*own.hand, *own.missed))
    coming = [cards[card].name for hand in own.coming for card in hand.cards.values()]
    assert re.findall(r"\b[E-P] ([^,.]+)", rest.partition("IN A HURRY?")[2])[:12] == coming
    assert not any("done" in body for _, body in links(mail))
    assert "your turn is in" in ada.reply(button(mail, "Fast"))["Subject"]


def test_ok_answers_each_question_with_what_its_button_writes(ada, game):
    mail = ada.mail("turn")
    for heading, label in (("BUILD", "and roll"), ("RACE", "Take plan"), ("RANK", "this ranking")):
        assert f"\n{heading}" in text_of(mail)
        expected = turn_of(game, ada)
        orders = [expected.engine.parse(line) for line in button(mail, label).split("; ")]
        for order in orders:
            expected.apply(order, Random(0))
        mail = ada.reply("OK, thanks!\nAda")
        assert turn_of(game, ada).steps[: len(expected.steps)] == expected.steps
    assert "your turn is in" in mail["Subject"]


def test_a_newcomer_is_taught_each_stage_as_it_comes(ada, game):
    texts = [
        text_of(mail) for mail in (ada.mail(), ada.reply(f"{SELL_ALL}; roll"), ada.reply("done"))
    ]
    for text, lesson in zip(texts, ("A TURN", "THE RACE", "RANKING"), strict=True):
        assert re.findall(r"HOW (.*) WORKS", text) == [lesson]


def test_no_button_of_an_earlier_mail_changes_the_build_or_hands_the_turn_in(ada, game):
    first = ada.mail("turn")
    ada.reply(f"{SELL_ALL}; roll")
    rolled = turn_of(game, ada).steps
    for _, body in links(first):
        if not body.startswith("plan"):
            assert "\nRACE\n" in text_of(ada.reply(body, first))
    assert turn_of(game, ada).steps == rolled


@pytest.mark.parametrize("text", ["ok", "done"])
def test_a_reply_that_is_sent_twice_answers_one_question(ada, game, text):
    race = ada.reply(f"{SELL_ALL}; roll")
    ada.reply(text, race)
    again = text_of(ada.reply(text, race))
    assert "they counted once" in again
    assert "RANK YOUR NEXT CARDS" in again


def test_an_unfinished_ranking_says_how_it_will_be_filled(ada, game):
    text = text_of(ada.reply(f"{SELL_ALL}; roll; plan safe. I'd like H, then L"))
    assert "filled in what you did not name" in text
    [line] = re.findall(r'"(rank h l . . . .)"', text)
    ada.reply("done")
    assert turn_of(game, ada).steps[-2:] == [line, "done"]


def test_the_ranking_can_change_once_the_turn_is_in(ada, game):
    ada.reply("plan safe; rank e i j m n o")
    assert "your turn is in" in ada.reply("Actually I'd rather have G")["Subject"]
    assert '"rank g i j m n o"' in text_of(ada.reply("status"))


def test_with_aids_forbidden_no_mail_suggests_anything(ada, game):
    Game.objects.filter(pk=game.pk).update(aids=False)
    mails = [ada.reply(text) for text in ("status", "ok", SELL_ALL, "roll", "done")]
    for part in (part(mail) for mail in mails for part in (text_of, html_of)):
        assert not re.search(r"(?i)suggested|steady bot (?!\))|\bplan\b|hurry", part)
    assert "No order was found" in text_of(mails[1])
    assert button(mails[-1], "this ranking") == "rank e i j m n o"


def test_twins_are_suggested_under_their_own_letters(ada, game):
    def twins(state):
        card = next(card for card in state.decks["gold"] if state.decks["gold"].count(card) > 1)
        for place in (0, 2):
            state.decks["gold"].remove(card)
            state.discards["gold"].append(state.hands[0][place])
            state.hands[0][place] = card

    change(game, twins)
    build = button(ada.reply("status"), "and roll")
    assert sorted(re.findall(r"(?:attach|sell|stash) (\w)\b", build)) == list("abcd")
    assert "\nRACE\n" in text_of(ada.reply(build))


def test_a_card_that_reinforces_is_offered_for_a_rivals_attack(ada, game):
    cards = stored.engine(game).content.cards

    def hold(state):
        mending = (c for c in state.decks["boost"] if "reinforce" in str(cards[c].groups))
        state.racers[0].stash.append(card := next(c for c in mending if cards[c].timing == "any"))
        state.decks["boost"].remove(card)

    change(game, hold)
    race = ada.reply(f"{SELL_ALL}; roll")
    line = button(race, "if I am hit")
    assert f'"{line}"' in text_of(race)
    assert "if I am hit" not in text_of(race)
    assert "if that would save a part" in text_of(ada.reply(line))


def test_a_short_deck_is_asked_about_before_the_build(ada, game):
    def hoard(state):
        state.racers[0].stash += [state.decks["boost"].pop() for _ in range(6)]
        state.short_decks = ("boost",)

    change(game, hoard)
    asked = ada.reply("status")
    assert "GIVE BACK 2 BOOST CARDS" in text_of(asked)
    assert "BUILD WITH YOUR CARDS" in text_of(ada.reply(button(asked, "Send this")))


def test_an_events_question_is_answered_with_the_build(ada, bea):
    game = at_round_1(ada, bea, WHOLE | {"track": "machu-picchu"})
    due = (Activation("offering bowl", 1),)
    change(game, lambda state: setattr(state.racers[0], "due", due))
    asked = ada.reply("status")
    assert "Answer this before you roll" in text_of(asked)
    assert "choose " in button(asked, "and roll")
    assert "\nRACE\n" in text_of(ada.reply("ok"))


def test_weather_is_said_to_hold_for_the_next_round(ada, game):
    def weather(state):
        state.decks["boost"].remove("weather machine")
        state.discards["gold"].append(state.hands[0][0])
        state.hands[0][0] = "weather machine"

    change(game, weather)
    asked = ada.reply("status")
    assert all("holds for the next round" in part(asked) for part in (text_of, html_of))


@pytest.mark.parametrize("seats", [2, 8])
def test_the_setup_takes_two_buttons_or_one(ada, seats):
    bots = ["steady"] * (seats - 1)
    for labels in ([0, 0], [-1]):
        game = ada.host(*bots, options=WHOLE)
        for label in labels:
            ada.reply(links(ada.mail())[label][1])
        assert ada.sees(game)["phase"] == 2


def test_an_inventor_asked_for_before_the_start_is_dealt_to_that_seat(ada, bea, person, tmp_path):
    cy = person("Cy")
    game = ada.host(bea, cy, options=EXPRESS | {"length": "short"})
    assert "Kept for the start" in text_of(bea.reply("join\ninventor curie"))
    cy.reply("join")
    assert "RANK YOUR NEXT CARDS" in text_of(bea.mail("turn"))
    assert "Curie" not in text_of(ada.mail("turn")) + text_of(cy.mail("turn"))
    while not (seen := ada.sees(game))["result"]:
        for one in (ada, bea, cy):
            one.order(game, "auto", phase=seen["phase"], run=False)
        ada.worker.run(but="mailroom.")
    assert stored.state(game, game.phases.latest("number")).racers[1].inventor == "curie"
    record = tmp_path / "record.json"
    record.write_text(json.dumps(ada.api("GET", f"games/{game.pk}/record").json()))
    call_command("verify", str(record))


def test_neither_receipts_off_nor_a_spent_share_holds_a_question_back(ada, game, settings):
    settings.RALLY_MAIL_PER_DAY = 400
    preferences.set_receipts(ada.player, "off")
    spend(200)
    spend(100, to=ada.email)
    assert "\nRACE\n" in text_of(ada.reply(f"{SELL_ALL}; roll"))
    assert "RANK YOUR NEXT CARDS" in text_of(ada.reply("done"))
    before = len(ada.mails())
    for text in ("undo", "done") * QUESTIONS_A_TURN:
        ada.reply(text)
    assert len(ada.mails()) == before + QUESTIONS_A_TURN - 2


def test_a_digest_starts_each_turn_and_its_answer_carries_them_on(calendar, ada, bea):
    preferences.set_digest(ada.player, "13:00")
    games = [at_round_1(ada, bea), at_round_1(ada, bea, WHOLE)]
    calendar.wait(hours=1)
    mail = ada.mail("digest")
    for heading, label in (("BUILD", "and roll"), ("RACE", "Take plan"), ("RANK", "this ranking")):
        assert text_of(mail).count(f"\n{heading}") == 2
        bodies = {body.partition(":")[0]: body for text, body in links(mail) if label in text}
        assert bodies.keys() == {f"game {game.name}" for game in games}
        mail = ada.reply("\n".join(bodies.values()), mail)
    assert mail["Subject"] == "Your turn is in, in 2 games"


def test_a_half_made_turn_is_reminded_of_and_finished_from_where_it_stands(calendar, ada, bea):
    game = at_round_1(ada, bea)
    bea.order(game, "auto")
    ada.reply(f"{SELL_ALL}; roll; rank h")
    made = turn_of(game, ada).steps
    while ada.sees(game)["phase"] == 2:
        calendar.wait(hours=3)
    assert "\nRACE\n" in text_of(ada.mail("reminder"))
    order = Order.objects.get(hand__phase__game=game, hand__phase__number=2, hand__seat__number=0)
    assert order.steps[: len(made)] == made
    text = text_of(ada.mail("turn"))
    assert text.index("SO A BOT PLAYED") < text.index("You drafted")
    news = text.partition("SINCE YOUR LAST TURN")[2].partition("THE ROAD")[0]
    assert "gained" in news
    assert not re.search("attached|sold", news)


def typed(turn):
    """The steady bot's orders for all the dice in sight. If more are rolled, it waits for them."""
    trial, steady = turn.imagined(Random(0)), TITLE.bot("steady")
    while not trial.submitted:
        seen = trial.engine.observe(trial.state, trial.seat, trial.turn_state)
        track, start = trial.engine.content.track(seen.route), trial.turn_state.racer.space
        legal = trial.engine.choices(trial.state, trial.turn_state)
        step = steady(trial.engine, seen, legal, Random(0))
        if trial.fixed > turn.fixed and isinstance(step, (Done, *steps.HOUSEKEEPING)):
            break
        [made] = trial.apply(step, Random(0))
        # A pip added to every die hides which of them are the new ones.
        if isinstance(step, steps.Roll) or any(event.kind == "tuned" for event in made.events):
            break
        # Glaciers ask for a heat die, which may be among those not yet seen.
        entered = range(start + 1, trial.turn_state.racer.space + 1)
        if trial.fixed > turn.fixed and any(track[n].challenge == "glaciers" for n in entered):
            break
        pool = trial.turn_state.racer.pool
        unseen = Counter(die for e in made.events if e.rolls for die in e.facts[0].split())
        pool[:] = (Counter(pool) - unseen).elements()
    return trial.steps[len(turn.steps) :]


@pytest.mark.slow(reason="whole games")
def test_a_whole_game_in_typed_orders_takes_three_replies_a_round(ada):
    game = ada.host("steady", "steady", "steady", options=EXPRESS)
    replies = Counter()
    while (mail := ada.mail())["X-Rally-Kind"] != "result":
        assert not re.search("Refused|Could not read|Not saved", text_of(mail)), text_of(mail)
        replies[mail["X-Rally-Phase"]] += 1
        assert ada.reply("\n".join(typed(turn_of(game, ada))))["Message-ID"] != mail["Message-ID"]
    assert replies.pop("1") == 1
    assert len(replies) >= 5
    assert median(replies.values()) <= 3
    assert ada.sees(game)["result"]["by_the_rules"]


@pytest.mark.parametrize("cogs", [0, 9])
def test_what_the_mail_says_can_be_added_fits_its_suggested_build(ada, game, cogs):
    def clog(state):
        state.round, racer = 2, state.racers[0]
        state.hands[0] = ["flywheel", "foundry", "dynamo", "oil slick"]
        racer.cogs, racer.parts[1].dice = cogs, ["h6"]

    change(game, clog)
    text = text_of(ada.reply("attach flywheel"))
    build = re.search(r'or change it: "(.*); roll"', text)[1]
    offered = re.findall(r'^ +"(.*?)" - ', text.partition('"roll" you can add')[2], re.MULTILINE)
    assert offered or not cogs
    for line in offered:
        assert not ada.order(game, f"try; {build}; {line}").json()["refused"]


def test_an_answers_subject_names_its_question_unless_a_line_was_refused(ada, game):
    assert ada.reply("sell a dice")["Subject"].endswith(": now finish your build and roll")
    assert ada.reply("sell z dice")["Subject"].endswith(": Not in yet")
    assert ada.reply("ok")["Subject"].endswith(": now race with your dice")
    assert ada.reply("ok")["Subject"].endswith(": now rank your next cards")


def test_an_inventor_named_on_joining_brings_one_setup_mail(calendar, ada, bea, person):
    cy = person("Cy")
    ada.host(bea, cy, options=EXPRESS)
    bea.reply("join\ninventor curie")
    cy.reply("join\ninventor tesla")
    [mail] = [text for text in map(text_of, bea.mails()) if "RANK YOUR NEXT CARDS" in text]
    assert "You took the wheel as Marie Curie" in mail
    calendar.wait(minutes=1)
    assert "your turn is in" in bea.reply("ok")["Subject"]


def test_the_last_to_join_gets_one_mail_for_their_inventor_and_their_turn(ada, bea):
    ada.host(bea, options=EXPRESS)
    before = len(bea.mails())
    answer = bea.reply("join\ninventor curie or tesla or marconi")
    assert (len(bea.mails()), "You took the wheel" in text_of(answer)) == (before + 1, True)


def test_a_stored_die_is_said_to_be_rolled(ada, game):
    def store(state):
        state.racers[0].pool, state.racers[0].parts[0].stored = [], ["e"]

    change(game, store)
    mail = ada.reply("status")
    for part in (text_of(mail), html_of(mail)):
        assert "You have 1 electricity die in storage" in part
        assert "Stored dice are rolled when the Race starts." in part
    assert (
        "Stored dice are rolled when the Race starts."
        in ada.browser.get(game.get_absolute_url()).text
    )


def test_a_boost_in_the_hand_is_to_be_stashed_before_it_is_played(ada, game):
    def deal(state):
        state.round, state.hands[0][3] = 2, "grappling hook"

    change(game, deal)
    assert "(stash it first)" in text_of(ada.reply("status"))
    assert "Write 'stash grappling hook' first" in text_of(ada.reply("play grappling hook"))


def test_the_ranking_question_says_how_to_lose_another_part(ada, game):
    def damage(state):
        state.hands[0][0], state.racers[0].gauge = "flywheel", -1

    change(game, damage)
    ada.reply("attach a; sell b cogs; sell c cogs; sell d cogs; roll")
    text = text_of(ada.reply("done"))
    line = re.search('another part instead, write for example "(.*?)"', text)[1]
    after = text_of(ada.reply(line))
    assert f"will cost you {line.removeprefix('scrap ')}" in after.lower()
    assert f"will cost you {line.removeprefix('scrap ')}" not in text.lower()
