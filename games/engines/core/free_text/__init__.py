"""Read a reply in a person's own words, against what their seat can do. `reader` is the way in."""
