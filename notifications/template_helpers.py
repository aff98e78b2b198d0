"""The global functions that other apps' pages use to say how a player is reached."""

from notifications import places
from notifications.push import template_helpers as push

GLOBALS = push.GLOBALS | {
    "stopped_places": places.stopped_names,
    "told_of_turns_besides_mail": places.tells_of_turns_besides_mail,
}
