from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from accounts import admission, blocks, players, preferences
        from accounts.models import deletion_requested
        from games import account_deletion
        from games.clock import ticking
        from games.lobby import invitations, newcomers, parting
        from games.notices import (
            calendar_entries,
            digest_mail,
            receipt_mail,
            short_mail,
            table_channel,
            turn_mail,
            wording,
        )
        from games.replies import handlers
        from mailroom.inbound import inbox
        from mailroom.outbound import outbox
        from notifications import account_changes, kinds
        from notifications.calendar import entries
        from notifications.categories import Category

        outbox.register("turn", turn_mail.turn)
        outbox.register("receipt", receipt_mail.receipt)
        outbox.register("reminder", turn_mail.reminder)
        outbox.register("nudge", turn_mail.nudge)
        outbox.register("cover-ended", turn_mail.cover_ended)
        outbox.register("result", turn_mail.result)
        outbox.register("digest", digest_mail.digest)
        outbox.register("report", digest_mail.report)
        outbox.register("invitation", short_mail.invitation)
        outbox.register("uninvited", short_mail.uninvited)
        outbox.register("notice", short_mail.notice)
        outbox.register("held", short_mail.held)
        outbox.register("answer", short_mail.answer)
        entries.register("deadlines", calendar_entries.deadlines)
        kinds.register("turn", wording.turn, Category.TURN)
        kinds.register("cover-ended", wording.cover_ended, Category.TURN)
        kinds.register("reminder", wording.reminder, Category.REMINDER)
        kinds.register("nudge", wording.nudge, Category.NUDGE)
        kinds.register("result", wording.result, Category.RESULT)
        kinds.register("invitation", wording.invitation, Category.INVITATION)
        kinds.register("chat", wording.chat, Category.CHAT)
        kinds.register("notice", wording.notice, Category.NOTICE)
        table_channel.register()
        inbox.register("seat", handlers.on_reply, reactions=True)
        inbox.register("player", handlers.on_reply)
        inbox.register("held", handlers.on_confirmation, reactions=True)
        deletion_requested.connect(account_deletion.on_deletion_requested)
        account_deletion.deleting.connect(account_changes.forget)
        account_deletion.exporting.connect(account_changes.export)
        players.address_removed.connect(invitations.move_to_current_address)
        blocks.parting.connect(parting.part)
        admission.invitation_sought.connect(newcomers.is_invited)
        preferences.changed.connect(ticking.on_preferences_changed)
