import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy.stats import f_oneway

from core.data.dataset import Dataset, Kind
from core.data.samples import load_sample
from core.decomposition import pca_table
from core.decomposition.pca_labels import explained_by, take_label
from core.decomposition.pca_steps import work_through
from core.decomposition.pca_table import plan_columns, study_columns
from core.errors import InputError

ABC = ["a", "b", "c"]


def dataset(kinds=(), **more):
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(100, 3)), columns=ABC).assign(**more)
    found = {n: Kind.CATEGORY if frame[n].dtype == "category" else Kind.NUMBER for n in frame}
    return Dataset(frame, found | dict(kinds))


def sample(name, *, standardize=True):
    data = load_sample(name)
    return data, study_columns(data, plan_columns(data).numbers, standardize=standardize)


def gaps(count):
    return np.where(np.arange(100) < count, np.nan, np.arange(100) / 7)


def test_identifiers_labels_constants_and_nearly_empty_columns_start_left_out():
    data = dataset(
        {"id": Kind.IDENTIFIER},
        id=np.arange(100),
        flat=1.0,
        sparse=gaps(95),
        patchy=gaps(10),
        outcome=np.arange(100) % 2,
        doors=np.arange(100) % 3,
    )
    plan = plan_columns(data)
    used = [name for name in plan.numbers if name not in plan.left_out]
    assert (used, plan.label) == ([*ABC, "patchy", "doors"], "outcome")
    said = " ".join(map(str, plan.notices(used)))
    assert all(part in said for part in ("such as sparse", "outcome looks", "never vary: 1"))
    assert len(plan.notices(plan.numbers)) == 1


def test_many_columns_with_small_gaps_cannot_add_up_to_most_rows():
    rng = np.random.default_rng(1)
    data = dataset(**{f"x{at}": rng.permutation(gaps(8)) for at in range(30)})
    assert len(data.frame.drop(columns=plan_columns(data).left_out).dropna()) >= 75


def test_the_picture_starts_on_measurements_and_not_on_codes():
    data = dataset(code=np.arange(100) % 2)
    data = Dataset(data.frame[["code", *ABC]], data.kinds)
    assert (plan_columns(data).three, plan_columns(data).label) == (ABC, None)


def test_one_column_that_swamps_the_rest_is_named():
    (warning,) = sample("wine", standardize=False)[1].notices
    assert (warning.level, warning.values["name"]) == ("warning", "proline")
    assert sample("wine")[1].notices == ()


def test_too_few_columns_or_rows_are_refused():
    with pytest.raises(InputError, match="at least two"):
        study_columns(dataset(), ["a"], standardize=True)
    with pytest.raises(InputError, match="there are 2"):
        study_columns(dataset(d=gaps(98)), ["a", "d"], standardize=True)


def test_downloads_keep_each_result_beside_its_own_row():
    data, study = sample("penguins")
    complete = data.frame.dropna(subset=list(study.names)).reset_index(drop=True)
    scores = pca_table.scores_table(data, study, 2)
    assert scores["species"].equals(complete["species"])
    values = complete[list(study.names)]
    standardised = ((values - values.mean()) / values.std()).to_numpy()
    loadings = pca_table.loadings_table(study)[list(study.names)].to_numpy()
    assert_allclose(scores[["PC1", "PC2"]], standardised @ loadings[:2].T, atol=1e-9)
    rebuilt = pca_table.rebuilt_table(data, study, len(study.names))
    pd.testing.assert_frame_equal(rebuilt, complete, check_dtype=False)


def test_a_name_that_a_download_needs_is_not_used_twice():
    data = dataset(PC1=1.0, PC1_=2.0)
    table = pca_table.scores_table(data, study_columns(data, ABC, standardize=True), 1)
    assert list(table.columns) == ["PC1__", "PC1_", "PC1"]


def test_classes_explain_what_an_analysis_of_variance_says():
    data, study = sample("penguins")
    sex = data.frame["sex"].iloc[study.rows].to_numpy()
    scores = study.pca.scores(study.values, 3)
    f = f_oneway(*(scores[sex == level] for level in data.frame["sex"].cat.categories)).statistic
    explained = explained_by(take_label(data, "sex", study), study, 3)
    assert_allclose(explained, f / (f + pd.notna(sex).sum() - 2))


def test_a_quantity_explains_its_squared_correlation():
    data = dataset(d=gaps(20))
    study = study_columns(data, ABC, standardize=False)
    r = np.corrcoef(gaps(20)[20:], study.pca.scores(study.values, 3)[20:].T)[0, 1:]
    assert_allclose(explained_by(take_label(data, "d", study), study, 3), r**2)


def test_a_label_with_one_class_in_the_used_rows_explains_nothing_defined():
    data = dataset(d=gaps(50), kind=pd.Categorical(["p"] * 50 + ["q"] * 50))
    study = study_columns(data, ["a", "d"], standardize=True)
    assert np.isnan(explained_by(take_label(data, "kind", study), study, 2)).all()


def test_rare_and_missing_classes_share_one_group():
    towns = [f"t{at % 10}" for at in range(90)] + [f"rare{at}" for at in range(9)] + [None]
    data = dataset(town=pd.Categorical(towns))
    groups = take_label(data, "town", study_columns(data, ABC, standardize=True)).groups(
        np.arange(100)
    )
    assert {name: rows.sum() for name, rows in groups} == {None: 10} | dict.fromkeys(towns[:10], 9)


def test_the_working_equals_numpys_and_the_svd_gives_the_same_result():
    _, study = sample("iris")
    working, pca = work_through(study), study.pca
    assert_allclose(working.covariance, np.corrcoef(study.values.T))
    assert_allclose(working.stretched, pca.eigenvalues[0] * pca.components[0])
    assert_allclose(working.left * working.singular @ working.right, working.prepared)
    assert_allclose(working.left * working.singular, working.scores)
    assert_allclose(working.right, pca.components, atol=1e-12)
    assert working.agreement >= 13
