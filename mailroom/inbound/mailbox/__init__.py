"""Poll an ordinary mailbox over IMAP."""
