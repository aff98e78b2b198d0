"""What is in the box: its data files, their types and their reader."""
