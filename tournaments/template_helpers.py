"""The global functions that templates use to show events."""

from tournaments.news import next_up
from tournaments.organiser import messaging

GLOBALS = {"next_in_events": next_up.of_player, "latest_answers": messaging.latest_answers}
