"""The games' pages."""
