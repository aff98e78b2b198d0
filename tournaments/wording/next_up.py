"""What is next for an entrant. `news.outlook` chooses the sentences and fills their blanks."""

from enum import StrEnum
from typing import Any

from django.utils.text import capfirst

from games.engines.core.phrases import in_words, phrase


class State(StrEnum):
    """Each value is its label in My games."""

    INVITED = "Invited"
    DECLINED = "Declined"
    WAITING = "Waiting list"
    CHECK_IN = "Check in"
    ENTERED = "Entered"
    PLAYING = "Playing"
    BYE = "Bye"
    BETWEEN_GAMES = "Played"
    THROUGH = "Through"
    OUT = "Knocked out"
    MISSED_FINAL = "Missed the final"
    WITHDRAWN = "Withdrawn"
    REMOVED = "Taken out"
    CALLED_OFF = "Called off"
    FINISHED = "Finished"


# The news that is mailed, with its subject.
SUBJECTS = {
    State.THROUGH: "you are through",
    State.OUT: "you are knocked out",
    State.MISSED_FINAL: "you have missed the final",
}

SENTENCES = {
    # A round, within a sentence.
    "round": "round {number}",
    "final": "the final",
    "next-round": "the next round",
    "it": "it",
    # Where they stand.
    "invited": "You are invited.",
    "declined": "You have declined.",
    "waiting": "You are number {number} on the waiting list.",
    "check-in": "Check in by {when} to keep your place.",
    "check-in-now": "Check in now to keep your place.",
    "entered": "You are entered.",
    "checked-in": "You are entered, and have checked in.",
    "playing": "{table}: you play {opponents}.",
    "away": "{table}: a bot or a substitute is playing your seat against {opponents}.",
    "substituting": "{table}: you are playing as a substitute.",
    "bye": "You have a bye in {round}.",
    "played": "Your game in {round} is over.",
    "all-played": "Your games are over.",
    "round-over": "{round} is over.",
    "tied": "You are tied for a place in the next round, and the tiebreaks will decide.",
    "through": "You are through to {round}.",
    "out": "You were knocked out in {round}.",
    "missed-final": "You have missed the final, which is for the best {places}.",
    "withdrawn": "You have withdrawn.",
    "removed": "You have been taken out of this event.",
    "called-off": "This event is called off.",
    "finished": "This event is over.",
    "standing": "You are {rank} of {entrants}, with {points}.",
    "final-standing": "You came {rank} of {entrants}, with {points}.",
    "rank": "You are {rank} of {entrants}.",
    "final-rank": "You came {rank} of {entrants}.",
    "one-point": "1 point",
    "points": "{points} points",
    "won": "The title went to {winners}.",
    "not-entered": "You have not entered this event.",
    # What follows.
    "planned": "Round 1 is planned for {when}.",
    "awaits-organisers": "Round 1 is due, and starts when the organisers are ready.",
    "awaits-entrants": "Round 1 is due, and starts once enough people have entered.",
    "check-in-opens": "You must check in first, from {when}.",
    "check-in-closes": "Check-in closes at the start, which the organisers can bring forward.",
    "may-get-place": "If a place comes free, it goes to the first on the list.",
    "waiting-checked-in": "You have checked in.",
    "may-substitute": "Entry has closed, but you may be asked to take over a seat.",
    "may-enter": "You can still enter.",
    "closed": "Entry has closed.",
    "absent": "Not checking in counts as withdrawing.",
    "others-playing": "Still playing: {tables:table}.",
    "places": "The best {places} at your table go on.",
    "one-place": "The winner goes on.",
    "final-places": "The best {places} in the standings go on to the final.",
    "starts-by": "{round} starts by {when} at the latest.",
    "starts-soon": "{round} is about to start.",
    "ends-by": "The final standings come by {when} at the latest.",
    "ends-soon": "The final standings are about to come.",
    "lost-tie": "You were tied for a place. Decided by: {measure}.",
    "ruled-too-late": "Your game’s result was changed too late, once {round} was published.",
    "champion": "You are its champion.",
    "lost-tied-final": "You tied for first in the final, but were behind on points or tiebreaks.",
    "take-back": "Its result is yours, and you can take it back on the game’s page.",
    "your-seat": (
        "That is your seat. A bot minds it until they accept, and its result stays yours. To take "
        'it back, open the game or reply "back" to one of its mails.'
    ),
    "no-more-games": "You have no more games to play, and will be told who wins.",
    "ask-organisers": "The event’s log says why, and you can write to its organisers.",
    "games-go-on": "Any game that you were playing in it goes on as an ordinary game.",
}


def points_in_words(points: str) -> str:
    return say("one-point" if points == "1" else "points", points=points)


def say(kind: str, **blanks: Any) -> str:
    return str(capfirst(in_words(SENTENCES, phrase(kind, **blanks))))
