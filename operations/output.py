"""Standard output and error that survive a closed pipe and any locale."""

import io
import os
import sys
from typing import Any, TextIO


class _IgnoresBrokenPipe(io.FileIO):
    _failed = False

    def write(self, data: Any) -> int:
        try:
            return super().write(data)
        except OSError as error:
            # Any other failure is raised once. Python would meet it again as it exits.
            if isinstance(error, BrokenPipeError) or self._failed:
                return len(data)
            self._failed = True
            raise


def make_safe() -> None:
    """When a reader such as `head` has left, a command still finishes its work, in silence.

    To stop there would cut a restore short, or end a site whose greeting nobody read.
    """
    if sys.stdout is sys.__stdout__:
        sys.stdout = _reopened(sys.stdout)
    if sys.stderr is sys.__stderr__:
        sys.stderr = _reopened(sys.stderr)


def _reopened(stream: TextIO | None) -> TextIO:
    number = stream.fileno() if stream else os.open(os.devnull, os.O_WRONLY)
    return io.TextIOWrapper(
        io.BufferedWriter(_IgnoresBrokenPipe(number, "w", closefd=False)),
        encoding=stream.encoding if stream else None,
        # Players' names and chat must not end a command in a locale that lacks their letters.
        errors="backslashreplace",
        # So that a pipe gets each line at once, and a full disk is met inside the command.
        line_buffering=True,
    )
