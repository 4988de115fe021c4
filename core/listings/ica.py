"""The script of independent component analysis, up to any iteration."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..decomposition.ica_study import Study
from ..sound.mixture import Truth
from .script import DataFile, Script, assign, compose

_FASTICA = """def improve(W):  # one iteration of FastICA
    T = np.tanh(W @ white)
    return rotation(T @ white.T - (1 - T**2).sum(axis=1)[:, None] * W)"""
_SIGMOID = "a, b, c = 0, np.full(count, 2), 0.5  # the sigmoid's density"
_EXTENDED = """a, b, c = 1, np.ones(count), 1  # extended Infomax: b is 1 if peaked, and -1 if flat
switches = np.zeros(count)"""
_SWITCH = """
    peaked = (1 - T**2).mean(axis=1) * (Y**2).mean(axis=1) > (T * Y).mean(axis=1)
    switch = (peaked != (b > 0)) & (switches < 8)
    b[switch] *= -1
    switches[switch] += 1"""
_LIKELIHOOD = """{density}

def cost(W):  # minus the log-likelihood
    Y = W @ white
    each = a * Y**2 / 2 + b[:, None] * np.logaddexp(c * Y, -c * Y)
    return each.mean(axis=1).sum() - np.linalg.slogdet(W)[1]

def improve(W):  # a Newton step for each pair of outputs, halved until the cost falls
    Y = W @ white
    T = np.tanh(c * Y){switch}
    G = (a * Y + c * b[:, None] * T) @ Y.T / len(X) - np.eye(count)
    H = (a + c**2 * b[:, None] * (1 - T**2)) @ (Y**2).T / len(X)
    K = H + np.maximum(0.02 - (H + H.T - np.hypot(H - H.T, 2)) / 2, 0)  # made convex
    step = (K.T * G - G.T) / (K * K.T - 1)
    np.fill_diagonal(step, np.diag(G) / (np.diag(H) + 1))
    tries = (W - step @ W / 2**halvings for halvings in range(12))
    return next((new for new in tries if cost(new) < cost(W)), W)"""
_SOLVERS = {
    "fastica": _FASTICA,
    "extended": _LIKELIHOOD.format(density=_EXTENDED, switch=_SWITCH),
    "sigmoid": _LIKELIHOOD.format(density=_SIGMOID, switch=""),
}
_WITHOUT_TRUTH = """outputs = unmixing @ (X - X.mean(axis=0)).T
kurtosis = (outputs**4).mean(axis=1) / (outputs**2).mean(axis=1) ** 2 - 3
print(f"Correlation left: {np.abs(np.triu(np.corrcoef(outputs), 1)).max():.2f}")
print(f"Non-Gaussianity: {np.abs(kurtosis).mean():.2f}")"""
_AMARI = """
sizes = np.sqrt(now / total[:, None])
spill = sum((sizes.sum(axis) / sizes.max(axis) - 1).sum() for axis in [0, 1])
print(f"Amari index: {spill / (2 * count * (count - 1)):.3f}")"""


class Solver(NamedTuple):
    """As given to `study_unmixing`."""

    method: str
    seed: int | None


def unmixing_script(
    study: Study,
    solver: Solver,
    iteration: float | None,
    channels: Sequence[str],
    sources: Sequence[str],
) -> Script:
    """With no `iteration`, it runs to the end. `channels` and `sources` are names."""
    found, mixture, (method, seed) = study.separation, study.mixture, solver
    file = DataFile("ica.csv", channels, lambda: mixture.channels.T)
    guess = "(axes * sizes)[:count]  # the channels as they are"
    if seed is not None:
        guess = f"rotation(np.random.default_rng({seed}).normal(size=(count, count)))"
    whitening = f"""import numpy as np
{file.reading}
X, count = table.to_numpy(dtype=float), {len(found.unmixing)}

# Whiten: make the channels uncorrelated, each with variance 1.
variances, axes = np.linalg.eigh(np.corrcoef(X.T))
sizes, axes = np.sqrt(variances[::-1][:count]), axes[:, ::-1][:, :count]
axes *= np.sign(axes[np.abs(axes).argmax(axis=0), np.arange(count)])
whitening = (axes / sizes).T / X.std(axis=0, ddof=1)
white = whitening @ (X - X.mean(axis=0)).T

def rotation(matrix):  # the nearest orthogonal matrix
    left, _, right = np.linalg.svd(matrix)
    return left @ right

def unit(rows):
    return rows / np.linalg.norm(rows, axis=1, keepdims=True)"""
    solving = f"""guess = {guess}
W, path = rotation(guess), [unit(guess)]
for _ in range({found.iterations}):
    W = improve(W)
    path.append(unit(W) * np.copysign(1, (W * path[-1]).sum(axis=1, keepdims=True)))

iteration = {found.iterations if iteration is None else iteration!r}  # 0.5 is halfway from 0 to 1
before, after, part = path[int(iteration)], path[int(np.ceil(iteration))], iteration % 1
unmixing = unit((1 - part) * before + part * after) @ whitening"""
    scoring = _scoring(mixture.truth, sources, study) if mixture.truth else _WITHOUT_TRUTH
    return Script(compose(whitening, _SOLVERS[method], solving, scoring), file)


def _scoring(truth: Truth, sources: Sequence[str], study: Study) -> str:
    if truth.delayed:
        known = assign("heard", truth.heard.round(8), array=True)
        about = "the covariance that each source causes between the channels"
        powers = 'np.einsum("oc,scd,od->os", weights, heard, weights)'
    else:
        # Without delays, a source causes the covariance g gᵀ, where g holds its gains.
        loudest = [np.diag(heard).argmax() for heard in truth.heard]
        gains = [g[at] / np.sqrt(g[at, at]) for g, at in zip(truth.heard, loudest, strict=True)]
        known = assign("mixing", np.transpose(gains).round(10), array=True)
        about, powers = "how loud each source is in each channel", "(weights @ mixing) ** 2"
    hiss = f" + {truth.hiss!r}**2 * (unmixing**2).sum(axis=1)  # with the hiss" * bool(truth.hiss)
    code = f"""from scipy.optimize import linear_sum_assignment
# Only the marking knows {about}.
{known}
{assign("names", list(sources))}

def powers(weights):  # of each source in each output
    return np.maximum({powers}, 1e-10)

now, last = powers(unmixing), powers(path[-1] @ whitening)
total = now.sum(axis=1){hiss}
for source, output in zip(*linear_sum_assignment(last.T / last.sum(axis=1), maximize=True)):
    own = now[output, source]
    print(f"{{names[source]}}: {{10 * np.log10(own / (total[output] - own)):.1f}} dB")"""
    return code + _AMARI * (len(study.separation.unmixing) == len(sources))
