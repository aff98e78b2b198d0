"""The pages for reporting, and the staff's pages."""
