"""The outbox: mail is recorded, composed, sent and tried again."""
