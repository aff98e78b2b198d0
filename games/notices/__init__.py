"""Notifications and mail about games.

`notify` queues a row in the outbox, in the caller's transaction. The mailroom later calls the
composer that `games/apps.py` registers for the row's kind, in `turn_mail`, `receipt_mail`,
`digest_mail` or `short_mail`. So a mail shows the game as it stands when it is sent.

What `notify` records for other channels too is worded by `wording`. Both ask `relevance`.
"""
