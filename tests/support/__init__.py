"""Helpers and fixtures that tests in several folders share. `conftest.py` loads the fixtures."""
