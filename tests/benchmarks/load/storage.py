"""What one game takes in PostgreSQL, mail aside."""

from django.db import connection

from games.models import Delivery, Game, Hand, Order, Phase, Remark, Seat

ROADS = {
    Game: "pk",
    Seat: "game",
    Phase: "game",
    Hand: "phase__game",
    Order: "hand__phase__game",
    Delivery: "seat__game",
    Remark: "game",
}
# Beside its data, a row has a header and a pointer. So has each of its entries in an index.
ROW, ENTRY = 28, 36


def kilobytes(game):
    """Its rows as stored, with an allowance for every index that is not partial."""
    total = 0
    with connection.cursor() as cursor:
        for model, road in ROADS.items():
            table = model._meta.db_table
            ids = list(model.objects.filter(**{road: game.pk}).values_list("pk", flat=True))
            sizes = " + ".join(
                f'coalesce(pg_column_size("{field.column}"), 0)'
                for field in model._meta.concrete_fields
            )
            cursor.execute(
                f"SELECT coalesce(sum({sizes}), 0), (SELECT count(*) FROM pg_index"
                f" WHERE indrelid = '{table}'::regclass AND indpred IS NULL)"
                f" FROM {table} WHERE id = ANY(%s)",
                [ids],
            )
            data, indexes = cursor.fetchone()
            total += data + len(ids) * (ROW + ENTRY * indexes)
    return total / 1000
