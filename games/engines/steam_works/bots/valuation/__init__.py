"""What things are worth to a bot, in prestige points. Both `steady` and `master` use it."""
