"""Removing old mail, and other rows that only grow."""
