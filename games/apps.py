from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from accounts import players, preferences
        from accounts.models import deletion_requested
        from games import account_deletion, invitations
        from games.clock import ticking
        from games.notices import announcing, digest_letters, other_letters, turn_letters
        from games.notices.endings import with_talk
        from games.replies import senders
        from mailroom.inbound import inbox
        from mailroom.outbound import outbox

        outbox.register("turn", turn_letters.turn)
        outbox.register("receipt", turn_letters.receipt)
        outbox.register("reminder", turn_letters.reminder)
        outbox.register("nudge", turn_letters.nudge)
        outbox.register("result", turn_letters.result)
        outbox.register("digest", digest_letters.digest)
        outbox.register("report", digest_letters.report)
        outbox.register("invitation", with_talk(other_letters.invitation))
        outbox.register("notice", with_talk(announcing.compose))
        outbox.register("held", other_letters.held)
        outbox.register("answer", other_letters.answer)
        inbox.register("seat", senders.on_reply, reactions=True)
        inbox.register("player", senders.on_reply)
        inbox.register("held", senders.on_confirmation, reactions=True)
        deletion_requested.connect(account_deletion.on_request)
        players.address_removed.connect(invitations.follow_player)
        preferences.changed.connect(ticking.follow_preferences)
