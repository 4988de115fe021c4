"""FastICA beside scikit-learn's, from the same first guess and to the same tolerance."""

from collections.abc import Iterator

import numpy as np
from sklearn.decomposition import FastICA

from benchmarks.timing import Row, milliseconds
from core.arrays import FloatArray
from core.decomposition.ica import separate
from core.decomposition.ica_scores import amari_index
from core.decomposition.ica_solvers import TURN_TOLERANCE
from core.sound.signals import voices


def rows() -> Iterator[Row]:
    rng = np.random.default_rng(0)
    jobs = {
        "three voices, 80,000 × 3": voices(),
        "1,000,000 × 8": rng.laplace(size=(1_000_000, 8)),
    }
    for job, sources in jobs.items():
        count = sources.shape[1]
        yield _row(f"FastICA, {job}", sources @ (np.eye(count) + rng.uniform(size=(count, count))))


def _row(job: str, mixtures: FloatArray) -> Row:
    ours = separate(mixtures, method="fastica", seed=0)
    # scikit-learn whitens along other axes, so the same first guess is another matrix there.
    probe = FastICA(whiten_solver="eigh", max_iter=1, tol=2).fit(mixtures)
    guess = ours.steps[0] @ np.linalg.inv(probe.whitening_)
    usual = FastICA(w_init=guess, whiten_solver="eigh", tol=TURN_TOLERANCE)
    usual_time = milliseconds(lambda: usual.fit_transform(mixtures))
    assert usual.n_iter_ == ours.iterations
    assert amari_index(ours.unmixing @ usual.mixing_) < 1e-6
    our_time = milliseconds(lambda: separate(mixtures, method="fastica", seed=0))
    return Row(job, our_time, usual_time, "`FastICA`, with its faster whitening", target=1)
