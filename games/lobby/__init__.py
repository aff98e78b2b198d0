"""A game before it starts: making it, inviting players and filling its seats."""
