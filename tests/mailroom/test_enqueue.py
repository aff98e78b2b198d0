from contextlib import suppress

from django.db import transaction

from mailroom import enqueue


def test_a_transaction_wakes_each_task_once_and_a_rolled_back_call_does_not_count(worker):
    with transaction.atomic():
        with suppress(KeyError), transaction.atomic():
            enqueue.after_commit("games.resolve", 1)
            raise KeyError
        for game in (1, 1, 2):
            enqueue.after_commit("games.resolve", game)
    assert list(worker.queue) == [("games.resolve", (1,)), ("games.resolve", (2,))]
