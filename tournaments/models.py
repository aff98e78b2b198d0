"""What the site keeps of a tournament. Its games are ordinary games, which know only its name."""

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.engines import registry
from games.engines.core.phrases import Phrase, in_words, phrase
from games.models import Game, new_key
from games.pace import Pace
from tournaments.wording.log import LOG

PLAYER = settings.AUTH_USER_MODEL


class TournamentQuerySet(models.QuerySet["Tournament"]):
    def shown(self) -> "TournamentQuerySet":
        """Those that a page or the API may show."""
        return self.filter(taken_down_at=None)


class Tournament(models.Model):
    class Format(models.TextChoices):
        SWISS = "swiss", "Swiss"
        LEAGUE = "league"
        KNOCKOUT = "knockout"

    class Status(models.TextChoices):
        ENTRY = "entry", "Taking entries"
        RUNNING = "running"
        FINISHED = "finished"
        CANCELLED = "cancelled", "Called off"

    LIVE = (Status.ENTRY, Status.RUNNING)

    name = models.CharField(max_length=80)
    slug = models.SlugField(max_length=60, unique=True)
    about = models.TextField(blank=True)
    status = models.CharField(max_length=10, choices=Status, default=Status.ENTRY, db_index=True)
    title = models.CharField(max_length=40)
    options = models.JSONField(default=dict)
    format = models.CharField(max_length=10, choices=Format)
    table_size = models.PositiveSmallIntegerField()
    round_count = models.PositiveSmallIntegerField(
        help_text="Before any final. Not for a knockout."
    )
    has_final = models.BooleanField(default=False)
    at_once = models.BooleanField(default=False, help_text="A league's rounds all start together.")
    points = models.JSONField()  # by place, at a full table
    tiebreaks = models.JSONField()
    deadline_hours = models.PositiveSmallIntegerField()
    skip_weekends = models.BooleanField(default=False)
    time_zone = models.CharField(max_length=64, blank=True)
    round_days = models.PositiveSmallIntegerField()
    starts_at = models.DateTimeField(help_text="As planned, and once it has started, as it was.")
    ends_by = models.DateTimeField(null=True, blank=True, help_text="If the organiser set a date.")
    publish_at = models.DateTimeField(
        null=True, blank=True, help_text="When a draft goes by itself."
    )
    heeds_vacations = models.BooleanField(default=True)
    aids = models.BooleanField(default=True)
    capacity = models.PositiveSmallIntegerField()
    least_reliability = models.PositiveSmallIntegerField(default=0)
    needs_check_in = models.BooleanField(default=False)
    check_in_open = models.BooleanField(default=False)
    late_entry = models.BooleanField(default=True)
    self_starting = models.BooleanField(default=False)
    draws = models.PositiveIntegerField(default=0)  # counts them, and seeds the next
    redraw_at = models.DateTimeField(
        null=True, blank=True, help_text="If its drafts are out of date: when to replace them."
    )
    key = models.CharField(max_length=24, default=new_key)  # seeds the draws
    look_at = models.DateTimeField(default=timezone.now, help_text="When it is next checked.")
    fault = models.TextField(blank=True, help_text="Why the tournament is set aside, if it is.")
    finished_at = models.DateTimeField(null=True, blank=True)
    # Who was last said to have won, and to whom; and whether an act since may have changed it.
    champions_told = models.JSONField(null=True, blank=True, editable=False)
    champions_in_doubt = models.BooleanField(default=False, editable=False)
    taken_down_at = models.DateTimeField(null=True, blank=True, help_text="By the site's staff.")

    objects = TournamentQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(
                name="doubtful_champions",
                fields=["id"],
                condition=models.Q(champions_in_doubt=True),
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("events") if self.taken_down_at else reverse("event", args=[self.slug])

    @property
    def pace(self) -> Pace:
        in_turns = registry.find(self.title).in_turns
        return Pace(self.deadline_hours, None, self.time_zone, self.skip_weekends, in_turns)

    @property
    def is_live(self) -> bool:
        return self.status in self.LIVE

    def games(self) -> "models.QuerySet[Game]":
        return Game.objects.filter(table_record__round__tournament=self)

    def entered_or_waiting(self) -> "models.QuerySet[Entrant]":
        present = (Entrant.Status.ENTERED, Entrant.Status.WAITING)
        return self.entrants.filter(status__in=present).select_related("player")


class Organiser(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="organisers")
    player = models.ForeignKey(PLAYER, models.CASCADE, related_name="organising")
    # The keys of the concerns in their last mail. Only a new one brings another mail.
    told_of = models.JSONField(default=list)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "player"], name="one_post_a_player")
        ]

    def __str__(self) -> str:
        return f"{self.player}, organiser of {self.tournament}"


class Entrant(models.Model):
    class Status(models.TextChoices):
        INVITED = "invited"
        ENTERED = "entered"
        WAITING = "waiting", "Waiting list"
        DECLINED = "declined"
        WITHDRAWN = "withdrawn"

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entrants")
    player = models.ForeignKey(PLAYER, models.CASCADE, null=True, related_name="entries")
    # As the organiser gave them, until the invitation is taken up.
    invited = models.EmailField(blank=True, db_index=True)
    invited_name = models.CharField(max_length=40, blank=True)
    status = models.CharField(max_length=10, choices=Status)
    checked_in = models.BooleanField(default=False)
    barred = models.BooleanField(default=False, help_text="Only an organiser can let them back in.")
    mailed_at = models.DateTimeField(
        null=True, blank=True, help_text="Their last mail after the first invitation."
    )
    reminders = models.PositiveSmallIntegerField(default=0)  # mails after their first invitation
    seats_offered = models.PositiveSmallIntegerField(default=0)  # as a substitute
    entered_at = models.DateTimeField(default=timezone.now)  # the order of the waiting list
    lot = models.CharField(max_length=24, default=new_key)  # orders entrants who stay tied
    # Whether they were last told that they are through or out, and after which round.
    told_next = models.CharField(max_length=24, blank=True, editable=False)

    label = ""  # Not stored: `names.entrants_of` sets it, to tell namesakes apart.

    class Meta:
        ordering = ["entered_at", "pk"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "player"], name="one_entry_a_player")
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return self.label or (self.player.name if self.player else self.invited_name)

    @property
    def address(self) -> str:
        return self.player.email if self.player else self.invited


class KeepApart(models.Model):
    """Two entrants who should not share a table."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="kept_apart")
    one = models.ForeignKey(Entrant, models.CASCADE, related_name="+")
    other = models.ForeignKey(Entrant, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"{self.one} and {self.other}"


class Dismissal(models.Model):
    """A concern that an organiser has put away."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="dismissals")
    key = models.CharField(max_length=120)  # see `organiser.dismissals`
    until = models.DateTimeField(null=True, blank=True, help_text="Empty if it is for good.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["tournament", "key"], name="one_dismissal_a_concern")
        ]

    def __str__(self) -> str:
        return self.key


class Round(models.Model):
    class Status(models.TextChoices):
        DRAFT = "draft"
        RUNNING = "running"
        FINISHED = "finished"

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField()
    is_final = models.BooleanField(default=False)
    status = models.CharField(max_length=10, choices=Status, default=Status.DRAFT, db_index=True)
    changed_by_hand = models.BooleanField(default=False, help_text="Its seating, since its draw.")
    # The ties for a place in it that its draw settled, as `standings.cuts.Tie`.
    ties = models.JSONField(default=list, blank=True, editable=False)
    started_at = models.DateTimeField(null=True, blank=True)
    hard_end = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "number"], name="one_round_a_number")
        ]

    def __str__(self) -> str:
        return in_words(LOG, self.name)

    @property
    def name(self) -> Phrase:
        return phrase("final") if self.is_final else phrase("round", number=self.number)


class Table(models.Model):
    round = models.ForeignKey(Round, models.CASCADE, related_name="tables")
    number = models.PositiveSmallIntegerField()
    game = models.OneToOneField(Game, models.PROTECT, null=True, related_name="table_record")
    settled = models.BooleanField(default=False, help_text="Its assignments hold its result.")
    void = models.BooleanField(default=False)

    class Meta:
        ordering = ["number"]
        indexes = [
            models.Index(name="open_tables", fields=["round"], condition=models.Q(settled=False))
        ]

    def __str__(self) -> str:
        return in_words(LOG, self.name)

    @property
    def name(self) -> Phrase:
        if self.round.is_final:
            return phrase("final")
        return phrase("table", round=self.round.number, number=self.number)


class Assignment(models.Model):
    """An entrant's part in a round: a seat at a table or, with none, a bye."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="assignments")
    table = models.ForeignKey(Table, models.CASCADE, null=True, related_name="assignments")
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="assignments")
    seat = models.PositiveSmallIntegerField(default=0)
    place = models.PositiveSmallIntegerField(null=True)  # in the game, as it was played
    corrected_place = models.PositiveSmallIntegerField(null=True)
    score = models.IntegerField(default=0)
    marks = models.JSONField(default=list)  # of `standings.records.Mark`

    class Meta:
        db_table = "tournaments_chair"
        ordering = ["seat"]
        constraints = [
            models.UniqueConstraint(fields=["round", "entrant"], name="one_chair_a_round")
        ]

    def __str__(self) -> str:
        return f"{self.entrant} in {self.round}"


class LoggedAction(models.Model):
    """Something that an organiser did, and why."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="log")
    by = models.ForeignKey(PLAYER, models.SET_NULL, null=True, related_name="+")
    what_phrase = models.JSONField()  # of a kind in `wording.log.LOG`
    why = models.TextField(blank=True)
    affected = models.ManyToManyField(Entrant, related_name="log")
    for_everyone = models.BooleanField(default=False)
    own_table = models.BooleanField(default=False, help_text="It touched the organiser's own play.")
    penalty = models.DecimalField(max_digits=6, decimal_places=2, default=0)
    # Of a correction or a restoration: each entrant's id, place, and former place if it had one.
    places = models.JSONField(default=list, blank=True)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        db_table = "tournaments_act"
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.what

    @property
    def what(self) -> str:
        return in_words(LOG, self.what_phrase)


class OrganiserMessage(models.Model):
    """A player's message to the organisers."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="messages")
    player = models.ForeignKey(PLAYER, models.CASCADE, related_name="organiser_messages")
    # Where it was written, if that was in a game.
    table = models.ForeignKey(Table, models.SET_NULL, null=True, blank=True, related_name="+")
    text = models.TextField()
    at = models.DateTimeField(default=timezone.now)
    passed_on = models.BooleanField(default=False, db_index=True)
    answered = models.BooleanField(default=False)

    class Meta:
        db_table = "tournaments_call"

    def __str__(self) -> str:
        return f"message from {self.player}"
