"""What a tournament tells its people."""

from typing import NamedTuple


class Notice(NamedTuple):
    text: str
    subject: str = "about your reply"
    buttons: tuple[str, ...] = ()  # Each sends its own words as a reply.


_ENTERED = (
    "You are entered in {tournament}. Your first turn comes by mail when your table starts. {kind}"
    "\n\n{later}"
)
_CHAMPION = (
    "An organiser’s ruling has changed the result of {tournament}: {winners} won. "
    "You had been told that {former} won."
)
_ABSENT = "You did not check in, so {tournament} starts without you."
_STRANGER = "A reply came from {sender}, so nothing was done."
_RESEND = "If it was yours, send it again in reply to this mail."

# `notices.worded` fills the blanks. `{next}` is what is next for the reader when the notice is
# sent, and `{later}` is only the part of that which looks ahead.
NOTICES = {
    "invited": Notice(
        'You are invited to {tournament}. Reply "join" to enter, or "decline". {kind}',
        "you are invited",
        ("join", "decline"),
    ),
    "promoted": Notice(_ENTERED, "you are in"),
    "check-in": Notice(
        '{tournament} is about to start. {next}\n\nReply "check in", or "withdraw".',
        "please check in",
        ("check in", "withdraw"),
    ),
    "absent": Notice(_ABSENT, "started without you"),
    "absent-may-enter": Notice(f'{_ABSENT} Reply "join" to enter late.', "started without you"),
    "bye": Notice(
        "You have a bye in {round} of {tournament}. It counts as a win. {later}", "a bye"
    ),
    "round-begun": Notice(
        "{next}\n\nSomeone else moves first. You will be told when it is your turn.",
        "{round} has begun",
    ),
    "next-up": Notice("{next}", "{news}"),
    "finished": Notice("{winners} won {tournament}.", "final standings"),
    "placed": Notice(
        "{winners} won {tournament}. You came {rank} of {entrants}, with {points}.",
        "final standings",
    ),
    # For someone whose rank does not come of their points, as in a knockout or a final.
    "ranked": Notice(
        "{winners} won {tournament}. You came {rank} of {entrants}.", "final standings"
    ),
    "ranked-again": Notice(
        _CHAMPION + " You came {rank} of {entrants}.", "the champion has changed"
    ),
    "champion-changed": Notice(_CHAMPION, "the champion has changed"),
    "placed-again": Notice(
        _CHAMPION + " You came {rank} of {entrants}, with {points}.",
        "the champion has changed",
    ),
    "action": Notice("{what}, by {by}.\n\n{why}\n\n{next}", "{what}"),
    "action-at-own-table": Notice(
        "{what}, by {by}, who plays here too.\n\n{why}\n\n{next}", "{what}"
    ),
    "answer": Notice(
        "You wrote: “{question}”\n\n{by} answers: {answer}\n\nA reply goes to the organisers.",
        "an organiser answers",
    ),
    "made-organiser": Notice(
        "{by} has made you an organiser of {tournament}.", "you are an organiser"
    ),
    "taken-down": Notice(
        "The site's staff have taken down a {title} event that you had a part in, so it is called "
        "off. If you have a game running there, play on for fun, or resign.",
        "taken down by staff",
    ),
    "taken-over": Notice(
        "{by}, of the site's staff, now organises {tournament} in place of its former organisers. "
        "Its games and results stand.",
        "a new organiser",
    ),
    "set-aside": Notice(
        "Something went wrong, and the event waits for the site's staff. Its games go on.",
        "set aside",
    ),
    # These answer a player's own request, on a page or by mail.
    "entered": Notice(_ENTERED),
    "waiting": Notice("{tournament} is full, so you are number {number} on its waiting list."),
    "listed-as": Notice('Others see you as {by}. To change that, reply "name" and then your name.'),
    "checked-in": Notice("You are checked in for {tournament}. {later}"),
    "status": Notice("{next} {standing}", "what is next"),
    "declined": Notice("You are not in {tournament}, and will hear no more of it."),
    "withdrawn": Notice("You have withdrawn from {tournament}."),
    "confirm-withdrawal": Notice(
        'Withdrawing resigns your games in this event. If you mean it, reply "confirm".',
        buttons=("confirm",),
    ),
    "message-sent": Notice("Sent to the organisers of {tournament}: {text}"),
    "help": Notice(
        'Reply "join", "check in", "withdraw" or "status", or start a line with "organiser" to '
        "reach them."
    ),
    "other-sender": Notice(f"{_STRANGER} {_RESEND}", "was that you?"),
    "forged-sender": Notice(
        f"{_STRANGER} It failed DMARC, the check that a mail comes from the address that it names. "
        f"{_RESEND}",
        "was that you?",
    ),
}

# What a phone or a chat app is told instead, where the notice speaks of mail or is private.
WITHOUT_MAIL = {
    "invited": "Open the event to enter or decline.",
    "promoted": "A place has come free, and it is yours.",
    "check-in": "{next} Open the event to check in.",
    "absent-may-enter": "You did not check in. Open the event to enter late.",
    "answer": "Your message has an answer, which is sent by mail.",
}
