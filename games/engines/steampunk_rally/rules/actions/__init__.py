"""What each step does, by the phase that it belongs to.

A handler refuses before it changes anything. It returns the step with exact names, to be stored.
"""
