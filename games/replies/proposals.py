"""Turn what a reply's prose seems to ask for into requests that its writer can accept."""

from contextlib import suppress
from datetime import datetime

from accounts import hours
from accounts.models import Player
from games.clock import cover, periods, vacations
from games.clock.periods import Period
from games.engines import registry
from games.engines.core.phrases import count, listed
from games.errors import RequestError
from games.lobby import creation
from games.pace import DAY
from games.queries.outcome import Proposal
from games.replies import site_requests
from games.replies.parsing import loose_dates, new_games
from games.replies.parsing.intents import Intent, Kind
from games.replies.parsing.prose_requests import HOW_TO_START
from games.replies.parsing.reply_text import Block
from games.replies.requester import Requester

_HOW_TO_BE_AWAY = (
    'Nothing is booked. To stop your deadlines, write a line such as "vacation 3 Jan to 10 Jan". '
    'To let a bot play for you instead, write "cover 3 Jan to 10 Jan in all games".'
)
# The requests that settle each intent. Beside one of them, the prose only explains it.
_SETTLED_BY = {
    Kind.AWAY: {"vacation", "cover", "pause"},
    Kind.COVER: {"vacation", "cover", "pause"},
    Kind.BACK: {"back", "vacation", "cover"},
    Kind.NEW_GAME: {"new", "rematch"},
}
# Further off than this, a day and a month alone would be read as just past.
_NEEDS_A_YEAR = 300 * DAY


def for_block(requester: Requester, block: Block) -> tuple[list[Proposal], list[str]]:
    """The requests to offer, and notes on what was too vague to offer."""
    verbs = {request.verb for request in block.requests}
    unsettled = [intent for intent in block.intents if not _SETTLED_BY[intent.kind] & verbs]
    proposals: list[Proposal] = []
    notes = []
    if any(i.kind is Kind.BACK for i in unsettled) and _is_away(requester.player, requester.now):
        proposals.append(Proposal("back", "Ends your time away, and your seats are yours again."))
    if away := [intent for intent in unsettled if intent.kind in (Kind.AWAY, Kind.COVER)]:
        ways = _absence(away, requester.player, requester.now)
        proposals += ways
        notes += [] if ways else [_HOW_TO_BE_AWAY]
    if wanted := next((intent for intent in unsettled if intent.kind is Kind.NEW_GAME), None):
        games = _new_game(wanted.words, requester)
        proposals += games
        notes += [] if games else [HOW_TO_START]
    return proposals, notes


def _is_away(player: Player, now: datetime) -> bool:
    covered = player.covers.filter(starts_at__lte=now, ends_at__gt=now)
    running = vacations.booked(player, now).running
    return bool(running) or covered.exists() or site_requests.lost_seats(player).exists()


def _absence(said: list[Intent], player: Player, now: datetime) -> list[Proposal]:
    """Both ways to be away, if the dates can be read. A bot is first for one who asked for it."""
    if not (words := next((intent.words for intent in said if intent.words), "")):
        return []
    try:
        period = loose_dates.read_period(words, player, now)
    except RequestError:
        return []
    dates, when = _as_written(period, player, now), _in_full(period, player, now)
    days, ways = periods.days_begun(period, player), []
    if 0 < days <= vacations.MAX_DAYS:
        ways.append(Proposal(f"vacation {dates}", f"Your deadlines stop {when}. The others wait."))
    if 0 < days <= cover.MAX_DAYS:
        effect = f"A bot plays for you {when}. Nobody waits."
        if not ways:
            effect += f" Deadlines can be stopped for only {vacations.MAX_DAYS} days at a time."
        ways.append(Proposal(f"cover {dates} in all games", effect))
    return ways[::-1] if any(intent.kind is Kind.COVER for intent in said) else ways


def _as_written(period: Period, player: Player, now: datetime) -> str:
    """By its dates, so that it means the same if it is accepted tomorrow."""
    first, last = (
        f"{day.day} {day:%b}" + f" {day.year}" * (period.ends_at - now > _NEEDS_A_YEAR)
        for day in _local(period, player)
    )
    in_whole_days = period.starts_at <= now and period == Period.of_days(
        (period.ends_at - period.starts_at).days, now
    )
    return f"until {last}" if in_whole_days else f"{first} to {last}"


def _in_full(period: Period, player: Player, now: datetime) -> str:
    first, last = (f"{day:%a} {day.day} {day:%b}" for day in _local(period, player))
    if period.starts_at <= now:
        return f"from now {periods.in_words(period, player, now)}"
    return f"from {first} to {last}"


def _local(period: Period, player: Player) -> list[datetime]:
    return [t.astimezone(hours.zone(player.time_zone)) for t in (period.starts_at, period.ends_at)]


def _new_game(words: str, requester: Requester) -> list[Proposal]:
    """Nothing for a bare "another game", which may mean a rematch."""
    about = registry.find(requester.about.title) if requester.about else registry.DEFAULT
    known = new_games.known_words(words, about)
    with suppress(RequestError):
        asked = new_games.read(known, about)
        if asked.addresses or asked.bots or asked.solo or not words.lower().startswith("another"):
            return [Proposal(f"new {known}".strip(), _game_in_words(asked))]
    return []


def _game_in_words(asked: new_games.GameRequest) -> str:
    name = asked.title.name
    if asked.solo:
        return f"Starts a solo game of {name}."
    bots = len(asked.bots or ([] if asked.addresses else creation.quick_bots(asked.title)))
    rivals = listed([*asked.addresses, *[count(bots, "bot")] * bool(bots)])
    if asked.addresses:
        return f"Makes a game of {name} with {rivals}, and sends the invitations."
    return f"Starts a game of {name} against {rivals}. To invite a friend, add their address."
