import zlib
from dataclasses import replace

import msgspec
import pytest

from games.engines import registry
from games.engines.core import snapshots
from games.engines.registry import DEFAULT


class State(msgspec.Struct):
    gauge: int
    cogs: int


def rename_shields(kind, value):
    assert kind == "State"
    return {"gauge": value["shields"]}


def add_cogs(kind, value):
    return value | {"cogs": 0}


def release(version):
    return replace(DEFAULT, format_version=version, migrations={1: rename_shields, 2: add_cogs})


@pytest.mark.parametrize(
    ("version", "stored"), [(1, {"shields": 2}), (2, {"gauge": 2}), (3, State(2, 0))]
)
def test_a_snapshot_goes_through_each_migration_since_its_format(version, stored):
    data = snapshots.dump(release(version), stored)
    assert snapshots.load(release(3), data, State) == State(gauge=2, cogs=0)


def test_a_snapshot_from_a_later_release_is_refused_with_the_next_step():
    with pytest.raises(snapshots.NewerFormat, match="Upgrade"):
        snapshots.load(release(2), snapshots.dump(release(3), State(2, 0)), State)


def test_the_words_that_stored_games_need_never_change():
    sums = {name: zlib.adler32(title.stored_words) for name, title in registry.TITLES.items()}
    assert sums == {"steampunk-rally": 2693417691, "steam-works": 3531631383}
