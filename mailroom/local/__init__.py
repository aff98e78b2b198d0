"""The local mailbox, which stands in for a mail server and everyone's mail client."""
