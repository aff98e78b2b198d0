"""The global functions that templates use to offer notifications on a device."""

from accounts.auth import private_links
from notifications.push import devices

GLOBALS = {
    "may_offer_push": devices.may_offer,
    "takes_turn_pushes": devices.takes_turns,
    "private_link_of": private_links.link,
    "push_destination": devices.destination,
    "push_device": devices.current,
}
