"""What is next for each entrant, and telling people when that or the champion changes."""
