import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binom
from sklearn.metrics import confusion_matrix
from sklearn.model_selection import StratifiedKFold
from sklearn.naive_bayes import GaussianNB

from core.data.columns import take_classes
from core.data.dataset import Dataset, Kind
from core.data.samples import load_sample
from core.errors import InputError
from core.evaluation.confusion_samples import with_predictions
from core.evaluation.prediction_columns import label_columns, likely_actual, likely_predictions
from core.evaluation.predictions import cell_rows, match_predictions, paired_test

pairs = st.lists(st.tuples(st.sampled_from("abc"), st.sampled_from("bcd")), max_size=30).map(
    lambda rows: [("b", "b"), ("a", "c"), *rows]
)


def table(**columns):
    frame = pd.DataFrame(columns)
    words = [name for name in frame if frame[name].dtype.kind not in "if"]
    kinds = {name: Kind.CATEGORY if name in words else Kind.NUMBER for name in frame}
    return Dataset(frame.astype(dict.fromkeys(words, "category")), kinds)


def match(*columns):
    data = table(**{str(at): list(column) for at, column in enumerate(columns)})
    return match_predictions(*(take_classes(data, name) for name in data.frame))


def guess(data):
    labels = label_columns(data)
    actual = likely_actual(data, labels)
    return actual, likely_predictions(labels, actual)[0]


@given(pairs)
def test_columns_with_different_levels_are_counted_as_scikit_learn_does(rows):
    actual, predicted = zip(*rows, strict=True)
    found = match(actual, predicted)
    expected = confusion_matrix(actual, predicted, labels=found.levels)
    assert found.matrices[0].counts.tolist() == expected.tolist()
    assert expected.sum() == len(rows)


@given(pairs)
def test_a_cell_lists_exactly_its_rows(rows):
    found = match(*zip(("a", None), *rows, strict=True))
    a, b, c = (found.levels.index(level) if level in found.levels else -1 for level in "abc")
    numbered = list(enumerate(rows, start=1))
    assert list(cell_rows(found, a, c, positive=None)) == [
        at for at, row in numbered if row == ("a", "c")
    ]
    false_alarms = [at for at, (actual, answer) in numbered if answer == "b" != actual]
    assert list(cell_rows(found, 1, 0, positive=b)) == false_alarms


def test_case_and_spaces_do_not_make_a_new_class():
    found = match(["Spam", "Not spam", "spam "], [" SPAM", "notspam", "NOT  SPAM"])
    assert found.levels == ("Not spam", "Spam")
    assert found.matrices[0].counts.tolist() == [[1, 0], [1, 1]]
    assert found.likely_positive == 1
    assert "one class" in str(found.notices[0])


def test_numbers_match_their_text_and_missing_rows_are_reported():
    found = match([1.0, 0.0, np.nan, 1.0, 0.0], ["1", "0.0", "1", " ", "1"])
    assert found.matrices[0].counts.tolist() == [[1, 1], [0, 1]]
    assert found.rows.tolist() == [0, 1, 4]
    assert "2 of 5" in str(found.notices[0])


def test_a_class_that_is_only_predicted_is_reported_and_never_the_likely_positive():
    found = match(["cat", "cat", "dog"], ["cat", "ant", "dog"])
    assert found.levels == ("cat", "dog", "ant")
    assert found.likely_positive == 1
    assert "ant" in str(found.notices[0])


def test_a_constant_prediction_keeps_the_matrix_two_by_two():
    assert match(["no", "yes"], ["yes", "yes"]).matrices[0].against_rest(1) == (1, 0, 1, 0)


@pytest.mark.parametrize(
    ("actual", "predicted", "cause"),
    [
        (["no", "yes"], [0, 1], "no class in common.*no, yes.*0, 1"),
        (["a", None], [None, "a"], "No row has both"),
        (["a", "A"], ["a", "a"], "Only the class"),
    ],
)
def test_columns_that_make_no_matrix_are_refused(actual, predicted, cause):
    with pytest.raises(InputError, match=cause):
        match(actual, predicted)


def test_the_paired_test_counts_the_rows_where_the_two_differ():
    test = paired_test(match("y" * 12 + "n", "y" * 10 + "nnn", "n" * 9 + "yyyn"), positive=1)
    assert (test.only_first, test.only_second) == (9, 2)
    assert test.p_value == pytest.approx(2 * binom.cdf(2, 11, 0.5))
    assert paired_test(match("yn", "yy", "yy"), positive=1).p_value == 1


TRUTH, ANSWER, OTHER = [1, 1, 1, 0, 0, 0], [1, 1, 0, 0, 0, 0], [0, 1, 0, 1, 0, 1]


@pytest.mark.parametrize(
    ("columns", "expected"),
    [
        ({"y_pred": ANSWER, "male": OTHER, "y_true": TRUTH}, ("y_true", "y_pred")),
        ({"predicted_label": ANSWER, "label": TRUTH, "twin": TRUTH}, ("label", "predicted_label")),
        ({"sick": TRUTH, "prediction": ANSWER, "male": OTHER}, ("sick", "prediction")),
        ({"truth": TRUTH, "male": OTHER, "svm": ANSWER}, ("truth", "svm")),
        ({"y": TRUTH, "pred_a": OTHER, "pred_b": TRUTH}, ("y", "pred_a")),
        ({"预测": ANSWER, "实际": TRUTH}, ("实际", "预测")),
        ({"sick": TRUTH, "always": [1] * 6}, ("sick", "always")),
        ({"class": list("abcabc"), "sold": TRUTH, "yhat": ANSWER}, ("sold", "yhat")),
    ],
)
def test_likely_columns(columns, expected):
    assert guess(table(**columns)) == expected


def test_unrelated_codes_with_one_number_in_common_are_no_pair():
    with pytest.raises(InputError, match="two columns of classes"):
        guess(table(cylinders=[3, 4, 6] * 2, origin=[1, 2, 3] * 2, one=[9] * 6, two=[9] * 6))


def test_sample_predictions_come_from_models_that_never_saw_the_row():
    data = with_predictions(load_sample("cancer"), bayes="bayes", logistic="logistic")
    frame = load_sample("cancer").frame
    features, truth = frame.drop(columns="diagnosis"), frame["diagnosis"].astype(str)
    for train, test in StratifiedKFold(5, shuffle=True, random_state=0).split(features, truth):
        model = GaussianNB().fit(features.iloc[train], truth.iloc[train])
        assert list(data.frame["bayes"].iloc[test]) == list(model.predict(features.iloc[test]))
    assert 0.96 < (data.frame["logistic"] == frame["diagnosis"]).mean() < 0.99
