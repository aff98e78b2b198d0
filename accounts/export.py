"""A player's account, for their data export. Each field is named, so that no secret slips in."""

from accounts import players
from accounts.models import Player
from mailroom.consent import bounce_status, opt_outs

_SETTINGS = ("time_zone", "quiet_from", "quiet_until", "remind_hours", "digest_at", "receipts")


def account_data(player: Player) -> dict[str, object]:
    addresses = [] if player.is_guest else players.addresses(player)
    former = player.former_addresses.exclude(address__endswith=".invalid")
    return {
        "id": player.pk,
        "name": player.name,
        "former_names": [name for name in player.former_names if name != player.name],
        "name_locked": player.name_locked,
        "joined": player.joined,
        "last_sign_in": player.last_login,
        "settings": {name: getattr(player, name) for name in _SETTINGS},
        "addresses": [
            {
                "address": address,
                "gets_mail": address == player.email,
                "unsubscribed_from": [
                    t for t in opt_outs.TOPICS if opt_outs.is_stopped(address, t)
                ],
                "trouble": found.note if (found := bounce_status.of(address)) else None,
            }
            for address in addresses
        ],
        "blocked_players": [
            {"id": block.blocked_id, "name": block.blocked.name, "since": block.created}
            for block in player.blocks.select_related("blocked").order_by("pk")
        ],
        "former_addresses": [removed.address for removed in former],
        "trusted_senders": [sender.address for sender in player.trusted_senders.all()],
    }
