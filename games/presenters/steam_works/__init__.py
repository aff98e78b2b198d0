"""An observation laid out for the page and the mails."""
