"""What hosting does to a game in play: seeking agreement, calling off, and changing the host."""
