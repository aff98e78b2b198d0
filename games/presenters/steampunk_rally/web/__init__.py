"""What only the pages draw."""
