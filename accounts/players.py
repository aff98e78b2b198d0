"""Finding and making players by address. Only a verified address says who someone is."""

from allauth.account.models import EmailAddress
from django.db import IntegrityError, transaction
from django.dispatch import Signal
from django.utils import timezone

from accounts import admission, names
from accounts.models import Player
from mailroom import readdressing
from mailroom.addresses import same
from mailroom.consent import opt_outs
from mailroom.notes import Kind, Note

MAX_TRUSTED_SENDERS = 10
NAME_LOCKED = "Staff have locked your name. To change it, ask the people who run this site."

# Sent with `player` and `address`, in the transaction, so that invitations follow the player.
address_removed = Signal()
# Sent with `player`. An answer is a name that someone else has given them, or is empty.
name_wanted = Signal()


class NameLockedError(Exception):
    """Its message is for the player."""


def find(email: str) -> Player | None:
    """The player with this verified address, even a barred one (see `is_active`)."""
    email = _normalise(email)
    if not email.isprintable():
        # A mail header can hold characters that PostgreSQL refuses in a query.
        return None
    address = EmailAddress.objects.filter(email=email, verified=True).select_related("user").first()
    return address.user if address else Player.objects.filter(email=email).first()


def get_or_create_verified(
    email: str, name: str = "", *, likely_zone: str = "", link_key: str = "", by_staff: bool = False
) -> Player:
    """Call this only once the address is proven. A known player keeps their name and zone.

    Outside the admin, every account is made here. On an invitation-only site it raises
    `NotInvitedError`, unless the address or the link that they came by is invited.
    """
    email, name = _normalise(email), names.tidy(name)
    if player := find(email):
        return player
    try:
        with transaction.atomic():
            if not by_staff:
                admission.admit(email, link_key)
            player = Player.objects.create(
                email=email,
                name=name or names.guess(email),
                chose_name=bool(name),
                time_zone=likely_zone,
                zone_is_guess=bool(likely_zone),
            )
            EmailAddress.objects.create(user=player, email=email, verified=True, primary=True)
    except IntegrityError:
        # Another process made the same player first.
        if (player := find(email)) is None:
            raise
    return player


def lock(player: Player) -> Player:
    """Lock the player's row until the transaction ends, and read it afresh."""
    return Player.objects.select_for_update(no_key=True).get(pk=player.pk)


@transaction.atomic
def rename(player: Player, name: str) -> None:
    """The player's own change of name, which a lock refuses."""
    if lock(player).name_locked:
        raise NameLockedError(NAME_LOCKED)
    set_name(player, name, locked=False)


@transaction.atomic
def set_name(player: Player, name: str, *, locked: bool) -> None:
    """Set the name, whether or not it is locked, and lock or unlock it."""
    stored = lock(player)  # `player` may be stale
    player.former_names = stored.former_names
    if name != stored.name:
        player.remember_names(stored.name)
    player.name, player.chose_name, player.name_locked = name, True, locked
    player.save(update_fields=["name", "chose_name", "name_locked", "former_names"])


@transaction.atomic
def drop_given_name(player: Player, given: str) -> None:
    """If they go by this name that someone else gave them, go back to a guess."""
    player = lock(player)
    if player.name == given and not (player.chose_name or player.name_locked):
        player.name = names.guess(player.email)
        player.save(update_fields=["name"])


def suggested_name(player: Player) -> str:
    """For someone who has chosen none: an organiser's name for them beats our guess."""
    answers = (name for _, name in name_wanted.send(Player, player=player))
    return next(filter(None, answers), player.name)


def owns_address(player: Player, email: str) -> bool:
    return find(email) == player


def addresses(player: Player) -> list[str]:
    """The address that gets mail, then the others that the player has proven."""
    others = EmailAddress.objects.filter(user=player, verified=True).exclude(email=player.email)
    return [player.email, *others.order_by("email").values_list("email", flat=True)]


def add_address(player: Player, email: str) -> bool:
    """Add a proven address; False if it is someone else's. It replaces a placeholder."""
    email = _normalise(email)
    if holder := find(email):
        return holder == player
    try:
        with transaction.atomic():
            EmailAddress.objects.create(user=player, email=email, verified=True)
            opt_outs.carry_over(player.email, email)
            # Or its replies would still count after the player removed the address.
            player.trusted_senders.filter(address=email).delete()
            if not player.has_real_address:
                placeholder = player.email
                set_primary_address(player, email)
                remove_address(player, placeholder)
    except IntegrityError:
        return owns_address(player, email)
    return True


@transaction.atomic
def set_primary_address(player: Player, email: str) -> bool:
    """Make one of the player's addresses the one that gets mail; False if it is not theirs."""
    email = _normalise(email)
    if not owns_address(player, email):
        return False
    old = lock(player).email  # `player` may be stale
    if old != email:
        opt_outs.carry_over(old, email)
        readdressing.forward(old, email)
    for address, primary in ((old, False), (email, True)):
        EmailAddress.objects.update_or_create(
            user=player, email=address, defaults={"verified": True, "primary": primary}
        )
    player.email = email
    player.save(update_fields=["email"])
    return True


@transaction.atomic
def remove_address(player: Player, email: str) -> bool:
    """False for the address that gets mail, and for one that is not the player's."""
    player, email = lock(player), _normalise(email)
    if not EmailAddress.objects.filter(user=player, email=email, primary=False).delete()[0]:
        return False
    player.former_addresses.update_or_create(address=email, defaults={"removed_at": timezone.now()})
    take_over_mail(email, player)
    return True


def take_over_mail(address: str, player: Player) -> None:
    """Move an address's unsent mail and invitations to the player, and stop writing to it."""
    address_removed.send(Player, player=player, address=address)
    readdressing.forward(address, player.email)
    readdressing.stop_writing_to(address, Note(Kind.ADDRESS_REMOVED))


def trust(player: Player, sender: str) -> None:
    """Let replies from an unproven address count for the player. Only the newest few are kept."""
    sender = _normalise(sender)
    if not sender or not sender.isprintable() or may_reply_from(player, sender):
        return
    trusted = player.trusted_senders
    trusted.get_or_create(address=sender)
    oldest = trusted.order_by("-pk").values_list("pk", flat=True)[MAX_TRUSTED_SENDERS:]
    trusted.filter(pk__in=list(oldest)).delete()


def may_reply_from(player: Player, sender: str) -> bool:
    """Whether a reply with this player's token came from an address that they use."""
    trusted = player.trusted_senders.values_list("address", flat=True)
    return any(same(sender, known) for known in [*addresses(player), *trusted])


def _normalise(email: str) -> str:
    return email.strip().lower()
