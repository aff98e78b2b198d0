"""Middleware that answers in a page's place, for visitors who may not have that page yet."""
