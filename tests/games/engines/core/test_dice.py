import hmac
from collections import Counter

import pytest

from games.engines.core import dice


def faces(seed="seed", seat=0, purpose="die"):
    return [dice.roll(seed, seat, purpose, counter).face for counter in range(12)]


def test_a_seed_gives_the_same_dice_in_every_release():
    assert faces() == [3, 3, 4, 5, 4, 3, 5, 6, 6, 6, 5, 1]
    assert dice.shuffled("seed", "deck", list("abcdef")) == list("acbefd")


def test_each_seed_seat_and_purpose_has_its_own_dice():
    assert len({tuple(f) for f in (faces(), faces("b"), faces(seat=1), faces(purpose="x"))}) == 4


def test_dice_and_shuffles_are_even():
    rolled = Counter(dice.roll("seed", 0, "die", counter).face for counter in range(6000))
    orders = Counter(tuple(dice.shuffled("seed", str(n), [1, 2, 3])) for n in range(6000))
    assert sorted(rolled) == [1, 2, 3, 4, 5, 6]
    assert all(900 < times < 1100 for times in (*rolled.values(), *orders.values()))


@pytest.mark.parametrize("seed", ["", "séed", "f" * 64, "f" * 65])
def test_a_draw_is_hmac_sha256_whatever_the_length_of_the_seed(seed):
    digest = hmac.digest(seed.encode(), b"2/die/7", "sha256")
    assert dice.draw(seed, 2, "die", 7, 2**256) == int.from_bytes(digest)
