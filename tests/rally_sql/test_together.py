import pytest

RUN = "from tests.rally_sql.on_postgresql import check_all; check_all()"


@pytest.mark.parametrize("switch", [None, 0])
def test_merged_statements_do_what_separate_ones_would(
    make_site, postgres_server, migrated_database, switch
):
    database = postgres_server.new_database(migrated_database)
    site = make_site(DATABASE_URL=database, RALLY_PREPARE=switch)
    done = site.rally("shell", "--no-imports", "-c", RUN)
    assert done.stdout.split() == ["held"], done.stderr
