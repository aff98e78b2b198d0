"""What each step does, by the phase that it belongs to."""
