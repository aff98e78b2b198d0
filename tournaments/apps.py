from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "tournaments"

    def ready(self) -> None:
        from accounts import players
        from games import account_deletion
        from games.clock import outages
        from games.notices.endings import with_talk
        from games.play import chat
        from mailroom.inbound import inbox
        from mailroom.outbound import outbox
        from ratings import updates
        from tournaments import leavers, letters, replies, sweeping

        outbox.register("event-invitation", with_talk(letters.invitation))
        outbox.register("event", with_talk(letters.notice))
        outbox.register("organiser", letters.round_up)
        inbox.register("event", replies.on_reply)
        chat.organiser_called.connect(replies.on_call)
        players.address_removed.connect(leavers.follow_player)
        account_deletion.deleting.connect(leavers.forget)
        account_deletion.exporting.connect(leavers.export)
        outages.time_lost.connect(sweeping.put_back_hard_ends)
        updates.connect()
