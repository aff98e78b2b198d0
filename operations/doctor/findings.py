"""What a check can find."""

from enum import Enum
from typing import NamedTuple


class Verdict(Enum):
    OK = "ok"
    NOTE = "note"  # It works, and the operator should know.
    SKIPPED = "skipped"
    FAILED = "FAILED"


class Finding(NamedTuple):
    verdict: Verdict
    subject: str
    text: str
    advice: str = ""
