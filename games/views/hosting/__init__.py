"""The host's page for a game's settings."""
