"""What the lesson builds on a separation: the sweep, scores, steps, removal and tables."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.data.columns import take_numbers
from core.data.dataset import Dataset, Kind
from core.decomposition.ica_removal import remove_outputs
from core.decomposition.ica_scores import match, score
from core.decomposition.ica_steps import STAGES, first_pair, take_steps
from core.decomposition.ica_study import compare_solvers, study_unmixing
from core.decomposition.ica_tables import as_mixture, as_table, likely_channels
from core.errors import InputError
from core.sound import room, signals
from core.sound.mixture import RATE, Mixture, mix


def party(sources=None, microphones=3, **options):
    layout = room.Room(room.speaker_places(3), room.microphone_places(microphones))
    return room.record(signals.voices() if sources is None else sources, layout, **options)


def study(mixture, method="fastica", seed=None):
    return study_unmixing(mixture, method=method, seed=seed)


@given(st.integers(0, 10_000))
def test_clarity_is_the_power_of_the_source_alone_over_that_of_the_others(seed):
    rng = np.random.default_rng(seed)
    gains, weights = rng.normal(size=(2, 3, 3))
    truth = mix(rng.laplace(size=(200, 3)), gains, rate=None).truth
    outputs, _, sources = match(weights, truth)
    marks = score(weights[outputs], truth, sources)
    for clarity, output, source in zip(marks.clarity, outputs, sources, strict=True):
        alone = [
            np.var(np.outer(truth.sources[:, at], gains[:, at]) @ weights[output])
            for at in range(3)
        ]
        expected = 10 * np.log10(alone[source] / (sum(alone) - alone[source]))
        assert clarity == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("seed", [None, 1, 2, 3])
def test_outputs_match_the_sources_in_order_sign_and_scale(seed):
    mixture = party()
    outputs = mixture.outputs(study(mixture, seed=seed).weights_at(None))
    assert (outputs - mixture.truth.sources).std(axis=0).max() < 0.02


def test_the_sweep_unmixes_gradually_and_passes_through_the_real_iterations():
    found = study(party())
    foreign = found.outputs.score.foreign
    assert foreign[0] > 0.5 > 0.001 > foreign[-1]
    assert np.abs(np.diff(foreign)).max() < 0.05
    for iteration, step in enumerate(found.separation.steps):
        assert np.sort(np.abs(found.weights_at(iteration)), axis=0) == pytest.approx(
            np.sort(np.abs(step), axis=0)
        )


@pytest.mark.parametrize(
    ("mixture", "method", "failure"),
    [
        (lambda: party(), "sigmoid", None),
        (lambda: party(microphones=4, hiss=0.01), "fastica", None),
        (lambda: party(microphones=2), "fastica", "too-few"),
        (lambda: party(delays=True), "extended", "delays"),
        (lambda: party(hiss=0.2), "fastica", "hiss"),
        (lambda: party(signals.waves()), "sigmoid", "flat"),
        (lambda: party(signals.noises(seed=0)), "extended", "gaussian"),
        (lambda: Mixture(party().channels, RATE), "fastica", None),
        (lambda: Mixture(party(delays=True).channels, RATE), "extended", "delays"),
    ],
)
def test_a_failure_is_put_down_to_its_cause(mixture, method, failure):
    assert study(mixture(), method).failure == failure


def test_without_a_truth_order_and_signs_do_not_depend_on_the_first_guess():
    mixture = Mixture(signals.eeg(seed=0).channels, None)
    first, *others = (study(mixture, seed=seed).weights_at(None) for seed in (None, 1, 2))
    for other in others:
        assert mixture.outputs(other) == pytest.approx(mixture.outputs(first), abs=0.02)


def test_pca_is_uncorrelated_and_still_mixed():
    outputs = compare_solvers(party(), seed=None).outputs
    assert outputs["pca"].shape.correlation[-1] < 1e-9 < 0.5 < outputs["channels"].shape.correlation
    assert outputs["pca"].score.amari[-1] > 0.5


def test_the_steps_centre_then_whiten_then_rotate_onto_the_sources():
    rng = np.random.default_rng(0)
    pair = first_pair(mix(rng.uniform(size=(400, 3)), np.eye(3), rate=None))
    steps = take_steps(pair)  # few enough samples that all are drawn
    raw, centred, white, rotated = steps.points[STAGES % 1 == 0]
    assert pytest.approx(pair.channels / pair.channels.std(axis=0, ddof=1)) == raw.T
    assert centred == pytest.approx(raw - raw.mean(axis=1, keepdims=True))
    assert np.cov(white) == pytest.approx(np.eye(2), abs=1e-9)
    assert np.diag(np.corrcoef(rotated, pair.truth.sources.T)[:2, 2:]).min() > 0.99
    assert not steps.drawn_nearer


def test_a_far_cloud_is_drawn_nearer_and_its_true_distance_is_kept():
    channels = np.random.default_rng(0).laplace(size=(500, 2)) + 1e6
    steps = take_steps(Mixture(channels, None))
    assert steps.drawn_nearer
    assert steps.distance[0] == pytest.approx(np.linalg.norm(1e6 / channels.std(axis=0, ddof=1)))


@pytest.mark.parametrize("seed", range(3))
def test_removing_blink_and_heartbeat_leaves_the_brain_s_part(seed):
    eeg = signals.eeg(seed=seed)
    sources = eeg.truth.sources
    brain = sources[:, 2:] @ np.linalg.lstsq(sources, eeg.channels)[0][2:]
    removal = remove_outputs(study(eeg), signals.EEG_ARTEFACTS)
    error = np.var(eeg.remixed(removal.weights_at(None)) - brain) / np.var(brain)
    assert error < 0.01 < 1 < np.var(eeg.channels - brain) / np.var(brain)
    assert removal.left[[0, -1]] == pytest.approx([1, 0], abs=0.005)
    assert removal.damage[-1] < 0.005


def test_removing_every_output_leaves_the_means_and_removing_none_is_refused():
    mixture = Mixture(signals.eeg(seed=0).channels + 7, None)
    found = study(mixture)
    removal = remove_outputs(found, range(4))
    assert mixture.remixed(removal.weights_at(0)) == pytest.approx(mixture.channels)
    assert mixture.remixed(removal.weights_at(100)) == pytest.approx(7)
    assert removal.kept[:, 0] == pytest.approx(np.linspace(1, 0, 26) ** 2)
    with pytest.raises(InputError, match="at least one"):
        remove_outputs(found, [])


def table(**columns):
    return Dataset(pd.DataFrame(columns), dict.fromkeys(columns, Kind.NUMBER))


def test_clocks_codes_and_nearly_empty_columns_are_not_chosen_as_channels():
    a, b, c, d = np.random.default_rng(0).laplace(size=(4, 500))
    sparse = np.where(a > 2, d, np.nan)
    data = table(time=np.arange(500) / 100, a=a, code=(b > 0) * 1, b=b, sparse=sparse, c=c)
    assert likely_channels(data) == ["a", "b", "c"]
    assert likely_channels(table(sparse=sparse, code=(b > 0) * 1, a=a)) == ["code", "a"]


def test_a_result_keeps_the_numbers_of_the_rows_that_it_came_from():
    mixture = as_mixture(take_numbers(table(row=[1, np.nan, 3], b=[4, 5, 6]), ["row", "b"]))
    assert as_table(mixture, mixture.channels, ["row", "b"]).to_numpy().tolist() == [
        [1, 1, 4],
        [3, 3, 6],
    ]
