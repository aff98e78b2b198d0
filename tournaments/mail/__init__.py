"""Composing mail about a tournament, and reading replies to it."""
