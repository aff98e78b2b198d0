"""Who has asked for no more mail on a topic."""

from collections.abc import Collection

from mailroom.models import OptOut

# Each topic, and what a sentence calls it.
TOPICS = {"games": "mail about your games", "invitations": "invitations"}


def stop(address: str, topic: str) -> None:
    OptOut.objects.get_or_create(address=_key(address), topic=checked(topic))


def stop_all(address: str) -> None:
    for topic in TOPICS:
        stop(address, topic)


def resume(address: str, topic: str) -> None:
    OptOut.objects.filter(address=_key(address), topic=checked(topic)).delete()


def carry_over(old: str, new: str) -> None:
    """Stop at the new address whatever is stopped at the old."""
    for topic in OptOut.objects.filter(address=_key(old)).values_list("topic", flat=True):
        stop(new, topic)


def is_stopped(address: str, topic: str) -> bool:
    """False for the empty topic, which marks mail that its recipient asked for."""
    if not topic:
        return False
    return OptOut.objects.filter(address=_key(address), topic=checked(topic)).exists()


def stopped_among(addresses: Collection[str], topic: str) -> set[str]:
    stops = OptOut.objects.filter(address__in=map(_key, addresses), topic=checked(topic))
    return set(stops.values_list("address", flat=True))


def checked(topic: str) -> str:
    if topic not in TOPICS:
        raise ValueError(f"{topic!r} is not a topic of mail. Use one of: {', '.join(TOPICS)}.")
    return topic


def _key(address: str) -> str:
    return address.strip().lower()
