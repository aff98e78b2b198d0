"""Batches of games between bots, and the verdicts on their balance."""
