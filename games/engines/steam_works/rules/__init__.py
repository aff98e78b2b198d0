"""The state of a game, and the rules that change it."""
