"""Play games through HTTP and SMTP while things go wrong, and then check that nothing was lost."""

import json
import re
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from random import Random
from threading import Event, Thread
from typing import NamedTuple

from tests.faults import rigging
from tests.faults.faults import Faults
from tests.faults.tables import BY_MAIL, ON_WEB, Table

AT_ONCE, SPARE = 8, 12
_LAST_LINE = re.compile(r"^  .*\n([\w.]+)(?=:|$)", re.MULTILINE)  # of a traceback
# `get_or_create` catches this, but a failure of its insert is logged with it. That one is checked.
_CAUGHT = re.compile(r"^[\w.]+DoesNotExist:.*\n(?=\nDuring handling of the above)", re.MULTILINE)
_OF_A_LOST_SERVER = re.compile(
    r"Operational|Interface|Connection|Timeout|Shutdown|BrokenPipe|SMTPServerDisconnected"
)


class Findings(NamedTuple):
    problems: list
    faults: Counter
    games: int
    orders: int
    mails: int


def environment(sink, rounds=""):
    return {
        "DJANGO_SETTINGS_MODULE": "tests.faults.settings",
        "EMAIL_URL": sink.url,
        "RALLY_SWEEP_SECONDS": 1,
        rigging.ROUNDS: rounds,
    }


def run(site, sink, *, games, seed, every, **servers):
    """A fault follows each `every` acknowledged orders. The site must be running.

    If the games run out before every fault has come about, a few more are played.
    """
    people = _inside(site, f"make_players({games + SPARE})")
    tables = [Table(site, number, *keys, seed) for number, keys in enumerate(people)]
    rng, done, turn, over = Random(seed), Counter(), [], Event()
    faults = Faults(site, sink, tables, rng, **servers).by_name()

    def orders():
        return sum(len(table.acknowledged) for table in tables)

    def missed():
        return [name for name in faults if not done[name]]

    Thread(target=_hand_out_mail, args=(sink, tables, over), daemon=True).start()
    with ThreadPoolExecutor(AT_ONCE) as players:
        playing, due = [players.submit(table.play) for table in tables[:games]], every
        try:
            while (live := sum(not game.done() for game in playing)) and not _failures(playing):
                if live < 3 and missed() and len(playing) < len(tables):
                    playing.append(players.submit(tables[len(playing)].play))
                if orders() >= due:
                    kinds = missed() or list(faults)
                    turn = turn or rng.sample(kinds, len(kinds))
                    name = turn.pop()
                    done[name] += faults[name]() is not False
                    due = orders() + every
                time.sleep(0.05)
            failures = _failures(playing)
        finally:
            over.set()
            for table in tables:
                table.called_off = True
    played = tables[: len(playing)]
    mails = sum(len(table.turn_mails) for table in played)
    problems = failures or list(_problems(site, played))
    problems += [f"Never came about: {name}" for name in missed()]
    return Findings(problems, done, len(played), orders(), mails)


def _failures(playing):
    return [repr(game.exception()) for game in playing if game.done() and game.exception()]


def _hand_out_mail(sink, tables, over):
    by_address = {table.address: table for table in tables}
    while not over.wait(0.05):
        for mail in sink.drain():
            if table := by_address.get(mail["To"]):
                table.mailbox.put(mail)


def _problems(site, tables):
    (folder := site.folder / "records").mkdir()
    for table in tables:
        (folder / f"{table.name}.json").write_text(json.dumps(table.record))
    found = _inside(site, "audit()")
    channels = {tuple(where): channel for *where, channel in found["orders"]}
    turns = {(game, seat): count for game, seat, count in found["turns"]}
    yield from (f"Set aside: {why}" for why in found["set aside"])
    yield from (f"A player paid for the site's trouble: {how}" for how in found["blamed"])
    for error in set(_LAST_LINE.findall(_CAUGHT.sub("", site.log()))):
        if not _OF_A_LOST_SERVER.search(error):
            yield f"Logged: {error}"
    for table in tables:
        chat = [text for game, text in found["said"] if game == table.id]
        if sorted(chat) != sorted(table.said):
            yield f"{table.name}: said {table.said}, but holds {chat}."
        if "to the same result" not in (said := found["verified"][table.name]):
            yield f"{table.name}: {said}"
        yield from (f"{table.name}: {problem}" for problem in _of_table(table, channels, turns))


def _of_table(table, channels, turns):
    recorded = {
        (number, int(seat)): steps
        for number, phase in enumerate(table.record["phases"], 1)
        for seat, steps in phase["orders"].items()
    }
    for (phase, seat), (channel, lines) in table.acknowledged.items():
        kept = channels.get((table.id, phase, seat)), recorded.get((phase, seat), [])[: len(lines)]
        if phase and kept != (channel, lines):
            yield f"phase {phase} acknowledged {lines} by {channel}, but holds {kept}."
    for seat in (ON_WEB, BY_MAIL):
        # Resolving counts each person's turn, so a phase resolved twice would count it twice.
        if (made := sum(s == seat for _, s in recorded)) != turns[table.id, seat]:
            yield f"seat {seat} made {made} turns, but {turns[table.id, seat]} were resolved."
    for phase in (phase for phase, seat in recorded if seat == BY_MAIL):
        # A mail may come twice, but only as the same message.
        if len(table.turn_mails[phase]) != 1:
            yield f"phase {phase} had {len(table.turn_mails[phase])} different turn mails."


def _inside(site, call):
    done = site.rally(
        "shell", "--no-imports", "-c", f"from tests.faults import inside; inside.{call}"
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)
