"""The parts of `sending`: the requests that are on their way, and what follows from each."""
