"""What the presenters of all titles share."""
