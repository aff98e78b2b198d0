"""A form that is sent twice, as by a double tap, counts once."""
