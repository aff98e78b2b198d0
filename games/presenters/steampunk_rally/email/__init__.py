"""What only the mails draw."""
