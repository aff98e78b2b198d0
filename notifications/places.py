"""A player's mail and destinations side by side, as their settings page shows and changes them."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum

from django.conf import settings
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts import players
from accounts.models import Player
from mailroom.consent import bounce_status, opt_outs
from mailroom.models import OutgoingMail, Trouble
from notifications import channels, destinations, group_pages, mail_check
from notifications.categories import Category
from notifications.models import Delivery, Destination

MAIL = "mail"
TEST_SHOWN_FOR = timedelta(minutes=15)
# A page stops asking for a test's outcome after this long.
TEST_AWAITED_FOR = timedelta(minutes=1)


class State(StrEnum):
    ON = "on"
    FAILING = "failing"  # It is still tried.
    STOPPED = "stopped"  # until a test gets through
    GONE = "gone"
    UNSUBSCRIBED = "unsubscribed"
    NO_ADDRESS = "no-address"
    NO_MAIL = "no-mail"  # The site sends none.


@dataclass(frozen=True)
class Test:
    at: datetime
    waiting: bool
    sent: bool
    trouble: str

    @property
    def is_awaited(self) -> bool:
        return self.waiting and timezone.now() - self.at < TEST_AWAITED_FOR


@dataclass(frozen=True, kw_only=True)
class Place:
    key: str  # MAIL, or a destination's id
    name: str
    detail: str = ""  # never a secret address
    state: State
    trouble: str = ""
    since: datetime | None = None  # when the trouble began
    device: str = ""  # if it is a browser's subscription
    is_own: bool = True  # False if it hears a table's or an event's news
    group_page: group_pages.GroupPage | None = None
    takes: frozenset[str] = frozenset()
    choices: frozenset[str] = frozenset()  # the categories that can be turned on or off
    test: Test | None = None

    @property
    def tells_of_turns(self) -> bool:
        return self.state in (State.ON, State.FAILING) and Category.TURN in self.takes


def of(player: Player, mail_test: str = "") -> list[Place]:
    """Mail first. `mail_test` is the cause of the test mail to report on."""
    tests = _recent_tests(player)
    # A group's destination is its table's or event's to show, unless its owner must mend it.
    shown = Q(group="") | Q(stopped_at__isnull=False) | Q(pk__in=tests)
    rows = list(player.destinations.filter(shown))
    names = _numbered([_name(row) for row in rows])
    others = [_place(row, name, tests.get(row.pk)) for row, name in zip(rows, names, strict=True)]
    return [_mail(player, mail_test), *others]


def stopped_names(player: Player) -> list[str]:
    return [_name(row) for row in player.destinations.filter(stopped_at__isnull=False)]


def tells_of_turns_besides_mail(player: Player) -> bool:
    working = destinations.own(player).filter(stopped_at=None)
    return any(Category.TURN not in muted for muted in working.values_list("muted", flat=True))


def destination(player: Player, key: str) -> QuerySet[Destination]:
    """The player's one destination with this key, or none."""
    is_id = key.isascii() and key.isdigit() and len(key) < 16
    return player.destinations.filter(pk=key) if is_id else player.destinations.none()


@transaction.atomic
def choose(player: Player, place: Place, offered: Collection[str], ticked: Collection[str]) -> None:
    """A category that the page did not offer keeps its setting."""
    if not (choices := place.choices & set(offered)):
        return
    wanted = choices & set(ticked)
    if place.key != MAIL:
        for row in destination(player, place.key):
            destinations.choose(row, wanted | (place.takes - choices))
        return
    kept = set(Category.values) - choices - set(player.mail_muted)
    # Invitations are turned off by unsubscribing, so that the link in one can undo it.
    destinations.choose_mail(player, wanted | kept | {Category.INVITATION})
    invited = Category.INVITATION in wanted
    # Only if it changed, or saving would undo an unsubscribe at a spare address.
    if Category.INVITATION in choices and invited != (Category.INVITATION in place.takes):
        _subscribe(player, "invitations", invited)


@transaction.atomic
def turn_mail(player: Player, *, on: bool) -> None:
    """All mail about their games, as the link at the foot of one does."""
    _subscribe(player, "games", on)
    if on:
        bounce_status.clear(player.email)


def _subscribe(player: Player, topic: str, wanted: bool) -> None:
    for address in players.addresses(player):
        (opt_outs.resume if wanted else opt_outs.stop)(address, topic)


def _mail(player: Player, test_cause: str) -> Place:
    if settings.RALLY_LOCAL_MAILBOX:
        return Place(key=MAIL, name="Mail", state=State.NO_MAIL)
    if not player.has_real_address:
        return Place(key=MAIL, name="Mail", state=State.NO_ADDRESS)
    trouble = bounce_status.of(player.email)
    if opt_outs.is_stopped(player.email, "games"):
        state, choices = State.UNSUBSCRIBED, frozenset({Category.INVITATION.value})
        trouble = trouble if trouble and trouble.kind == Trouble.Kind.COMPLAINT else None
    else:
        state, choices = State.FAILING if trouble else State.ON, frozenset(Category.values)
    takes = choices - set(player.mail_muted)
    if opt_outs.is_stopped(player.email, "invitations"):
        takes -= {Category.INVITATION}
    return Place(
        key=MAIL,
        name="Mail",
        detail=player.email,
        state=state,
        trouble=trouble.note if trouble else "",
        since=trouble.at if trouble else None,
        takes=takes,
        choices=choices,
        test=_mail_test(mail_check.find(test_cause, player)),
    )


def _mail_test(mail: OutgoingMail | None) -> Test | None:
    if mail is None or timezone.now() - mail.created_at > TEST_SHOWN_FOR:
        return None
    waiting, sent = mail.status == mail.Status.WAITING, mail.status == mail.Status.SENT
    # Any other note is for the host, and may quote the site's own mail server.
    trouble = mail.note if mail.bounced else "This site could not send it."
    return Test(mail.created_at, waiting, sent, trouble)


def _place(row: Destination, name: str, test: Test | None) -> Place:
    if row.stopped_at:
        state = State.STOPPED if row.address else State.GONE
    else:
        state = State.FAILING if row.failing_since else State.ON
    choices = frozenset(() if row.group or state == State.GONE else Category.values)
    return Place(
        key=str(row.pk),
        name=name,
        detail="" if row.device else f"{row.host}/•••",
        state=state,
        trouble=row.trouble,
        since=row.stopped_at or row.failing_since,
        device=row.device,
        is_own=not row.group,
        group_page=group_pages.find(row.group),
        takes=choices - set(row.muted),
        choices=choices,
        test=test,
    )


def _name(row: Destination) -> str:
    name = row.label or channels.by_name()[row.channel].label
    page = group_pages.find(row.group)
    return f"{name} for {page.name}" if page else name


def _numbered(names: list[str]) -> list[str]:
    """As in "Discord" and "Discord (2)"."""
    counts = (names[: index + 1].count(name) for index, name in enumerate(names))
    return [name if n == 1 else f"{name} ({n})" for name, n in zip(names, counts, strict=True)]


def _recent_tests(player: Player) -> dict[int | None, Test]:
    """The latest of each destination."""
    tests = Delivery.objects.filter(
        destination__owner=player,
        notification__kind=destinations.TEST,
        notification__created_at__gte=timezone.now() - TEST_SHOWN_FOR,
    )
    return {
        test.destination_id: Test(
            at=test.notification.created_at,
            waiting=test.status == Delivery.Status.WAITING,
            sent=test.status == Delivery.Status.SENT,
            trouble=test.trouble,
        )
        for test in tests.select_related("notification").order_by("pk")
    }
