"""Read games for a viewer, and write nothing. Pages, mail and the API show what this gives."""
