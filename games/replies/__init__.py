"""Read a player's reply to a game mail, and act on it.

The mailroom strips quotes and signatures, and calls `handlers.on_reply` in the transaction that
marks the mail as read. From there:

1. `handlers` checks who sent it, and holds a doubtful reply until the player confirms it.
2. `dispatch.apply_reply` has `by_game` and `parsing` split the text into a block for each game.
3. `game_orders` submits each block's order lines to `play.orders.submit`, and `site_requests`
   carries out the rest, such as `pause` or `new`. What prose only seems to ask for, `proposals`
   offers back.
4. `dispatch` queues one mail in answer.

A reply to an invitation goes through `invitations` first.
"""
