"""The type of data that shared code hands, unread, to a title's own templates."""


class ViewModel:
    """A base with no members: each title decides what its templates are given."""
