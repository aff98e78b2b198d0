"""What is in the box: its data files and their types. `rules.content_reader` reads them."""
