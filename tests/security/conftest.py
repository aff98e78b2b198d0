from tests.games.site.conftest import ada, bea, calendar, game, person  # noqa: F401
