"""What the site keeps about its own running."""

from django.db import models


class ServiceHeartbeat(models.Model):
    """When one part of the site, such as the clock or a queue's worker, was last at work."""

    part = models.CharField(max_length=20, primary_key=True)
    at = models.DateTimeField()

    class Meta:
        # `rally restore` reads this table before migrating, to see whether the site is running.
        db_table = "rally_lifesign"

    def __str__(self) -> str:
        return f"{self.part} at {self.at}"


class Submission(models.Model):
    """A form that was sent lately, kept so that a second tap gets the first one's answer."""

    key = models.CharField(max_length=64, primary_key=True)
    at = models.DateTimeField(db_index=True)
    answer = models.BinaryField(default=b"", help_text="Encrypted. Empty while its view runs.")

    def __str__(self) -> str:
        return f"form sent at {self.at}"
