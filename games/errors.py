class TableError(Exception):
    """A request other than a move that cannot be met. Its message is for the player."""


class TooOften(TableError):
    """Refused by a rate limit, which has room again in `seconds`."""

    def __init__(self, message: str, seconds: int) -> None:
        super().__init__(message)
        self.seconds = seconds
