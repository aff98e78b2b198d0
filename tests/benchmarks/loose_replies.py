"""How many replies in a person's own words are played as they were meant.

python -m tests.benchmarks.loose_replies write SET FOLDER    # mails to answer, a file a position
python -m tests.benchmarks.loose_replies run [FILE] [--show]

FILE has a JSON object a line: `position` (a mail's file name), `text` (the reply) and `meant` (the
same turn in exact orders). The games are dealt from the positions' names, so a change to the cards
or the bots needs new replies. Each reply and its exact twin are sent through the inbox, and undone.
"""

import argparse
import json
import os
import re
from collections import Counter, defaultdict
from itertools import zip_longest
from pathlib import Path
from random import Random

import django

if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()

import msgspec
from django.db import transaction

from games import stored
from games.engines.core.turn import Turn
from games.models import Game
from mailroom.inbound import handling
from mailroom.models import Answer, OutgoingMail
from tests.benchmarks import mail_length
from tests.support.replying import text_of

REPLIES = Path(__file__).with_suffix(".jsonl")
TABLES = mail_length.TABLES | {"draft": {"title": "steam-works", "options": {"personas": "draft"}}}
GAMES = ("classic", "classic", "fusion", "works", "draft")
# The share of mails that are written out, by a word of their phase. Picks would swamp the rest.
SHARES = {"pick 4": 0.6, "pick": 0.25, "turn": 0.7}
# An answer given ahead. Without it the step is the same, and the question is asked.
_AHEAD = re.compile(r" layout \d+|(?<=^bulb) .*|(?<!build ), (?!.* with ).*")


def positions(worker, secrets, name):
    """Each mail that asks Sam for a move in a set's games, while it is still open."""
    for number, table in enumerate(GAMES, 1):
        tag = f"{name}-{number}"
        secrets.seed(tag)
        sam, bea = (mail_length.newcomer(who, tag, worker) for who in ("Sam", "Bea"))
        game = sam.host(bea, "steady", "steady", **TABLES[table])
        bea.reply("join")
        while Game.objects.get(pk=game.pk).status == Game.Status.RUNNING:
            game.refresh_from_db()
            if sam.sees(game)["waiting_on_me"]:
                yield f"{tag}-{game.phase_number:03}", sam, game
                if steps := _up_to_a_question(game):
                    sam.reply("\n".join(steps))
                    yield f"{tag}-{game.phase_number:03}q", sam, game
                sam.reply("auto")
            else:
                bea.order(game, "auto")


def _turn(game):
    hand = stored.current_hands(game)[0]
    return stored.turn(game, stored.state(game, hand.phase), hand)


def _up_to_a_question(game):
    turn = _turn(game)
    Turn.play_out(turn, turn.title.bot("steady"), Random(0))
    asked = (
        n for n, line in enumerate(turn.steps) if line.startswith(("choose", "layout", "keep"))
    )
    return turn.steps[: next(asked, 0)]


def _result(sam, game, text):
    """The turn as a reply leaves it: its steps, all that they changed, and the answer."""
    with transaction.atomic():
        Answer.objects.all().delete()
        sam.reply(text, run=False)
        handling.read_due()
        turn, seat = _turn(game), game.seats.get(number=0)
        turn_state = msgspec.to_builtins(turn.turn_state)
        wishes = tuple(turn_state.get("wishes", ())[:1])
        goods = turn_state["racer"] if "racer" in turn_state else turn_state["works"]
        goods.pop("scrap", None)
        for part in goods.get("parts", ()):
            part.get("dice", []).sort()
        queue = stored.queue(seat).turns
        answer = OutgoingMail.objects.latest("pk").facts.get("outcome", {})
        transaction.set_rollback(True)
    return turn, (goods, wishes, turn_state.get("tile"), len(queue), turn.submitted), answer


def verdict(sam, game, row):
    meant, wanted, exact_answer = _result(sam, game, row["meant"])
    played, got, answer = _result(sam, game, row["text"])
    if exact_answer.get("refused") or not exact_answer.get("applied"):
        return "not a legal turn", played, exact_answer
    if got == wanted:
        return "as meant", played, answer
    pairs = zip_longest(played.steps, meant.steps[: len(played.steps)], fillvalue="")
    begun = (
        all(mine in (its, _AHEAD.sub("", its)) for mine, its in pairs) or got[:-1] == wanted[:-1]
    )
    return "asked" if begun and not played.submitted else "misplayed", played, answer


def write(site, asked):
    asked.folder.mkdir(parents=True, exist_ok=True)
    for name, sam, game in positions(*site, asked.set):
        label = stored.current_phase(game).label
        share = next((share for word, share in SHARES.items() if word in label), 1)
        if name.endswith("q") or Random(name).random() < share:
            mail = sam.mail()
            text = f"Subject: {mail['Subject']}\n\n{text_of(mail)}"
            (asked.folder / f"{name}.txt").write_text(text, encoding="utf-8")


def run(site, asked):
    rows = defaultdict(list)
    for line in filter(None, asked.file.read_text(encoding="utf-8").splitlines()):
        row = json.loads(line)
        rows[row["position"]].append(row)
    counts = defaultdict(Counter)
    for name in sorted({position.partition("-")[0] for position in rows}):
        for position, sam, game in positions(*site, name):
            for row in rows[position]:
                word, played, answer = verdict(sam, game, row)
                counts[game.title][word] += 1
                if asked.show and word != "as meant":
                    print(f"{word.upper()} {position} {row['text']!r}\n  meant {row['meant']!r}")
                    print(f"  played {played.steps}, offered {answer.get('offered')}")
                    print(f"  {[(r['line'], r['message']) for r in answer.get('refused', ())]}")
    for title, found in [*counts.items(), ("both", sum(counts.values(), Counter()))]:
        invalid = found.pop("not a legal turn", 0)
        shares = (f"{word} {n} ({n / found.total():.1%})" for word, n in sorted(found.items()))
        print(
            f"{title}: {found.total()} replies: {', '.join(shares)}; {invalid} left out as illegal"
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    commands = parser.add_subparsers(required=True)
    writing, running = commands.add_parser("write"), commands.add_parser("run")
    writing.add_argument("set", help="a word with no hyphen, from which the games are dealt")
    writing.add_argument("folder", type=Path)
    writing.set_defaults(command=write)
    running.add_argument("file", type=Path, nargs="?", default=REPLIES)
    running.add_argument("--show", action="store_true", help="list each reply not played as meant")
    running.set_defaults(command=run)
    asked = parser.parse_args()
    asked.command(mail_length.start_site(), asked)


if __name__ == "__main__":
    main()
