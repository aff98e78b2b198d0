"""The sentences of the log and of notices, which are stored as a kind and its arguments.

Stored rows name these kinds, so none may be renamed or dropped.
"""
