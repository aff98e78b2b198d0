"""Steam Works."""
