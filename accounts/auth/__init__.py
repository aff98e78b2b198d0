"""The ways to prove who you are: mailed codes, links and API tokens. Nobody has a password."""
