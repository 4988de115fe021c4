import numpy as np
import pandas as pd
import pytest

from core.data import columns
from core.data.dataset import Dataset, Kind
from core.errors import InputError
from core.evaluation.score_columns import (
    analyse_columns,
    likely_label,
    likely_rivals,
    likely_scores,
)

ILL = np.arange(200) % 4 == 0
NOISE = np.random.default_rng(0).normal(size=200)
WEAK, STRONG = NOISE + 0.5 * ILL, NOISE + 3 * ILL


def table(**given):
    frame = pd.DataFrame(given)
    kinds = {name: Kind.IDENTIFIER if name == "id" else Kind.NUMBER for name in frame}
    return Dataset(frame, kinds)


def ranked(positive=1, **given):
    data = table(y=ILL * 1, **given)
    return likely_scores(data, "y", columns.take_classes(data, "y"), positive)


@pytest.mark.parametrize("name", ["score", "riskScore", "y_prob", "Probability", "p_ill", "概率"])
def test_a_column_named_like_a_score_beats_a_better_one(name):
    assert ranked(size=STRONG, problems=STRONG, **{name: WEAK})[0] == name


def test_of_a_probability_for_each_class_the_positive_one_is_taken():
    assert ranked(1, prob_0=-WEAK, prob_1=WEAK)[0] == "prob_1"
    assert ranked(0, prob_0=-WEAK, prob_1=WEAK)[0] == "prob_0"


def test_backwards_two_valued_and_nearly_empty_columns_trail_and_ids_are_not_offered():
    sparse = np.where(np.arange(200) < 8, STRONG, np.nan)
    found = ranked(id=STRONG, old_score=sparse, predicted=ILL * 1, low=-STRONG, high=WEAK)
    assert found == ["high", "low", "predicted", "old_score"]


def test_swapping_two_classes_keeps_an_unnamed_column():
    assert ranked(0, a=-WEAK, b=STRONG) == ranked(1, a=-WEAK, b=STRONG) == ["b", "a"]


def test_rivals_are_other_scores_if_there_are_any():
    assert likely_rivals(["score_a", "score_b", "score_c", "age"], "score_b") == [
        "score_a",
        "score_c",
    ]
    assert likely_rivals(["score", "age", "size"], "score") == ["age"]


def test_the_label_is_no_prediction_and_has_two_classes_if_in_doubt():
    data = table(predicted_label=ILL * 1, sick=ILL * 1, ward=np.arange(200) % 5)
    assert likely_label(data, list(data.frame)) == "sick"


def test_a_table_without_scores_or_with_unplottable_ones_is_refused():
    with pytest.raises(InputError, match="column of numbers"):
        ranked()
    data = table(y=ILL * 1, score=STRONG * 1e306)
    with pytest.raises(InputError, match="too large"):
        analyse_columns(data, ["score"], columns.take_classes(data, "y"), 1)


def test_one_class_against_the_rest_leaves_out_rows_without_a_class():
    data = table(y=[0, 1, 2, np.nan, 1], score=[1, 4, 3, 9, 2])
    (found,) = analyse_columns(data, ["score"], columns.take_classes(data, "y"), 1)
    assert (found.auc, found.negatives) == (0.75, 2)
    assert "1 of 5" in str(found.notices[0])
