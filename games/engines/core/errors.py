"""Why an order, an option or a set of cards was turned down. Each message is for the player."""


class OrderError(Exception):
    reason = "refused"


class Unreadable(OrderError):
    """The line looks like an order but is not one."""

    reason = "unreadable"


class RunTogether(Unreadable):
    """The line seems to hold several orders. Only a title knows where one of its orders starts."""

    def __init__(self, parts: list[str]) -> None:
        super().__init__("Write one order a line, or put ';' between them.")
        self.parts = parts


class Illegal(OrderError):
    """The rules forbid it here, or it names a card or die that is not there."""

    reason = "illegal"


class NoPlan(Illegal):
    """Plans do not cover this part of a turn. One that is under way stops here."""


class Ambiguous(OrderError):
    """It could mean more than one thing."""

    reason = "ambiguous"


class OptionError(ValueError):
    """A game cannot be set up like this."""


class ContentError(ValueError):
    """A card or track cannot be read."""
