from tests.support.statements import shape


def test_only_numbers_and_the_lengths_of_lists_are_ignored():
    one = shape('SELECT "a" FROM "t" WHERE "b" IN (%s) LIMIT 1')
    assert one == shape('SELECT "a" FROM "t" WHERE "b" IN (%s, %s) LIMIT 21')
    assert one != shape('SELECT "a" FROM "t" WHERE "c" IN (%s) LIMIT 1')
    assert shape("VALUES (%s, %s)") == shape("VALUES (%s, %s), (%s, %s)")
