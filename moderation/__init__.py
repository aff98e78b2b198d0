"""Players' reports, and what staff do about them."""
