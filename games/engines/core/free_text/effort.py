"""A limit on the work that one message may cost, since it is read under its game's lock."""

# In steps of the matcher. It is counted, not timed, so that a reply is always read in one way.
LIMIT = 400_000
PER_TRIAL = 40  # what it costs to try an order on a copy of the turn
PER_MEANING = 8  # and to list a move


class Exhausted(Exception):
    """The message has too many possible readings."""


class Effort:
    def __init__(self) -> None:
        self.spent = 0

    def spend(self, steps: int) -> None:
        self.spent += steps
        if self.spent > LIMIT:
            raise Exhausted
