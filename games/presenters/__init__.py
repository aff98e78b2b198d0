"""Observations turned into what the templates draw, with a folder for each title."""
