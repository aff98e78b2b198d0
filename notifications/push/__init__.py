"""The site as a phone app, and the browsers that take its notifications."""

CHANNEL_NAME = "push"
