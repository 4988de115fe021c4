import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy.stats import rankdata, zscore
from sklearn.decomposition import PCA

from core.data.dataset import Dataset, Kind
from core.decomposition import factor_exams, factor_noise, factor_table
from core.decomposition.factor_story import tell_story
from core.decomposition.factors import fit_factors
from core.decomposition.pca_table import plan_columns
from core.errors import InputError

NAMES = list("abcdefgh")


def exams(students=200, abilities=1):
    return factor_exams.simulate_exams(NAMES, abilities=abilities, students=students, seed=1)


def dataset(frame):
    kinds = {name: Kind.IDENTIFIER if name == "id" else Kind.NUMBER for name in frame}
    return Dataset(frame, kinds)


def fitted(data, count=1):
    study = factor_table.study_table(data, NAMES)
    return study, factor_table.fit_study(study, count)


def test_the_fit_recovers_the_simulation_and_the_margin_holds_95_percent_of_abilities():
    made = exams(20_000)
    study, model = fitted(made.data)
    assert_allclose(model.loadings.T * study.pca.deviation, factor_exams.LOADINGS[1], atol=0.3)
    ranking = factor_table.rank_rows(study, model, 0)
    inside = np.abs(ranking.scores[:, 0] - made.ability) < ranking.margin
    assert inside.mean() == pytest.approx(0.95, abs=0.01)


def test_the_story_makes_rows_like_the_tables_one_stage_at_a_time():
    study, model = fitted(exams(5000).data)
    story = tell_story(study.pca, model, (0, 3), rows=50_000, seed=0)
    drawn, mapped, shifted, made = story.places(np.arange(1.0, 5))
    real = study.values[:, [0, 3]]
    assert not drawn.any()
    assert np.linalg.matrix_rank(mapped) == 1
    assert_allclose(shifted - mapped, np.tile(real.mean(axis=0), (50_000, 1)))
    assert_allclose(np.cov(made.T), np.cov(real.T), rtol=0.03)
    assert story.correlation == pytest.approx(np.corrcoef(made.T)[0, 1], abs=0.01)


@pytest.mark.parametrize("again", [False, True])
def test_the_noise_sweep_equals_fits_to_the_noisy_rows(again):
    study, model = fitted(exams(120).data)
    drowning = factor_noise.drown(study, 2, restandardize=again, seed=0)
    clean = zscore(study.values, ddof=1)
    noisy = clean.copy()
    noisy[:, 2] = drowning.noisy[-1]
    assert np.std(noisy[:, 2] - clean[:, 2], ddof=1) == pytest.approx(5)
    refit = fit_factors(noisy, n_factors=1)
    loadings = refit.loadings[:, 0] * noisy.std(axis=0, ddof=1)
    assert_allclose(drowning.factor.loadings[-1], loadings, atol=1e-4)
    factor = (clean @ model.weights, zscore(noisy) @ refit.weights)
    component = [PCA(1).fit_transform(zscore(X) if again else X) for X in (clean, noisy)]
    for summary, scores in ((drowning.factor, factor), (drowning.component, component)):
        expected = abs(np.corrcoef(np.hstack(scores).T)[0, 1])
        assert summary.agreement[-1] == pytest.approx(expected, abs=1e-5)


def test_totals_averages_and_copies_are_left_out_and_named():
    marks = exams().data.frame
    extra = marks.assign(total=marks.sum(axis=1), mean=marks.mean(axis=1).round(1), copy=marks.a)
    study = factor_table.study_table(dataset(extra), list(extra))
    assert list(study.names) == NAMES
    assert "total, mean, copy" in str(study.notices[-1])
    with pytest.raises(InputError, match="copy"):
        factor_table.study_table(dataset(extra), ["a", "b", "copy"])


def test_near_twins_are_named_as_a_heywood_case():
    marks = exams().data.frame
    _, model = fitted(dataset(marks.assign(b=marks.a + marks.index % 2)))
    assert "no noise in a, b," in str(model.notices[0])


def test_a_wide_table_starts_with_a_column_for_three_rows():
    data = dataset(pd.DataFrame(np.random.default_rng(0).normal(size=(30, 200))).add_prefix("x"))
    assert len(factor_table.likely_columns(data, plan_columns(data))) == 10


def test_the_ranking_keeps_each_score_with_its_row_and_ties_share_a_rank():
    marks = exams().data.frame
    marks.loc[5], marks.loc[2, "a"] = marks.loc[9], np.nan
    data = dataset(marks.assign(rank=0, id=marks.index + 1))
    study, model = fitted(data, 2)
    ranking = factor_table.rank_rows(study, model, 1)
    table = factor_table.ranking_table(data, study, ranking)
    assert list(table) == ["rank (2)", "row", "F1", "F2", "id", *NAMES, "rank"]
    assert table["row"].tolist() == table["id"].tolist()
    assert_allclose(table[["F1", "F2"]], zscore(table[NAMES], ddof=1) @ model.weights)
    assert table["rank (2)"].tolist() == rankdata(-table["F2"].round(9), "min").tolist()
    assert table["rank (2)"].nunique() == len(table) - 1 == 198
    parts = factor_table.contributions(study, model, 1, ranking.order)
    assert_allclose(parts.sum(axis=1), table["F2"])


def test_in_the_loadings_table_each_column_adds_up_to_one_before_and_after_rotation():
    table = factor_table.loadings_table(*fitted(exams(abilities=2).data, 2))
    for names in (["F1", "F2"], ["F1 unrotated", "F2 unrotated"]):
        assert_allclose((table[names] ** 2).sum(axis=1) + table["uniqueness"], 1, atol=1e-5)
