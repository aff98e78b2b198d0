"""The busiest statements, written once and then only run. See docs/architecture.md.

Django takes several times longer to write a query than the database takes to answer it, and
PostgreSQL takes longer to plan one than to run it.
"""

from rally_sql.holding import together
from rally_sql.reads import Asked, at_once, count_of, prepared
from rally_sql.writes import insert, update

__all__ = ["Asked", "at_once", "count_of", "insert", "prepared", "together", "update"]
