"""What cards, dice, damage and moves are worth to a bot, counted in spaces of track."""
