"""The ways that mail comes in, and the inbox that hands it to the other apps."""
