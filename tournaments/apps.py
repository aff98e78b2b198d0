from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "tournaments"

    def ready(self) -> None:
        from accounts import players
        from games import departure
        from games.clock import outages
        from games.notices.endings import with_talk
        from games.play import talk
        from mailroom import inbox, outbox
        from tournaments import leavers, letters, ratings, replies, sweeping

        outbox.register("event-invitation", with_talk(letters.invitation))
        outbox.register("event", with_talk(letters.notice))
        outbox.register("organiser", letters.round_up)
        inbox.register("event", replies.on_reply)
        talk.organiser_called.connect(replies.on_call)
        players.address_removed.connect(leavers.follow_player)
        departure.deleting.connect(leavers.forget)
        departure.exporting.connect(leavers.export)
        outages.time_lost.connect(sweeping.put_back_hard_ends)
        ratings.connect()
