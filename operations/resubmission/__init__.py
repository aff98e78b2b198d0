"""A form that is sent twice counts once, and both sendings get the same answer."""
