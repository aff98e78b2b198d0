"""The words for each kind of staff action. Rows store the kinds, so none may be dropped."""

from typing import NamedTuple

from games.engines.core.phrases import fill
from moderation.models import StaffAction


class Words(NamedTuple):
    log: str
    subject: str = ""  # of the notice, if anyone is told
    notice: str = ""


ACTIONS = {
    "line-hidden": Words(
        "Hid a line by {player} in {game}",
        "A line of your chat is hidden",
        "The site's staff have hidden a line of your chat in {game}.",
    ),
    "line-shown": Words(
        "Showed again a line by {player} in {game}",
        "A line of your chat is back",
        "The site's staff have put back a line of your chat in {game}.",
    ),
    "chat-hidden": Words(
        "Hid {lines:line} of chat by {player}",
        "Your chat is hidden",
        "The site's staff have hidden all that you have said in games so far.",
    ),
    "chat-shown": Words(
        "Showed again {lines:line} of chat by {player}",
        "Your chat is back",
        "The site's staff have put back {lines:line} of your chat.",
    ),
    "renamed": Words(
        "Renamed {player} and locked the name",
        "Your name has been set and locked",
        "The site's staff have set your name to {player}, and locked it.",
    ),
    "name-unlocked": Words(
        "Unlocked the name of {player}",
        "You can change your name again",
        "The site's staff have unlocked your name. You can change it on your profile.",
    ),
    "barred": Words(
        "Barred {player}",
        "Your account is barred",
        "The site's staff have barred your account. You can no longer sign in or play by mail, "
        "and bots have taken your seats.",
    ),
    "bar-lifted": Words(
        "Lifted the bar on {player}",
        "You can play again",
        "The site's staff have lifted the bar on your account. You can sign in and join new games.",
    ),
    "made-staff": Words(
        "Made {player} staff",
        "You are now staff",
        "You are now one of the site's staff. Reports wait under Staff, at the top of each page.",
    ),
    "staff-removed": Words(
        "Took {player} off the staff",
        "You are no longer staff",
        "You are no longer one of the site's staff.",
    ),
    "game-called-off": Words(
        "Called off {game}",
        "Why your game was called off",
        "The site's staff have called off {game}, which you hosted.",
    ),
    "event-taken-down": Words(
        "Took down {name}",
        "Your event has been taken down",
        "The site's staff have taken down {name}, which you organised.",
    ),
    "event-words-erased": Words(
        "Erased words of {event}",
        "Words of your event are erased",
        "The site's staff have erased some of the words of {event}, which you organise.",
    ),
    "messages-erased": Words("Erased what {player} wrote to the entrants of {event}"),
    "event-taken-over": Words(
        "Took over {event}",
        "Your event has been taken over",
        "The site's staff have taken over {event}, so you no longer organise it.",
    ),
    "name-report-dismissed": Words("Dismissed {reports:report} of the name of {player}"),
    "chat-report-dismissed": Words("Dismissed {reports:report} of a line by {player} in {game}"),
    "event-report-dismissed": Words("Dismissed {reports:report} of {event}"),
    "invitation-only": Words("Made the site invitation-only"),
    "opened-to-all": Words("Opened the site to everyone"),
}


def log_line(action: StaffAction) -> str:
    return _filled(ACTIONS[action.kind].log, action)


def subject(action: StaffAction) -> str:
    return ACTIONS[action.kind].subject


def notice(action: StaffAction) -> str:
    """It names neither who acted nor who reported."""
    return _filled(ACTIONS[action.kind].notice, action)


def _filled(sentence: str, action: StaffAction) -> str:
    targets = {"player": action.player, "game": action.game, "event": action.tournament}
    names = {blank: str(target) for blank, target in targets.items()}
    return fill(sentence, action.arguments | names, {})
