"""What organisers see of a tournament, and what they can do to it."""
