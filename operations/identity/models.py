import secrets

from django.conf import settings
from django.db import connection, models
from django.utils.crypto import salted_hmac


def new_name() -> str:
    return secrets.token_hex(16)


def key_check(key: str | None = None) -> str:
    """Tells secret keys apart without giving one away. Stored backups hold it too."""
    secret = key or settings.SECRET_KEY
    return salted_hmac("rally.backups", "", secret=secret, algorithm="sha256").hexdigest()[:16]


class Identity(models.Model):
    """One row, made when a command first uses the database."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    # A restored copy gets a new one, since the site that it was copied from may go on.
    name = models.CharField(max_length=32, default=new_name)
    # The name of each site that this one was restored from, with the time of that backup.
    ancestors = models.JSONField(default=dict)
    is_rehearsal = models.BooleanField(default=False)
    key_check = models.CharField(max_length=16, blank=True)  # empty until the first start
    has_real_mail = models.BooleanField(default=False)  # when the pages last started
    # How many proxies added to X-Forwarded-For when staff last came by the address `proxied_url`.
    proxies = models.PositiveSmallIntegerField(default=0)
    proxied_url = models.TextField(blank=True)

    class Meta:
        db_table = "rally_identity"

    def __str__(self) -> str:
        return self.name

    @classmethod
    def current(cls) -> "Identity | None":
        """For commands that do not migrate, and so may meet a database with no such table."""
        if cls._meta.db_table not in connection.introspection.table_names():
            return None
        return cls.objects.only("name", "ancestors", "is_rehearsal", "key_check").first()
