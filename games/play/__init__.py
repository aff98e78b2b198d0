"""Running a game: its orders, phases, deadlines and chat, and who controls each seat.

Only this package opens or resolves a phase, or stores an order. Other packages may write only the
columns listed in tests/support/writers.py. Start at `orders.submit` and `phases.resolve`.
"""
