"""Run in `rally shell`: a backup that stops half way until a game has moved on."""

import os

from django.core.management import call_command

from operations.backups import sql
from tests.support.servers import wait_for


def run(file, paused, resumed):
    read = sql.read

    def read_late(model):
        if model._meta.db_table == "games_hand":  # After its game, and before its phase.
            open(paused, "w").close()
            wait_for(lambda: os.path.exists(resumed), "the game to move on")
        return read(model)

    sql.read = read_late
    call_command("backup", file)
