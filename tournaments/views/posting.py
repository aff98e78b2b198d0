"""Answer an organiser's form: say what it did, ask before harm, and keep it if it is refused."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone

from accounts.models import Player
from games.engines.core.phrases import count, listed
from games.errors import RequestError
from tournaments.locking import locked_briefly
from tournaments.log import Action
from tournaments.models import Round, Tournament
from tournaments.views.helpers import render_page

LONGEST_REASON = 2000
_NAMED, _REFUSALS_SHOWN = 4, 5
_SESSION_KEY = "refused_form"
_NOT_CARRIED = ("csrfmiddlewaretoken", "shown_again")


@dataclass
class Question(Exception):
    """Raised to undo an act and ask first. `key` comes back in `sure` if the answer is yes."""

    key: str
    heading: str
    consequence: str
    yes: str


class PartlyRefused(RequestError):
    """Of the boxes with this name, only those with these `ids` stay ticked."""

    def __init__(self, message: str, boxes: str, ids: Iterable[int]) -> None:
        super().__init__(message)
        self.ticks = {boxes: [str(pk) for pk in ids]}


@dataclass(frozen=True)
class Typed:
    """A refused form's fields, for its page to show again. Usually there are none."""

    path: str = ""
    fields: Mapping[str, Sequence[str]] = field(default_factory=dict)

    def of(self, path: str, *actions: str) -> "Typed":
        """For one of a page's forms: the one that is sent to `path`, with one of these actions."""
        is_it = path == self.path and (not actions or self.get("action") in actions)
        return self if is_it else replace(self, fields={})

    def get(self, name: str, default: object = "") -> object:
        return next(iter(self.fields.get(name, ())), default)

    def has(self, name: str, value: object) -> bool:
        return (name, str(value)) in self._pairs

    @cached_property
    def _pairs(self) -> set[tuple[str, str]]:
        return {(name, value) for name, values in self.fields.items() for value in values}


def take_typed(request: HttpRequest) -> Typed:
    kept = request.session.pop(_SESSION_KEY, None)
    return Typed(kept["path"], kept["fields"]) if kept and kept["page"] == request.path else Typed()


def answer_form(
    request: HttpRequest,
    tournament: Tournament,
    perform: Callable[[], str | HttpResponse],
    page: str,
    *,
    then: str = "",
) -> HttpResponse:
    """`perform` says what it did, or gives a page of its own. Success leads to `then`, if any."""
    fields = {name: values for name, values in request.POST.lists() if name not in _NOT_CARRIED}
    try:
        if "no" in fields.get("sure", ()):
            raise RequestError("Nothing was done.")
        if isinstance(done := perform(), HttpResponse):
            return done
    except Question as question:
        context = {"question": question, "fields": fields}
        return render_page(request, tournament, "tournaments/are_you_sure.html", context)
    except RequestError as error:
        level = messages.INFO if "no" in fields.get("sure", ()) else messages.ERROR
        messages.add_message(request, level, str(error))
        fields |= error.ticks if isinstance(error, PartlyRefused) else {}
        kept = {"page": page.partition("?")[0], "path": request.path, "fields": fields}
        request.session[_SESSION_KEY] = kept
        return redirect(page)
    messages.success(request, done)
    return redirect(then or page)


def ask_first(request: HttpRequest, key: str, heading: str, consequence: str, yes: str) -> None:
    if key not in request.POST.getlist("sure"):
        raise Question(key, heading, consequence, yes)


@contextmanager
def acting(
    request: HttpRequest, player: Player, tournament: Tournament, *, needs_reason: bool = True
) -> Iterator[Action]:
    """Lock the tournament for one action, all of which is undone if it is refused.

    Whatever has a draft drawn again asks first, if that would lose changes made by hand.
    """
    why = request.POST.get("why", "").replace("\0", "").replace("\r\n", "\n").strip()
    if len(why) > LONGEST_REASON:
        raise RequestError(f"Nothing was done: keep it to {LONGEST_REASON:,} characters.")
    if needs_reason and not why:
        is_message = request.POST.get("action") in ("announce", "answer")
        needed = "write your message" if is_message else "say why, for the players and the log"
        raise RequestError(f"Nothing was done: {needed}.")
    with locked_briefly(tournament) as tournament:
        was_current = not tournament.redraw_at
        yield Action(tournament, player, why, timezone.now())
        lost = tournament.rounds.filter(
            status=Round.Status.DRAFT,
            changed_by_hand=True,
            tournament__status=Tournament.Status.RUNNING,
            tournament__redraw_at__isnull=False,
        )
        if was_current and (rounds := [str(round).lower() for round in lost]):
            ask_first(
                request,
                "redraw",
                "Lose your changes to the seating?",
                f"This draws every table again, and the seating of {listed(rounds)} has been "
                "changed by hand.",
                "Yes, draw again",
            )


def named(things: Sequence[object], one: str, many: str = "") -> str:
    """Their names if they are few, and otherwise how many they are."""
    return listed(map(str, things)) if len(things) <= _NAMED else count(len(things), one, many)


def first_few(refusals: Collection[str]) -> str:
    more = len(refusals) - _REFUSALS_SHOWN
    return " ".join(list(refusals)[:_REFUSALS_SHOWN]) + f" And {more} more." * (more > 0)
