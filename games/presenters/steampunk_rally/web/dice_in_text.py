"""Finds the dice in a sentence, so that a page can draw them and show no "h5"."""

import re

_DIE = re.compile(r"\b([hse][1-6]|f[4-9])\b")


def split_at_dice(text: str) -> list[str]:
    """Words and dice by turns, beginning and ending with words."""
    return _DIE.split(text)
