"""What the site keeps about its own running."""

from django.db import models


class LifeSign(models.Model):
    """When the clock, or a worker on one queue, last did its job."""

    part = models.CharField(max_length=20, primary_key=True)
    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.part} at {self.at}"
