class RequestError(Exception):
    """A refused request other than a move, which raises `OrderError`. The player sees its text."""


class RateLimited(RequestError):
    """Refused by a rate limit, which has room again in `seconds`."""

    def __init__(self, message: str, seconds: int) -> None:
        super().__init__(message)
        self.seconds = seconds
