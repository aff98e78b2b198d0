"""Tell players what they are owed, by each channel that they chose. It knows no game."""
