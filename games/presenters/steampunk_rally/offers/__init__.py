"""The legal steps as buttons and order lines, one module for each part of a turn."""
