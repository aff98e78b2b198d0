from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "tournaments"

    def ready(self) -> None:
        from accounts import admission, players
        from games import account_deletion
        from games.clock import outages
        from games.notices import event_news
        from games.notices.short_mail import with_chat
        from games.play import chat, control
        from mailroom.inbound import inbox
        from mailroom.outbound import outbox
        from notifications import kinds
        from notifications.calendar import entries
        from notifications.categories import Category
        from tournaments import (
            account_changes,
            calendar_entries,
            channel_posts,
            messages,
            notices,
            sweeps,
        )
        from tournaments.mail import compose, game_mail, newcomers, replies
        from tournaments.organiser import substitutes

        outbox.register(notices.INVITATION, with_chat(compose.invitation))
        outbox.register(notices.NOTICE, with_chat(compose.notice))
        outbox.register(notices.SUMMARY, compose.summary)
        entries.register("events", calendar_entries.dates)
        kinds.register(notices.INVITATION, messages.invitation, Category.INVITATION)
        kinds.register(notices.NOTICE, messages.notice, Category.EVENT)
        channel_posts.register()
        inbox.register("event", replies.on_reply)
        chat.organiser_called.connect(replies.on_message)
        event_news.opening_wanted.connect(game_mail.opening)
        event_news.outlook_wanted.connect(game_mail.outlook)
        players.name_wanted.connect(account_changes.imported_name)
        admission.invitation_sought.connect(newcomers.is_invited)
        players.address_removed.connect(account_changes.move_invitations)
        account_deletion.deleting.connect(account_changes.forget)
        account_deletion.exporting.connect(account_changes.export)
        outages.time_lost.connect(sweeps.postpone_hard_ends)
        control.checking_substitute.connect(substitutes.on_taking_seat)
