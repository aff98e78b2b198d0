"""Order lines: reading them into steps, and writing them back."""
