from collections import Counter

import pytest

from games.engines.core.search import Budget, BudgetSpent, Searcher, best_by_halving


def best(scores, steps, **settings):
    """Each candidate's scores repeat sample by sample, and a trial costs one step."""
    budget, trials = Budget(steps), []

    def trial(name, sample):
        budget.spend()
        trials.append((name, sample))
        return scores[name][sample % len(scores[name])]

    return best_by_halving(list(scores), trial, budget, **settings), trials


def test_a_budget_refuses_work_that_would_overdraw_it():
    budget = Budget(3)
    budget.spend(2)
    with pytest.raises(BudgetSpent):
        budget.spend(2)
    assert budget.left == 1


def test_the_better_candidates_get_more_samples():
    choice, trials = best({name: [score] for score, name in enumerate("abcdefgh")}, 100)
    assert choice == "h"
    assert Counter(name for name, _ in trials) == Counter("abcd" + "ef" * 2 + "gh" * 4)
    assert [sample for name, sample in trials if name == "h"] == [0, 1, 2, 3]


def test_a_lucky_first_sample_is_found_out():
    assert best({"lucky": [5, 0], "sound": [4, 4]}, 100)[0] == "sound"


def test_a_sample_that_not_all_have_had_counts_for_none():
    assert best({"a": [1, 9], "b": [2, -9]}, 3) == ("b", [("a", 0), ("b", 0), ("b", 1)])


def test_candidates_are_let_in_until_their_part_of_the_budget_is_gone():
    _, trials = best({name: [0] for name in "abcdefgh"}, 8, breadth=0.5)
    assert {name for name, _ in trials} == set("abcd")


@pytest.mark.parametrize(("second", "steps"), [(1, 100), (2, 0), (2, 1)])
def test_the_first_stands_unless_it_is_seen_to_be_beaten(second, steps):
    assert best({"first": [1], "second": [second]}, steps)[0] == "first"


def test_a_lone_candidate_costs_nothing():
    assert best({"only": [1]}, 100) == ("only", [])


def test_a_searcher_can_be_had_at_another_effort():
    bot = Searcher(lambda engine, seen, choices, rng, effort: choices[effort], 0)
    assert [b(None, None, "ab", None) for b in (bot.at(1), bot)] == ["b", "a"]
