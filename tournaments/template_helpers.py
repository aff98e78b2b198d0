"""The global functions that other apps' templates use to show events."""

from tournaments.news import next_up

GLOBALS = {"next_in_events": next_up.of_player}
