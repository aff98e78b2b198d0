"""Read a raw mail: its sender, its kind and the words that a person wrote. No database."""
