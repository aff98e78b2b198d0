"""The cards that games are played with, and players' packs of them."""

from django.db import models
from django.urls import reverse

from accounts.models import Player
from games.engines import registry


class Content(models.Model):
    """Cards and tracks, kept so that a game ends with the ones that it began with."""

    hash = models.CharField(max_length=64, primary_key=True)
    document = models.BinaryField()

    def __str__(self) -> str:
        return self.hash[:12]


class Pack(models.Model):
    """A player's own cards. A game points at their content, so it outlives the pack."""

    owner = models.ForeignKey(Player, models.CASCADE, related_name="packs")
    title = models.CharField(max_length=40)
    name = models.CharField(max_length=60)
    content = models.ForeignKey(Content, models.PROTECT)
    options = models.JSONField(help_text="Those that it is made for.")
    note_phrases = models.JSONField()  # what the upload's check assumed or ignored
    uploaded_at = models.DateTimeField()

    class Meta:
        ordering = ["name", "pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("pack", args=[self.pk])

    @property
    def summary(self) -> list[tuple[str, int]]:
        packs = registry.find(self.title).packs
        return packs.summary(bytes(self.content.document)) if packs else []

    @property
    def notes(self) -> list[str]:
        return [registry.find(self.title).in_words(note) for note in self.note_phrases]
