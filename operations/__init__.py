"""Running a site: serving it, checking it, backing it up, and the staff pages."""
