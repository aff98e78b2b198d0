"""Whom a table may invite, whom it keeps out, and what it is asked to agree to."""
