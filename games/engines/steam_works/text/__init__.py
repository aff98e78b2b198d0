"""The game in plain sentences, for logs, mail and look-ups."""
