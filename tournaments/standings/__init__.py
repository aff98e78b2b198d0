"""Standings from plain results, with no database.

`points.tally` adds up each entrant's points, then `tiebreaks.rank` orders them and breaks ties.
"""
