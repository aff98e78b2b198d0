"""Run a `rally` command in this process."""

import io

from django.core.management import call_command


def rally(*words):
    said = io.StringIO()
    call_command(*map(str, words), stdout=said, stderr=said)
    return said.getvalue()
