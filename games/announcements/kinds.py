"""Each sentence that the site can say. Old games are worded from here, so none may be dropped."""

from enum import Enum, unique

HOW_TO_JOIN = "To take your seat, reply 'join'. Or reply 'decline'."
HOW_TO_ANSWER = 'Reply "agree" or "refuse".'


@unique
class Kind(Enum):
    """The stored name and a whole sentence. One that is mailed has a subject too, and may have a
    reply to offer as a button.

    `{player}` and `{other}` are people. `{until}` is stored in ISO form, and shown on the reader's
    clock. `{pace}` is a `Pace`, and `{options}` a title with its options, both as JSON.
    `phrases.fill` explains the other blanks.
    """

    sentence: str
    subject: str
    button: str

    def __new__(cls, name: str, sentence: str = "", subject: str = "", button: str = "") -> "Kind":
        kind = object.__new__(cls)
        kind._value_, kind.sentence, kind.subject, kind.button = name, sentence, subject, button
        return kind

    # Said in a game's chat.
    GONE = "gone", "{player} is no longer playing, and a bot plays the seat."
    RESIGNED = "resigned", "{player} resigned, and a bot plays the seat."
    BACK = "back", "{player} is back."
    TOOK_OVER = "took-over", "{player} takes over from {other}."
    MINDED = "minded", "A bot minds {player}'s seat for now."
    MISSED = "missed", "{player} missed {phase}, and a bot stood in."
    LOST_SEAT = "lost-seat", "{player} missed {turns} turns in a row, so a bot plays the seat."
    LAST_CALL = "last-call", "After a week's wait, {player} has three days to move."
    PAUSE_ASKED = "pause-asked", "{player} asks to pause for {days:day}."
    PACE_ASKED = "pace-asked", "{player} asks to change the pace to {pace}."
    CALL_OFF_ASKED = (
        "call-off-asked",
        "{player} asks to call the game off, so that it counts for nothing.",
    )
    AGREED = "agreed", "{player} agrees."
    REQUEST_REPLACED = "request-replaced", "{player} withdrew their earlier request."
    RESUMED = "resumed", "{player} ended the pause."
    VACATION = "vacation-until", "{player} is on vacation until {until}."
    VACATION_CHANGED = "vacation-moved", "{player}'s vacation now ends on {until}."
    COVERED = "covered-until", "{player} is away until {until}, and has asked a bot to cover."
    BOT_RELIEVED = (
        "bot-relieved",
        "The bot no longer plays for {player}, who is on vacation until {until}.",
    )
    RETURNED = "returned", "{player} is back from vacation."
    NEW_HOST = "new-host", "{player} is now the host."
    VOID = "void", "The game is void, so bots play it out."
    RULING_UNDONE = "ruling-undone", "The site's staff have undone the organiser's ruling."
    TIME_UP = "time-up", "The round's time is up, so bots play the game out."
    TOURNAMENT_OFF = "event-off", "The event is called off. Play on for fun, or resign."
    # `what` is a phrase from `TOURNAMENT_SENTENCES`, and `why` is in the organiser's own words.
    ACT = "act", "{what}, by {player}. {why}"
    ACT_AT_OWN_TABLE = "act-at-own-table", "{what}, by {player}, who plays here too. {why}"

    # Said in the chat, and mailed.
    PAUSE_REFUSED = "pause-refused", "{player} would rather play on.", "no pause"
    PAUSED = "paused", "Everyone has agreed to pause for {days:day}.", "paused"

    PACE_REFUSED = "pace-refused", "{player} would rather keep the pace.", "the pace stays"
    PACE_CHANGED = "pace-changed", "{player} changed the pace to {pace}.", "a new pace"
    PACE_AGREED = "pace-agreed", "Everyone has agreed to change the pace to {pace}.", "a new pace"
    CALL_OFF_REFUSED = (
        "call-off-refused",
        "{player} would rather play on, so the game is not called off.",
        "play goes on",
    )
    CALL_OFF_AGREED = (
        "call-off-agreed",
        "Everyone still in {game} has agreed to call it off. It counts for nothing.",
        "called off",
    )
    REQUEST_LAPSED = (
        "request-lapsed",
        "Whoever asked has left, so the request is dropped and play goes on.",
        "the request is dropped",
    )
    CALL_OFF_DROPPED = (
        "call-off-dropped",
        "A substitute cannot agree for a seat's own player, so the game is not called off.",
        "play goes on",
    )
    REMOVED = "removed", "{player} removed {other} from the table.", "a player was removed"
    SETTINGS_PRIVATE = (
        "settings-private",
        "{player} changed the settings. It is now a private game of {options} for {seats}, "
        "with {pace}.",
        "new settings",
    )
    SETTINGS_LISTED = (
        "settings-listed",
        "{player} changed the settings. It is now a listed game of {options} for {seats}, "
        "with {pace}. Any player can watch, and read the chat.",
        "new settings",
    )
    CALLED_OFF_BY_STAFF = (
        "called-off-by-staff",
        "The site's staff have called {game} off. It counts for nothing.",
        "called off",
    )

    # Mailed.
    YOU_HOST = (
        "you-host",
        "{player} has left, so you are now the host. Reply 'help' for what a host can do.",
        "you are the host",
    )
    YOU_WERE_REMOVED = (
        "you-were-removed",
        "The host has removed you from {game}. It counts for nothing against you.",
        "you no longer have a seat",
    )
    INVITATION_WITHDRAWN = (
        "invitation-withdrawn",
        "The host has withdrawn your invitation to {game}.",
        "invitation withdrawn",
    )
    STARTED_WITHOUT_YOU = (
        "started-without-you",
        "The host has started {game} without waiting, so your invitation has lapsed.",
        "started without you",
    )
    EARLY_ORDERS_DROPPED = (
        "early-orders-dropped",
        "The game's options have changed, so the orders that you sent ahead are dropped. "
        "Send them again, or wait for your first turn.",
        "send your orders again",
    )
    SEAT_FREED = (
        "seat-freed",
        "A player has gone from the table. Reply 'invite ADDRESS' or 'invite a bot'.",
        "a seat is free",
        "invite a bot",
    )
    PAUSE_QUESTION = (
        "pause-question",
        "{player} asks to pause for {days:day}. " + HOW_TO_ANSWER + " Until then, deadlines run.",
        "shall we pause?",
    )
    PACE_QUESTION = (
        "pace-question",
        "{player} asks to change the pace to {pace}. No turn that has begun would be due sooner. "
        + HOW_TO_ANSWER,
        "shall we change the pace?",
    )
    CALL_OFF_QUESTION = (
        "call-off-question",
        "{player} asks to call the game off. If everyone agrees, it ends and counts for nothing. "
        + HOW_TO_ANSWER
        + " Until then, deadlines run.",
        "shall we call it off?",
    )
    DEADLINES_RUN = (
        "deadlines-run",
        "{player} has ended the pause, so deadlines run again.",
        "play resumes",
    )
    GAMES_WAIT = (
        "games-wait-until",
        "{player} is on vacation until {until}. Games that wait for them will wait until then.",
        "a vacation",
    )
    SEAT_LENT = (
        "seat-lent",
        '{player} is playing your seat. Reply "back" whenever you want it again.',
        "a substitute has your seat",
        "back",
    )
    RELIEVED = (
        "relieved",
        "{player} is back, so your spell as substitute is over. Thank you.",
        "its player is back",
    )
    LEFT = (
        "left",
        "{player} has left. Reply 'invite ADDRESS' or 'invite a bot'.",
        "a seat is free",
        "invite a bot",
    )
    DECLINED = (
        "declined",
        "{player} has declined. Reply 'invite ADDRESS' or 'invite a bot'.",
        "a seat is free",
        "invite a bot",
    )
    ADDRESS_DECLINED = (
        "address-declined",
        "{address} has declined. Reply 'invite ADDRESS' or 'invite a bot'.",
        "a seat is free",
        "invite a bot",
    )
    ACCOUNT_DELETED = (
        "account-deleted",
        "A player has deleted their account. The game's page has a link to their seat.",
        "a seat is free",
    )
    CANCELLED = "cancelled", "The host has called {game} off. It counts for nothing.", "called off"
    EXPIRED = (
        "expired",
        "{game} did not fill its seats in {days:day}, so it is called off.",
        "called off",
    )

    # Mailed in answer to a reply.
    STILL_HELD = (
        "still-held",
        "Nothing was applied. If that reply was yours, answer 'confirm'.",
        "still held",
    )
    YOU_DECLINED = (
        "you-declined",
        "You have declined, and will hear no more about this game.",
        "declined",
    )
    YOU_OPTED_OUT = (
        "you-opted-out",
        "You have declined, and will get no more invitations.",
        "declined",
    )
    NOT_JOINED_YET = "not-joined-yet", HOW_TO_JOIN + "\n\n{rules}", "you have not joined yet"
    JOIN_REFUSED = "join-refused", "{reason}", "you have not joined"

    # Stored by earlier releases, which kept an absence's length and not its end.
    VACATION_DAYS = "vacation", "{player} is on vacation for {days:day}."
    VACATION_CHANGED_DAYS = "vacation-changed", "{player}'s vacation now ends within {days:day}."
    COVERED_DAYS = "covered", "{player} is away for {days:day}, and has asked a bot to cover."
    GAMES_WAIT_DAYS = (
        "games-wait",
        "{player} is on vacation for {days:day}. Games that wait for them will wait until then.",
        "a vacation",
    )

    # A mail that an earlier release left unsent, and stored already worded.
    VERBATIM = "verbatim", "{text}", "{subject}", "{button}"


# A tournament table's name, and what an organiser can do there.
TOURNAMENT_SENTENCES = {
    "table": "Round {round}, table {number}",
    "final": "Final",
    "nudged": "{table}: nudged",
    "extended": "{table}: deadline extended by {hours:hour}",
    "paused": "{table}: paused for {days:day}",
    "resumed": "{table}: resumed",
    "forced": "{table}: phase forced",
    "substitute-invited": "{table}: substitute invited to seat {seat}",
    "corrected": "{table}: result corrected",
    "restored": "{table}: result restored",
    "voided": "{table}: result voided",
}
