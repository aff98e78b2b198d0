"""The parts of `rally simulate`: its processes, and its JSON, text and page."""
