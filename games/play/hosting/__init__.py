"""What hosting does to a game in play: calling it off, and passing to another host."""
