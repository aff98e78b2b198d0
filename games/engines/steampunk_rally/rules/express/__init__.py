"""The express race: one wait a round, with each draft ranked a round ahead."""
