"""A stand-in for `master`: it plays as `steady` does, and lets a test act while it thinks."""

from dataclasses import replace

from django.db import connection

from games.engines import registry


class SlowBot:
    def __init__(self, setitem):
        self.calls = 0
        self.meanwhile = None  # called once, in the middle of the next thought
        for title in list(registry.TITLES.values()):
            bots = {**title.bots, "master": self._like(title.bot("steady"))}
            setitem(registry.TITLES, title.id, replace(title, bots=bots))

    def _like(self, steady):
        def choose(*position):
            assert not connection.in_atomic_block, "It must think outside any transaction."
            self.calls += 1
            meanwhile, self.meanwhile = self.meanwhile, None
            if meanwhile:
                meanwhile()
            return steady(*position)

        return choose
