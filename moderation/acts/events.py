"""Erasing an event's words, and taking it down or over."""

from django.urls import reverse

from accounts.models import Player
from games.models import new_key
from moderation import log, queue, reporting
from moderation.acts.base import Act, Fields, only_superuser_for_staff
from moderation.forms import EraseWordsForm
from moderation.log import Decision
from tournaments.models import Tournament
from tournaments.organiser import by_staff


class _EventAct(Act[Tournament]):
    model = Tournament

    @property
    def quote(self) -> str:
        return reporting.event_words(self.target)

    @property
    def back(self) -> str:
        return reverse("staff_event", args=[self.target.pk])

    def forbidden(self) -> str:
        """Their own entry counts, since they could change its results. Other staff's do not."""
        concerned = set(self._organisers())
        if self.target.staff_actions.filter(kind="event-taken-over", by=self.by).exists():
            concerned.discard(self.by)
        played = self.target.entrants.filter(assignments__isnull=False)
        if any(rows.filter(player=self.by) for rows in (self.target.entered_or_waiting(), played)):
            concerned.add(self.by)
        return only_superuser_for_staff(self.by, *concerned)

    def _organisers(self) -> list[Player]:
        return list(Player.objects.filter(organising__tournament=self.target))


class EraseWords(_EventAct):
    slug, label, done = "erase-words", "Erase its words", "The words are erased."
    consequences = (
        "What you tick goes for good. The event goes on, with its games and standings.",
        "Its organisers are given your reason. To stop them writing more, take it over.",
    )
    form_class = EraseWordsForm

    @property
    def question(self) -> str:
        return "Erase this event's words?"

    def fits(self) -> bool:
        return self.target.taken_down_at is None

    def apply(self, decision: Decision, fields: Fields) -> None:
        event = self.target
        by_staff.replace_words(
            event,
            name=by_staff.plain_name(event) if fields["name"] else event.name,
            slug=new_key() if fields["name"] or fields["address"] else event.slug,
            about="" if fields["about"] else event.about,
        )
        if fields["messages"]:
            by_staff.erase_messages(event)
        queue.close(decision.now, tournament=event)
        log.record(decision, "event-words-erased", tournament=event, tell=self._organisers())


class TakeDown(_EventAct):
    slug, label, done = "take-down", "Take it down", "The event is taken down."
    consequences = (
        "It is called off, and its name, description and standings go. This cannot be undone.",
        "A result that an organiser corrected or voided at their own table is restored.",
        "Its entrants are told, and its organisers are given your reason.",
        "To keep its standings, erase its words or take it over instead.",
    )

    @property
    def question(self) -> str:
        return "Take this event down?"

    def fits(self) -> bool:
        return self.target.taken_down_at is None

    def apply(self, decision: Decision, fields: Fields) -> None:
        organisers, name = self._organisers(), self.target.name
        by_staff.take_down(self.target, decision.now)
        queue.close(decision.now, tournament=self.target)
        log.record(decision, "event-taken-down", tournament=self.target, tell=organisers, name=name)


class TakeOver(_EventAct):
    slug, label = "take-over", "Take it over"
    done = "You now organise the event. You can change its words or add organisers here."
    consequences = (
        "You become its only organiser. Its games and standings stay.",
        "So do its address and announcements, until you choose Erase its words.",
        "Its entrants are told, and its organisers are given your reason.",
    )

    @property
    def question(self) -> str:
        return "Take this event over?"

    def fits(self) -> bool:
        return self.target.taken_down_at is None and self._organisers() != [self.by]

    @property
    def next_page(self) -> str:
        return reverse("event_settings", args=[self.target.slug])

    def apply(self, decision: Decision, fields: Fields) -> None:
        organisers = self._organisers()
        by_staff.take_over(self.target, self.by, decision.now)
        queue.close(decision.now, tournament=self.target)
        log.record(decision, "event-taken-over", tournament=self.target, tell=organisers)
