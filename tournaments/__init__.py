"""Tournaments of many games. Players, routes and the mail know them as "events"."""
