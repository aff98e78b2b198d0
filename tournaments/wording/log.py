"""What an organiser did. These sentences name nobody, since a log outlives accounts."""

from games.announcements import TOURNAMENT_SENTENCES

# The kinds that change a table's result.
RULINGS = ("corrected", "restored", "voided")

LOG = TOURNAMENT_SENTENCES | {
    "round": "Round {number}",
    "invitations-sent": "{invitations:invitation} sent",
    "invited-again": "Invited again",
    "check-in-opened": "Check-in opened",
    "check-in-chased": "Reminded to check in",
    "started": "Event started",
    "cancelled": "Event called off",
    "settings-changed": "Settings changed",
    "organiser-added": "Organiser added",
    "organiser-removed": "Organiser removed",
    "taken-over": "Taken over by the site's staff",
    "admitted": "Entered in the event",
    "checked-in": "Checked in",
    "removed": "Taken out of the event",
    "penalty": "Penalty of {points} points",
    "refund": "Refund of {points} points",
    "penalty-of-one": "Penalty of 1 point",
    "refund-of-one": "Refund of 1 point",
    "kept-apart": "A pair is kept apart",
    "reunited": "A pair may meet again",
    "redrawn": "{round}: drawn again",
    "seating-changed": "{round}: seating changed",
    "published": "{round} published",
    "rounds-published": "Rounds {first} to {last} published",
    "hard-end-moved": "Hard end put back by {days:day}",
    "announcement": "Announcement",
    "message-answered": "Message answered",
}
