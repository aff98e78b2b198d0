"""The Celery task. It looks in the database for what is due, so running it twice does no harm."""

from celery import shared_task

from mailroom.outbound.sending_thread import SendingThread
from notifications import recording, sending

_sender = SendingThread("notification", sending.send_due)


@shared_task(name=recording.SEND)
def send() -> None:
    """The clock runs this too, so it needs no sweep."""
    _sender.wake_or_send()
