"""The only road from stored games to a viewer. Pages, mail and the API show what it gives."""
