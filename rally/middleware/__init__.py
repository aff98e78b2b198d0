"""Middleware that belongs to no app."""
