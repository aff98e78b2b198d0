"""A position laid out for the mails."""
