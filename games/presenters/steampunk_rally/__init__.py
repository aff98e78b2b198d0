"""An observation laid out for pages and mail: words, offers and geometry, but no markup."""
