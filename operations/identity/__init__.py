"""What tells this site from any other, and from copies of itself."""
