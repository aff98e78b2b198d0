"""A private feed of a player's deadlines and event dates, for calendar apps."""
