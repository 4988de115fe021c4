from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given

from core.errors import InputError
from core.evaluation.counts import Counts
from core.evaluation.threshold_rules import RULES, Rule, choose_entry, level_line, opening_entry
from tests.scored import bells, small, twenty


def rule(name):
    return Rule(name, miss_cost=5, alarm_cost=2, recall=0.8)


@pytest.mark.parametrize(
    ("name", "threshold"), [("accuracy", 0.54), ("youden", 0.54), ("f1", 0.38), ("recall", 0.38)]
)
def test_choices_among_the_twenty(name, threshold):
    assert twenty().thresholds[choose_entry(twenty(), rule(name))] == threshold


@given(small())
def test_each_rule_takes_the_highest_best_threshold_in_exact_arithmetic(found):
    def merits(threshold):
        flagged = found.is_positive[found.scores >= threshold]
        tp, fp = int(flagged.sum()), int((~flagged).sum())
        fn, recall = found.positives - tp, Fraction(tp, found.positives)
        fpr = Fraction(fp, found.negatives)
        return {
            "youden": recall - fpr,
            "f1": Fraction(2 * tp, 2 * tp + fn + fp),
            "corner": -(fpr**2) - (1 - recall) ** 2,
            "accuracy": -fn - fp,
            "cost": -5 * fn - 2 * fp,
            "recall": recall >= Fraction(4, 5),
        }

    for name in RULES:
        _, best = max((merits(t)[name], t) for t in [np.inf, *found.scores])
        assert found.thresholds[choose_entry(found, rule(name))] == best, name


@pytest.mark.parametrize("name", RULES)
def test_the_level_line_is_as_good_as_the_choice_everywhere(name):
    found = bells(200, 60)
    entry = choose_entry(found, rule(name))
    fpr, recall = level_line(found, rule(name), entry)
    along = Counts(60 * recall, 60 * (1 - recall), 140 * fpr, 140 * (1 - fpr))
    chosen = rule(name).merit(found.counts())[entry]
    np.testing.assert_allclose(rule(name).merit(along), chosen)
    assert np.ptp(fpr) > 0.1
    assert min(*fpr, *recall) > -1e-12
    assert max(*fpr, *recall) < 1 + 1e-12


def test_backwards_scores_open_in_the_middle_rather_than_on_nothing():
    assert opening_entry(bells(20, 10, gap=-20)) == 10


@pytest.mark.parametrize("bad", [{"name": "luck"}, {"miss_cost": 0}, {"recall": 90}])
def test_a_bad_rule_is_refused(bad):
    with pytest.raises(InputError, match=r"no rule luck|Costs must be"):
        Rule(**bad)
