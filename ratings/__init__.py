"""Players' ratings in each title, and the leaderboards."""
